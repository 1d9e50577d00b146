#pragma once

#include <unordered_map>

#include "plan/scheduler.h"
#include "plan/stopping.h"

namespace batchjob::plan {

struct PodRef {
  std::string ns;
  std::string name;
  std::string uid;
};

struct StopPod {
  PodRef pod;
  Stop stop;
  bool by_deletion = false;  ///< No kubelet would obey a deadline.
};

struct ReleasePod {
  PodRef pod;
  bool watched = false;  ///< It still runs, so only the finalizer goes.
  bool urgent = false;   ///< A deletion waits for it.
};

/// Takes each pod from its create request to its release: its vCPUs, its result, and when to stop it.
class PodTracker {
 public:
  explicit PodTracker(const Limits& limits) : limits_(limits) {}

  /// The pod's create request leaves now, with vCPUs that were granted already.
  static void begin(Job& job, PodId id, Claim claim, Time now);
  /// There is no such pod of ours after all.
  void drop(Job& job, PodId id, Scheduler& scheduler, Time now);
  void identify(Job& job, PodId id, const std::string& uid);
  void observe(Job& job, PodId id, PodState state);
  /// Returns its job, if it was ours.
  Job* forget(const std::string& uid);
  /// Returns its pod's job, if that is known to be ours. It is kept, since its pod may be seen only later.
  Job* observe(const PodEvent& event);
  void forget(const PodEvent& event) { events_.erase({event.ns, event.pod_uid, event.uid}); }
  /// The pod's job, if the pod is ours and has not been released.
  [[nodiscard]] const Job* job_of(const std::string& uid) const;

  void review(Job& job, PodId id, Scheduler& scheduler, Time now);

  /// Puts the pods whose time has come up for review.
  void wake(JobSet& dirty, Time now);
  [[nodiscard]] std::optional<Time> next_wake() const;

  bool events_are_current = true;  ///< Their watch is keeping up.
  std::vector<StopPod> stops;
  std::vector<ReleasePod> releases;

 private:
  using Alarm = std::tuple<Time, uint64_t, PodId>;

  /// Puts the pod up for review. Both are null if it is not ours.
  std::pair<Job*, Attempt*> look_at(const std::string& uid);
  void erase(Job& job, PodId id);
  void apply_events(const std::string& ns, Attempt& attempt) const;
  void set_alarm(Job& job, PodId id, Attempt& attempt, std::optional<Time> at);
  /// Returns when to look at it again.
  std::optional<Time> follow_current(Job& job, PodId id, Attempt& attempt, Time now);
  /// When to look again, if an event may yet show that the pod's exit came of an eviction.
  [[nodiscard]] std::optional<Time> await_eviction_event(const Attempt& attempt, Time now) const;
  void let_go(const Job& job, PodId id, Attempt& attempt, Time now);
  /// Deletes a pod that its kubelet has not stopped in time, so that it can be declared lost. Returns when that is due.
  std::optional<Time> insist(const Job& job, PodId id, Attempt& attempt, Time now);
  void stop(const Job& job, PodId id, Attempt& attempt, Stop why);

  const Limits& limits_;
  std::unordered_map<std::string, std::pair<Job*, PodId>> by_uid_;
  /// By namespace, the pod's UID and their own. Whoever may write events in one namespace could name any pod's UID.
  std::map<std::tuple<std::string, std::string, std::string>, PodEvent> events_;
  /// All that is kept of a released pod until it leaves the watch: whether its release was put first, for a deletion.
  std::unordered_map<std::string, bool> released_;
  std::map<Alarm, Job*> alarms_;
};

}  // namespace batchjob::plan
