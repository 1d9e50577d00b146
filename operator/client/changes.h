#pragma once

#include "client/manifests.h"
#include "client/session.h"
#include "model/job_spec.h"

// The writes that the plugin and the gateway both make. Each returns the object as stored, and throws ApiError.
namespace batchjob::client {

struct Destination {
  Session& session;
  std::string ns;
  bool dry_run = false;  ///< The server checks each write, and stores nothing.
};

Json create(const Destination& to, const Resource& resource, const Json& object);
Json create(const Destination& to, const Manifest& manifest);

/// With its Jobs, pods and pages. One that is gone already is no error.
void remove(const Destination& to, const JobId& job);

/// For a job whose name was just made up, so that finding it there proves that an earlier request landed.
Json create_unique(const Destination& to, const Manifest& job);

/// Gives the definition the first free revision above `highest`.
Json register_definition(const Destination& to, Manifest definition, int64_t highest);

/// Applies the merge patch that `change` gives for the object as it is, and starts over if it has changed meanwhile.
/// A null patch changes nothing. Returns null if there is no such object.
Json edit(const Destination& to, const Resource& resource, const std::string& name,
          const std::function<Json(const Json&)>& change);

/// A patch that adds `indexes`, or else all children, to the job's `cancel` or `terminate`; null if it has ended.
/// Children that it named before keep their reasons. Throws InputError.
Json stop_patch(const Json& job, const char* field, const std::string& reason, const std::optional<IndexSet>& indexes);

}  // namespace batchjob::client
