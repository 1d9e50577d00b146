#pragma once

#include <unordered_map>

#include "plan/attempts.h"
#include "plan/scheduler.h"

namespace batchjob::plan {

/// Takes each pod from its create to its release: its vCPUs, its result, and when to stop it. It adds the job of each
/// pod that it hears of to `to_review`.
class PodTracker {
 public:
  PodTracker(const Limits& limits, JobSet& to_review, Actions& actions)
      : limits_(limits), to_review_(to_review), actions_(actions) {}

  /// The pod's create leaves now, with vCPUs that were granted already.
  static void begin(Job& job, const Launch& launch, Time now);
  /// Whether nothing but the answer to its create can tell if the pod exists.
  [[nodiscard]] static bool is_creating(const Job& job, PodId id);
  /// The create has succeeded.
  void identify(Job& job, PodId id, const std::string& uid);
  /// There is no such pod of ours after all.
  void abandon(Job& job, PodId id, Scheduler& scheduler, Time now);

  void observe(Job& job, PodId id, ObservedPod&& seen, Scheduler& scheduler, Time now);
  void observe(const PodGone& gone);
  /// An event is kept, since its pod may be seen only later.
  void observe(const PodEventSeen& seen);
  void observe(const PodEventGone& gone) { events_.erase({gone.ns, gone.pod_uid, gone.uid}); }
  void observe(PodEventsCurrent events) { events_are_current_ = events.current; }
  /// The environment now places pods in another way than it did those that wait for a node.
  void note_new_placement(Job& job, const std::string& environment);

  /// Reviews each of the job's pods that is up for review.
  void review(Job& job, Scheduler& scheduler, Time now);

  /// Puts the pods whose time has come up for review.
  void ring_alarms(Time now);
  [[nodiscard]] std::optional<Time> next_alarm() const { return alarms_.next(); }

  /// What became of a pod that an earlier process has charged. In doubt, it has started. `job` may be null.
  [[nodiscard]] static Consumables::Fate fate_of_charge(const Job* job, PodId id);

  /// Null unless the pod is ours and has not been released.
  [[nodiscard]] const Job* job_of(const std::string& uid) const;

 private:
  using Place = std::pair<JobKey, PodId>;

  /// Puts the pod up for review. Null if it is not ours.
  Pod* look_at(const std::string& uid);
  void erase(Job& job, PodId id);
  /// Lets the children of that pack find their pod, in place of those of the pack that it had. Either may be null.
  static void set_pack(Job& job, PodId id, std::shared_ptr<const Pack> pack);
  void review_pod(Job& job, PodId id, Scheduler& scheduler, Time now);
  void apply_events(const std::string& ns, Pod& pod) const;
  /// Has the pod hold vCPUs for as long as it is live.
  static void count_vcpus(Job& job, Pod& pod, Scheduler& scheduler, Time now);
  static void set_holding(Job& job, Pod& pod, std::optional<Pod::Holding> holding);

  // Each of these returns when to look at the pod again.
  std::optional<Time> follow_attempts(Job& job, PodId id, Pod& pod, Time now);
  std::optional<Time> stop_if_due(const Job& job, PodId id, Pod& pod, Time now);
  /// An event may yet show that the pod's exit came of an eviction.
  [[nodiscard]] std::optional<Time> await_eviction_event(const Pod& pod, Time now) const;
  /// Deletes a pod that its kubelet has not stopped in time, so that it can be declared lost.
  std::optional<Time> delete_if_overdue(const Job& job, PodId id, Pod& pod, Time now);

  void send_end_note(const Job& job, PodId id, Pod& pod, Time now);
  /// Asks for its finalizer to be dropped, and forgets it.
  void release(Job& job, PodId id, const Pod& pod);
  /// Stops a live pod that has no attempt in it. That of a deleted job is left to the garbage collector.
  void wind_up(const Job& job, PodId id, Pod& pod, Time now);
  void stop(const Job& job, PodId id, Pod& pod, const Stop& why);

  const Limits& limits_;
  JobSet& to_review_;
  Actions& actions_;
  std::unordered_map<std::string, Place> by_uid_;
  /// By namespace, the pod's UID and their own. Whoever may write events in one namespace could name any pod's UID.
  std::map<std::tuple<std::string, std::string, std::string>, PodEvent> events_;
  bool events_are_current_ = true;
  /// All that is kept of a released pod until it leaves the watch, by UID.
  std::unordered_map<std::string, ReleasePod::Kind> released_;
  Alarms<Time, Place> alarms_;
};

}  // namespace batchjob::plan
