#pragma once

#include "plan/observations.h"

namespace batchjob::plan {

/// The Kubernetes Jobs of one job, by run.
class Runs {
 public:
  struct Run {
    ObservedJob job;
    std::optional<ChangeJob::SetStatus> status{};  ///< What we last gave it.
    Duration status_set_at{};                      ///< In uptime.
    bool last_change_refused = false;
  };

  /// Returns whether that is news.
  bool observe(int64_t number, ObservedJob seen, Duration uptime);
  void forget(int64_t number) { runs_.erase(number); }
  /// Notes the effect, which the watch may be slow to show.
  void note_change(const ChangeJob& done, Duration uptime);
  void note_failure(const ChangeJob& tried, Failed how);
  /// The BatchJob's status has been read afresh, so each Job's is to be set again.
  void forget_statuses();

  [[nodiscard]] const std::map<int64_t, Run>& all() const { return runs_; }
  /// Null if that run has no Job.
  [[nodiscard]] const ObservedJob* job_of(int64_t number) const;

 private:
  std::map<int64_t, Run> runs_;
};

}  // namespace batchjob::plan
