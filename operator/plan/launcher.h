#pragma once

#include "base/retry_line.h"
#include "plan/pod_tracker.h"

namespace batchjob::plan {

/// Turns one namespace's grants into pod creates, and takes in their answers. Its jobs take turns.
class Launcher {
 public:
  Launcher(const Limits& limits, Scheduler& scheduler, PodTracker& pods, JobSet& to_review, Actions& actions)
      : limits_(limits), scheduler_(scheduler), pods_(pods), to_review_(to_review), actions_(actions) {}

  /// Asks the scheduler for as many pods as the job could have now.
  void ask_for_vcpus(Job& job, Time now);
  void grant(Time now) { scheduler_.grant(granted_, now); }
  [[nodiscard]] bool has_grants() const { return !granted_.empty(); }
  /// Launches one pod, if any job may. Call it only when no job is up for review.
  void launch_next(Time now);

  void observe(Job& job, const PodAdmitted& admitted, Time now);
  void observe(Job& job, const PodCreated& created, Time now);
  void observe(Job& job, const PodNotCreated& failure, Time now);

  // The write of a consumable resource's status has ended. Each returns the answers to launches that cannot go on.
  std::vector<PodNotCreated> observe(const ConsumptionStored& stored);
  std::vector<PodNotCreated> observe(const ConsumptionNotStored& failure);

  /// After a refusal the job then waits in line, so that refused jobs cannot keep the server busy.
  void end_pause_if_due(Job& job, Time now);
  /// Gives the jobs whose turn has come another try. `find` returns the job with that UID, or null.
  void advance_line(const std::function<Job*(const std::string&)>& find, Time now);
  [[nodiscard]] std::optional<Time> line_due() const { return line_.due(); }

 private:
  [[nodiscard]] bool has_pod_to_launch(const Job& job) const;
  void launch(Job& job, Time now);
  /// Asks for the pod, at once or when its charges are stored. Returns false if it cannot be.
  [[nodiscard]] bool create(const Launch& launch);
  void note_success(Job& job);

  const Limits& limits_;
  Scheduler& scheduler_;
  PodTracker& pods_;
  JobSet& to_review_;
  Actions& actions_;
  JobSet granted_;
  std::vector<Launch> awaiting_charges_;
  JobKey last_launched_;                               // only to compare with, since that job may be gone
  RetryLine<size_t, std::string> line_;                // of UIDs, grouped by Needs::quota_digest
  std::map<size_t, waiting::PodsRefused> over_quota_;  // the last refusal, by Needs::quota_digest
};

}  // namespace batchjob::plan
