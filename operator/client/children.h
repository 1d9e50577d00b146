#pragma once

#include <memory>

#include "client/job_summary.h"
#include "client/session.h"
#include "plan/attempt_result.h"

// One child's story, put together from its job's status and whichever of its pods are left.
namespace batchjob::client {

using Pods = std::map<PodId, ObservedPod>;

Pods find_pods(Session& session, const JobId& job, Index index);

/// The job's spec with its own copy of its definition filled in.
Json effective_spec(const Json& job);

/// What is known of how a child ended, where no attempt's result says it.
namespace ending {

struct Unfinished {};
struct Skipped {};
/// Its pod is gone, and several groups' lists of indexes are cut short before its own.
struct OneOf {
  std::vector<Failure> groups;
};
/// The status tells nothing of this child, so the job's own reason stands in.
struct AsJob {
  std::string reason;
};

}  // namespace ending

using Ending = std::variant<ending::Unfinished, plan::AttemptResult, ending::Skipped, ending::OneOf, ending::AsJob>;

/// The most telling reason, or "" for a child that is unfinished or has succeeded.
std::string to_text(const Ending& end);

struct Attempt {
  std::string pod{};  ///< Empty if it is gone.
  std::string node{};
  int64_t run = 0;
  std::optional<Time> started{};
  Ending result{};
};

struct Child {
  Phase phase = Phase::Submitted;  ///< A skipped child counts as succeeded.
  Ending end{};
  std::vector<Attempt> attempts{};  ///< Those that have ended.
  std::optional<Attempt> live{};
};

class Children {
 public:
  using FindPrerequisite = std::function<std::shared_ptr<const Children>(const std::string& name)>;

  explicit Children(const Json& object);

  /// `pods` holds the child's own, and may hold others.
  [[nodiscard]] Child at(Index index, const Pods& pods, const FindPrerequisite& find) const;

  /// Its phase if it has ended, which takes no pods to tell.
  [[nodiscard]] std::optional<Phase> end_of(Index index) const;

  /// Those of `status.failures`, in the same order. None if the checkpoint cannot be read.
  [[nodiscard]] std::vector<Failure> failures() const;

  JobSummary job;

 private:
  [[nodiscard]] Outcome outcome_of(Index index) const;
  /// That of the one child which this child waits for, by an entry that differs from child to child.
  [[nodiscard]] Outcome outcome_awaited(Index index, const Dependency& entry, const FindPrerequisite& find) const;
  [[nodiscard]] Phase phase_without_pod(Index index, const FindPrerequisite& find) const;
  [[nodiscard]] Ending stored_failure(Index index) const;
  /// Returns whether the pod of its last attempt is among them.
  bool add_attempts(Child& child, Index index, const Pods& pods) const;

  std::optional<Checkpoint> checkpoint_;
};

}  // namespace batchjob::client
