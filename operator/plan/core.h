#pragma once

#include "plan/graph.h"
#include "plan/namespace.h"

namespace batchjob::plan {

/// What is behind the Planner. An observation notes what has happened, and puts jobs up for review. Reviews are done
/// when the next action is asked for. Only the answer to an action may lead straight to another, as a dry run's does.
class Core {
 public:
  explicit Core(Limits limits) : limits_(limits) {}

  // ---- core.cc: the loop.

  std::optional<Action> next_action(Clocks now, const Traffic& traffic);
  [[nodiscard]] std::optional<Duration> next_alarm(Clocks now) const;
  [[nodiscard]] bool waits_for_room() const { return !spaces_with_grants_.empty(); }

  [[nodiscard]] bool manages(const JobId& id) const;
  [[nodiscard]] std::optional<JobId> job_of_pod(const std::string& uid) const;
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> pods_to_look_up() const;
  [[nodiscard]] Census census() const;

  // ---- observing.cc

  void observe(BatchJobLoaded&& loaded, Clocks now);
  void observe(BatchJobEdited&& edited, Clocks now);
  void observe(const BatchJobDeleted& deleted, Clocks now);
  void observe(const BatchJobUnreadable& unreadable, Clocks now);
  void observe(const StatusStored& stored, Clocks now);
  void observe(const StatusNotStored& failure, Clocks now);
  void observe(const StatusAltered& altered, Clocks now);
  void observe(const PageStored& stored, Clocks now);
  void observe(const PageNotStored& failure, Clocks now);
  void observe(const PageAdopted& adopted, Clocks now);
  void observe(const PageMissing& missing, Clocks now);
  void observe(const ItemsRead& read, Clocks now);
  void observe(const ItemsNotRead& failure, Clocks now);
  void observe(const RequestEnded& ended, Clocks now);
  void observe(DefinitionFound&& found, Clocks now);
  void observe(const DefinitionUnusable& lack, Clocks now);
  void observe(QueueChanged&& changed, Clocks now);
  void observe(EnvironmentChanged&& changed, Clocks now);
  void observe(ConsumableChanged&& changed, Clocks now);
  void observe(ConsumptionSeen&& seen, Clocks now);
  void observe(const ConsumptionStored& stored, Clocks now) { end_consumption_write(stored, now); }
  void observe(const ConsumptionNotStored& failure, Clocks now) { end_consumption_write(failure, now); }
  void observe(const SharesFound& found, Clocks now);
  void observe(const UsageOutdated& outdated, Clocks now);
  void observe(JobSeen&& seen, Clocks now);
  void observe(const JobGone& gone, Clocks now);
  void observe(const JobNotCreated& lack, Clocks now);
  void observe(const JobChanged& changed, Clocks now);
  void observe(const JobNotChanged& failure, Clocks now);
  void observe(const PodAdmitted& admitted, Clocks now) { answer_launch(admitted, now); }
  void observe(const PodCreated& created, Clocks now) { answer_launch(created, now); }
  void observe(const PodNotCreated& failure, Clocks now) { answer_launch(failure, now); }
  void observe(PodSeen&& seen, Clocks now);
  void observe(const PodGone& gone, Clocks /*now*/) { pods_.observe(gone); }
  void observe(const PodEventSeen& seen, Clocks /*now*/) { pods_.observe(seen); }
  void observe(const PodEventGone& gone, Clocks /*now*/) { pods_.observe(gone); }
  void observe(PodEventsCurrent events, Clocks /*now*/) { pods_.observe(events); }

 private:
  Namespace& space(const std::string& ns);
  Job* find_managed(const JobId& id);
  /// Each of these puts the job up for review.
  Job& find_or_add(const JobId& id);
  Job* find_managed_for_review(const JobId& id);
  void set_aside(Job& job, const SetAsideReason& reason, int64_t generation);
  void set_aside_if_status_was_erased(Job& job);

  template <typename Answer>
  void answer_launch(const Answer& answer, Clocks now) {
    Job& job = find_or_add(answer.launch.job);
    job.space.launcher.observe(job, answer, now.time);
  }

  template <typename End>
  void end_consumption_write(const End& end, Clocks now) {
    for (const PodNotCreated& answer : space(end.ns).launcher.observe(end)) answer_launch(answer, now);
    spaces_to_grant_in_.insert(&space(end.ns));
  }

  void ring_alarms(Clocks now);
  /// Does the first piece of work that is waiting. Returns whether there was one.
  bool work(Clocks now, const Traffic& traffic);
  /// If `decide` throws, this job is set aside and the others go on.
  template <typename Decide>
  void guard(JobSet& jobs, const Decide& decide);
  void start_rerun(Job& job);
  void review(Job& job, Time now);
  void review_managed(Job& job, Time now);
  void grant_vcpus(Clocks now);
  void write(Job& job, Clocks now, const Traffic& traffic);
  std::optional<Duration> store_status(Job& job, Clocks now, const Traffic& traffic);
  void discard_if_done(Job& job);
  bool launch_next(Time now, const Traffic& traffic);

  Limits limits_;
  Actions actions_;
  size_t handed_out_ = 0;  // of those

  // The work that is waiting, in the order in which it is done.
  JobSet to_rerun_;
  JobSet to_review_;
  NamespaceSet spaces_to_grant_in_;
  JobSet to_write_;
  NamespaceSet spaces_with_grants_;
  Namespace* last_space_launched_ = nullptr;

  Alarms<Time, JobKey> reviews_due_;
  NamespaceSet spaces_with_lines_;
  Alarms<Duration, JobKey> writes_due_;
  Alarms<Duration, std::string> usage_due_;  // by namespace

  Graph graph_{to_review_};
  PodTracker pods_{limits_, to_review_, actions_};
  std::map<std::string, Namespace> spaces_;
  uint64_t arrivals_ = 0;
};

}  // namespace batchjob::plan
