#pragma once

#include <functional>

#include "base/retry_line.h"
#include "model/launch.h"
#include "plan/graph.h"
#include "plan/pod_tracker.h"

namespace batchjob::plan {

/// What became of a request to create a pod.
struct Created {
  enum class Kind : uint8_t {
    Yes,        ///< `detail` is its UID.
    Refused,    ///< For now; `detail` says why.
    OverQuota,  ///< The same, and so would any pod be that asks for as much.
    Again,      ///< It was not created, and what stood in its way is mended already.
    Invalid,    ///< For good; `detail` says why.
    NameTaken,  ///< By a pod that is not this attempt.
  };

  Kind kind = Kind::Yes;
  std::string detail{};
};

struct Actions {
  std::vector<Job*> touched;  ///< Live jobs that may need a write, a Job or their removal.
  std::vector<StopPod> stops;
  std::vector<ReleasePod> releases;
  std::map<std::string, CapacityNames> capacity;      ///< By namespace, those whose status may have changed.
  std::vector<std::pair<JobId, std::string>> faults;  ///< Jobs that an exception has stopped, with its message.
};

struct Census {
  std::map<std::pair<std::string, std::string>, Summary> children;  ///< By namespace and queue.
  size_t unreadable = 0;
};

/// Decides everything and does nothing. Tell it what happened, in any order; then take a step, carry out its actions,
/// and draw launches for as long as there is room. A Job stays valid until the step after its removal.
class Planner {
 public:
  explicit Planner(Limits limits) : limits_(limits) {}

  /// A job that is new, or whose stored progress replaces what we knew. A job that never had any starts afresh.
  Job& load(const JobId& id, Time created, JobSpec spec, std::optional<Progress> stored);
  Job& load_unreadable(const JobId& id);
  void update(Job& job, JobSpec spec);
  void remove(Job& job);

  void set_queue(const std::string& ns, const std::string& name, Known<QueueSpec> queue, Time now);
  void set_environment(const std::string& ns, const std::string& name, Known<EnvironmentSpec> environment, Time now);

  /// Whether the job has its definition; and why it has none or no Job, if it cannot have them yet.
  void set_hold(Job& job, bool resolved, std::string hold);
  /// Given while the current run's Job exists.
  void set_needs(Job& job, std::optional<Needs> needs, Time now);
  /// Fails each child that would need a new pod.
  void fail(Job& job, std::string reason);
  /// The current run's Job cannot be used, so the job needs another.
  void replace_run(Job& job);
  /// Puts the job among the next step's touched ones.
  void touch(Job& job) { dirty_.insert(&job); }

  void observe_pod(const JobId& owner, PodId id, PodState state);
  void forget_pod(const std::string& uid);
  /// The pod's job, if the pod is ours and has not been released.
  [[nodiscard]] const Job* job_of_pod(const std::string& uid) const { return pods_.job_of(uid); }
  void observe_event(const PodEvent& event);
  /// Only its namespace and its two UIDs are needed.
  void forget_event(const PodEvent& event) { pods_.forget(event); }
  /// Whether the watch of events is keeping up.
  void set_events_current(bool current) { pods_.events_are_current = current; }

  /// The job's progress as it stands is about to be written.
  Report begin_write(Job& job);
  /// The write that was begun last has landed.
  void end_write(Job& job);
  /// The API server refused it, and will refuse the next.
  void write_refused(Job& job);

  Actions step(Time now);
  /// Whether nothing has happened to a job since the last step.
  [[nodiscard]] bool settled() const { return dirty_.empty(); }
  /// When to take a step though nothing has happened.
  [[nodiscard]] std::optional<Time> next_wake() const;

  using HasRoom = std::function<bool(const std::string& ns)>;
  /// Namespaces that have room take turns, and so do their jobs. Call it only when settled, and answer each with
  /// `created`. It may leave the planner unsettled.
  std::optional<Launch> next_launch(Time now, const HasRoom& has_room);
  /// Whether a launch may be waiting for room.
  [[nodiscard]] bool has_launches() const { return !spaces_with_grants_.empty(); }
  /// The launch's dry run was admitted with this request. Returns whether its claim covers that.
  bool covers(const Launch& launch, Millicpus admitted, Time now);
  void created(const Launch& launch, const Created& result, Time now);

  [[nodiscard]] Census census() const;
  [[nodiscard]] const Scheduler& scheduler(const std::string& ns) { return spaces_[ns].scheduler; }

 private:
  struct Namespace {
    Scheduler scheduler;
    std::map<std::string, Job> jobs;           // by UID
    std::map<std::string, JobSet> unfinished;  // by queue
    JobSet granted;
    uint64_t last_launched = 0;
    RetryLine<std::string> refused;            // by the job's UID
    std::map<size_t, std::string> over_quota;  // the last refusal, by Needs::quota_digest
  };

  Job& find_or_add(const JobId& id);
  /// Has the queue's jobs withdraw, and ask again in the next step.
  void withdraw_jobs(Namespace& space, const std::string& queue, Time now);
  void wake_jobs(Time now);
  void review(Job& job, Time now);
  void review_whole(Job& job, Time now);
  void join_line(Job& job);
  void ask_for_vcpus(Job& job, Time now);
  void list_in_queue(Job& job, bool unfinished);
  void set_wake(Job& job, std::optional<Time> at);
  void discard_if_done(Job& job);
  Job* next_to_launch(Namespace& space);
  Launch launch(Job& job, Time now);

  Limits limits_;
  std::map<std::string, Namespace> spaces_;
  std::set<std::string> spaces_to_schedule_;
  std::set<std::string> spaces_with_grants_;
  std::set<std::string> spaces_with_lines_;
  std::string last_space_launched_;
  uint64_t arrivals_ = 0;
  JobSet dirty_;
  std::map<std::pair<Time, uint64_t>, Job*> wakes_;  // by Job::wake and arrival
  Graph graph_{dirty_};
  PodTracker pods_{limits_};
};

}  // namespace batchjob::plan
