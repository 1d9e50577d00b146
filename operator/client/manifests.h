#pragma once

#include <vector>

#include "client/fields.h"
#include "model/names.h"

// AWS's requests and descriptions, as our objects.
namespace batchjob::client {

/// What one of our kinds is called on AWS.
struct Kind {
  const Resource& resource;
  const char* noun;  ///< Which `Name`, `Arn` and `s` follow, in the names of fields.
  const char* arn_type;

  [[nodiscard]] std::string name_field() const { return std::string(noun) + "Name"; }
  [[nodiscard]] std::string arn_field() const { return std::string(noun) + "Arn"; }
  [[nodiscard]] std::string list_field() const { return std::string(noun) + "s"; }
};

inline constexpr Kind kJobKind{kBatchJobs, "job", "job"};
inline constexpr Kind kDefinitionKind{kDefinitions, "jobDefinition", "job-definition"};
inline constexpr Kind kQueueKind{kQueues, "jobQueue", "job-queue"};
inline constexpr Kind kEnvironmentKind{kEnvironments, "computeEnvironment", "compute-environment"};
inline constexpr std::array kKinds = {&kJobKind, &kDefinitionKind, &kQueueKind, &kEnvironmentKind};

struct Manifest {
  const Kind* kind;
  Json object;
  std::string former_id{};  ///< What AWS called it, if it is a described job.
};

/// The object's name follows from its AWS name. Throws InputError.
Manifest from_request(const Kind& kind, const Json& request, Source source = Source::Api);

/// For a request of any kind, the output of a `describe-*` command, or a list of these. Throws InputError.
std::vector<Manifest> from_document(const Json& document);

/// The name of the object that holds a revision.
std::string revision_name(const std::string& definition, int64_t revision);
void set_revision(Json& definition, int64_t revision);

/// `name` is a job's id, and has the revision in a definition's.
std::string arn(const Kind& kind, std::string_view region, std::string_view name);
std::string arn_of(const Kind& kind, std::string_view region, const Json& object);

/// What AWS answers to the request that created this object.
Json creation_reply(const Kind& kind, std::string_view region, const Json& object);

}  // namespace batchjob::client
