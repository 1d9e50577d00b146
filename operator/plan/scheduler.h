#pragma once

#include <utility>

#include "model/capacity_spec.h"
#include "plan/fair_share.h"
#include "plan/job.h"

namespace batchjob::plan {

struct Usage {
  Millicpus millicpus = 0;
  size_t pods = 0;
  size_t waiting_jobs = 0;
};

/// A queue's or an environment's spec, or else why there is none to use.
template <typename Spec>
struct Known {
  std::optional<Spec> spec{};
  std::string problem{};  ///< Empty if it just does not exist.
};

struct CapacityNames {
  std::set<std::string> queues{};
  std::set<std::string> environments{};
};

/// Hands out the vCPUs of one namespace's compute environments to the jobs in its queues.
class Scheduler {
 public:
  Scheduler() { queues_[""].known.spec.emplace(); }  // for jobs with no queue

  /// The queue's jobs must withdraw first, and then ask again.
  void set_queue(const std::string& name, Known<QueueSpec> queue);
  /// So must those of `queues_using` it. Returns whether it now places pods in another way.
  bool set_environment(const std::string& name, Known<EnvironmentSpec> environment);
  [[nodiscard]] const std::set<std::string>& queues_using(const std::string& environment) const;
  /// Those whose spec or usage has changed since the last call.
  CapacityNames take_changes() { return std::exchange(changed_, {}); }

  /// Says how many more pods the job could have now, and takes back what it was granted beyond that.
  void ask(Job& job, size_t wanted, Time now);
  /// Grants vCPUs for one pod at a time, for as long as any fit. Adds the jobs that got some to `served`.
  void grant(JobSet& served, Time now);

  void hold(const Claim& claim, Time now) { account(claim, 1, now); }
  /// `held_for` is known for a pod that ran.
  void free(const Claim& claim, std::optional<Duration> held_for, Time now);

  [[nodiscard]] bool has_queue(const std::string& name) const;
  [[nodiscard]] bool has_limit(const std::string& environment) const;
  /// Why the job's queue does not take it, or "".
  [[nodiscard]] std::string refusal(const Job& job) const;
  /// Why no environment could take a child even when empty, or "".
  [[nodiscard]] std::string obstacle(const Job& job) const;
  /// Which limits the job is waiting on.
  [[nodiscard]] std::string shortage(const Job& job) const;

  [[nodiscard]] Usage queue_usage(const std::string& name) const;
  [[nodiscard]] Usage environment_usage(const std::string& name) const;

 private:
  struct Share {
    ShareUsage usage;
    std::map<Ticket, Job*> waiting;
  };
  struct Queue {
    Known<QueueSpec> known;
    Usage usage;
    std::map<std::string, Share> shares;
    Duration typical_attempt = 1s;
  };
  struct Environment {
    Known<EnvironmentSpec> known;
    Usage usage;
    std::set<std::string> queues;            ///< Those that name it.
    std::optional<size_t> placement_digest;  ///< Of the last spec that could be used.
  };

  [[nodiscard]] std::string missing_queue(const Job& job) const;
  /// Why the environment could not take a child of the job even when empty, or "".
  [[nodiscard]] std::string unfit(const std::string& environment, const Job& job) const;
  /// Where the job's next child fits, if not in `kept`. If nowhere, its environments are kept for it.
  std::optional<std::string> place(const Queue& queue, const Job& job, std::set<std::string>& kept);
  static Job* next_in(Queue& queue, Time now);
  void leave(Job& job);
  void account(const Claim& claim, int pods, Time now);

  std::map<std::string, Queue> queues_;
  std::map<std::string, Environment> environments_;
  std::set<std::string> queues_with_jobs_;
  CapacityNames changed_;
  bool may_grant_ = false;  // something has happened since the last grant that may let a job in
};

}  // namespace batchjob::plan
