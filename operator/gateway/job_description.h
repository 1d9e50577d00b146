#pragma once

#include "client/children.h"
#include "client/jobs.h"
#include "model/child_ref.h"

namespace batchjob::gateway {

/// From `id`, `id:index`, or an ARN that ends in one of them. A malformed one names the job "", which is unknown.
ChildRef read_job_id(std::string_view reference);

/// AWS's `command` after overrides and parameters. Throws InputError if a parameter is missing.
Json command_of(const Json& spec);

// AWS has no job without a queue or a definition, and no array that is RUNNING.
std::string_view queue_of(const client::JobSummary& job);
std::string definition_of(const client::JobSummary& job);
Phase aws_phase_of(const client::JobSummary& job);

/// What a description draws on, beside its job.
struct JobSources {
  std::string region;
  /// Null if there is none.
  std::function<client::JobPointer(const std::string& name)> find_job;
  std::function<client::Pods(const client::KnownJob&, Index)> pods_of;
  client::FindPages pages_of;
};

/// A job and its children, as AWS shows them. One is good for one call.
class JobDescription {
 public:
  /// The job must have its text.
  JobDescription(JobSources sources, client::JobPointer job);

  [[nodiscard]] const JobSpec& spec() const { return children_.job.spec; }
  [[nodiscard]] bool is_in(Index index, Phase phase) const;

  /// With no index, of the job itself.
  [[nodiscard]] Json summary(std::optional<Index> index) const;
  [[nodiscard]] Json detail(std::optional<Index> index) const;

 private:
  [[nodiscard]] std::shared_ptr<const client::Children> prerequisite(const std::string& name) const;
  [[nodiscard]] std::optional<client::Child> subject(std::optional<Index> index) const;
  [[nodiscard]] Json common(std::optional<Index> index, const std::optional<client::Child>& child) const;
  [[nodiscard]] Json dependencies(std::optional<Index> index) const;
  [[nodiscard]] Json attempt(const client::Attempt& ended) const;
  [[nodiscard]] Json placement_of(const client::Attempt& attempt) const;
  void put_time(Json& holder, const char* key, std::optional<Time> time) const;

  JobSources sources_;
  client::JobPointer job_;
  Json object_;
  client::Children children_;
  mutable std::map<std::string, std::shared_ptr<const client::Children>> prerequisites_;
  mutable std::optional<Json> settings_;
};

}  // namespace batchjob::gateway
