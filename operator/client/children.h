#pragma once

#include <memory>

#include "client/job_summary.h"
#include "client/session.h"
#include "plan/attempt_result.h"

// One child's story, put together from its job's status and whichever of its pods are left.
namespace batchjob::client {

using Pods = std::map<PodId, PodState>;

Pods find_pods(Session& session, const JobId& job, Index index);

/// The job's spec with its own copy of its definition filled in.
Json effective_spec(const Json& job);

struct Attempt {
  std::string pod{};  ///< Empty if it is gone.
  std::string node{};
  int64_t run = 0;
  std::optional<Time> started{};
  plan::AttemptResult result{};
};

struct Child {
  Phase phase = Phase::Submitted;   ///< A skipped child counts as succeeded, and says so.
  plan::AttemptResult end{};        ///< Empty until it has ended.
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

  JobSummary job;

 private:
  [[nodiscard]] Outcome outcome_of(Index index) const;
  /// That of the one child which this child waits for, by an entry that differs from child to child.
  [[nodiscard]] Outcome outcome_awaited(Index index, const Dependency& entry, const FindPrerequisite& find) const;
  [[nodiscard]] Phase phase_without_pod(Index index, const FindPrerequisite& find) const;
  [[nodiscard]] plan::AttemptResult stored_failure(Index index) const;

  std::optional<Progress> progress_;
};

}  // namespace batchjob::client
