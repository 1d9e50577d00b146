#pragma once

#include <memory>

#include "model/launch.h"
#include "plan/graph.h"
#include "plan/pod_tracker.h"

namespace batchjob::plan {

/// What became of a request to create a pod.
struct Created {
  enum class Kind : uint8_t {
    Yes,        ///< `detail` is its UID.
    Refused,    ///< For now; `detail` says why.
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
  std::set<std::string> namespaces;  ///< Where the usage of queues may have changed.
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

  void set_queue(const std::string& ns, const std::string& name, Known<QueueSpec> queue);
  void set_environment(const std::string& ns, const std::string& name, Known<EnvironmentSpec> environment);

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

  /// A pod that is not `tracked` is heeded only if we knew it before.
  void observe_pod(const JobId& owner, PodId id, PodState state, bool tracked);
  void forget_pod(const std::string& uid);
  void observe_warning(const StartWarning& warning);
  void set_eviction(const std::string& pod_uid, std::optional<Stop> eviction);

  /// The job's progress as it stands is about to be written.
  Report begin_write(Job& job);
  /// The write that was begun last has landed.
  void end_write(Job& job);

  Actions step(Time now);
  /// Whether nothing has happened to a job since the last step.
  [[nodiscard]] bool settled() const { return dirty_.empty(); }
  /// When to take a step though nothing has happened.
  [[nodiscard]] std::optional<Time> next_wake() const;

  /// Jobs take turns. Call it only when settled, and answer each with `created`.
  std::optional<Launch> next_launch(Time now);
  void created(const Launch& launch, const Created& result, Time now);

  [[nodiscard]] Census census() const;
  [[nodiscard]] const Scheduler& scheduler(const std::string& ns) { return spaces_[ns].scheduler; }

 private:
  struct Namespace {
    Scheduler scheduler;
    std::map<std::string, Job> jobs;  // by UID
    JobSet unfinished;
    bool reconfigured = false;
  };

  Job& find_or_add(const JobId& id);
  Namespace& reconfigure(const std::string& ns);
  void review(Job& job, Time now);
  void review_whole(Job& job, Time now);
  void ask_for_vcpus(Job& job, Time now);
  void discard_if_done(Job& job);

  Limits limits_;
  std::map<std::string, Namespace> spaces_;
  std::set<std::string> spaces_to_schedule_;
  uint64_t arrivals_ = 0;
  JobSet dirty_;
  JobSet paused_;
  JobSet granted_;
  uint64_t last_launched_ = 0;
  Graph graph_{dirty_};
  PodTracker pods_{limits_};
};

}  // namespace batchjob::plan
