#pragma once

#include "client/children.h"
#include "client/jobs.h"
#include "gateway/job_settings.h"
#include "model/child_ref.h"

namespace batchjob::gateway {

/// From `id`, `id:index`, `id#node`, or an ARN that ends in one of them. A malformed one names the job "", which is
/// unknown.
ChildRef read_job_id(std::string_view reference);

// AWS has no job without a queue or a definition, and no array that is RUNNING.
std::string_view queue_of(const client::JobSummary& job);
std::string definition_of(const client::JobSummary& job);
Phase aws_phase_of(const client::JobSummary& job);

/// What a description draws on, beside its job.
struct JobSources {
  std::string region;
  Time now;
  /// Null if there is none.
  std::function<client::JobPointer(const std::string& name)> find_job;
  std::function<client::Pods(const client::KnownJob&, const ChildRef&)> pods_of;
  client::FindPages pages_of;
};

/// A job and its children, as AWS shows them. One is good for one call.
class JobDescription {
 public:
  /// The job must have its text.
  JobDescription(JobSources sources, client::JobPointer job);

  [[nodiscard]] const JobSpec& spec() const { return children_.job.spec; }
  // `part` names a child, a node or neither. Its `job` does not count.

  [[nodiscard]] bool has(const ChildRef& part) const;
  [[nodiscard]] bool is_in(const ChildRef& part, Phase phase) const;
  [[nodiscard]] Json summary(const ChildRef& part) const;
  [[nodiscard]] Json detail(const ChildRef& part) const;

 private:
  [[nodiscard]] std::shared_ptr<const client::Children> prerequisite(const std::string& name) const;
  /// Nothing for an array as a whole.
  [[nodiscard]] std::optional<client::Child> subject(const ChildRef& part) const;
  [[nodiscard]] Json common(const ChildRef& part, const std::optional<client::Child>& child) const;
  [[nodiscard]] Json dependencies(std::optional<Index> index) const;
  [[nodiscard]] Json array_properties(std::optional<Index> index) const;
  void add_orders(Json& view, const ChildRef& part) const;

  // Each of these adds a child's attempts, in the form that goes with what it runs.
  void add_container_attempts(Json& view, const client::Child& child) const;
  void add_task_attempts(Json& view, const client::Child& child) const;
  void add_pod_attempts(Json& view, const client::Child& child) const;

  /// Its times and its reason.
  [[nodiscard]] Json attempt(const client::Attempt& ended) const;
  [[nodiscard]] Json placement_of(const client::Attempt& attempt) const;
  /// Empty if there is no attempt, or none of its containers has run.
  [[nodiscard]] Json log_of(const client::Attempt* attempt, std::string_view container) const;
  void put_time(Json& holder, const char* key, std::optional<Time> time) const;

  JobSources sources_;
  client::JobPointer job_;
  Json object_;
  client::Children children_;
  mutable std::map<std::string, std::shared_ptr<const client::Children>> prerequisites_;
  mutable std::optional<Json> settings_;  // of all but nodes
};

}  // namespace batchjob::gateway
