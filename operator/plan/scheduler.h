#pragma once

#include "plan/consumables.h"
#include "plan/fair_share.h"
#include "plan/job.h"

namespace batchjob::plan {

/// Hands out one namespace's vCPUs and consumable resources to the jobs in its queues. It adds each job that a change
/// of a queue, an environment or a resource affects to `to_review`.
class Scheduler {
 public:
  Scheduler(const std::string& ns, JobSet& to_review);

  Consumables consumables;

  // ---- scheduler.cc: who gets vCPUs, and in which order.

  void set_queue(const std::string& name, std::variant<QueueSpec, Unusable::Why> spec, Time now);
  /// Returns the jobs whose pods it would now place in another way.
  std::vector<Job*> set_environment(const std::string& name, std::variant<EnvironmentSpec, Unusable::Why> spec,
                                    Time now);

  /// Takes in the job's stage: whether it is unfinished and, while it is Running, what each pod needs.
  void follow_stage(Job& job, Time now);
  /// Says how many more pods the job could have now, and takes back what it was granted beyond that.
  void ask(Job& job, size_t pods, Time now);
  /// Grants vCPUs for one pod at a time, for as long as any fit. Adds the jobs that got some to `granted`.
  void grant(JobSet& granted, Time now);
  /// The vCPUs of one grant pass to a pod. Those for the other nodes of a multi-node job stay reserved.
  Claim take_grant(Job& job, Time now);

  /// For a pod that had no grant from this process.
  void hold(const Claim& claim, Time now) { account(claim, 1, now); }
  /// `held_for` is known for a pod that existed.
  void free(const Claim& claim, std::optional<Duration> held_for, Time now);

  /// Has the jobs that need a consumable resource ask again if it has changed. Returns whether there were any.
  bool follow_consumables(Time now);

  [[nodiscard]] bool has_unfinished_jobs() const { return !unfinished_.empty(); }

  // ---- reservations.cc: a multi-node job is granted the vCPUs of all its nodes at once, and creates them later.

  /// In place of what was reserved for the job, and where its main node has this claim. It may pass a limit, as when
  /// admission has turned out to add to a pod.
  void reserve_for_nodes(Job& job, const Claim& of_main_node, const IndexSet& nodes, Time now);
  void release_reservation(Job& job, Time now);
  /// Whether the reserved nodes may have their pods, within every limit.
  [[nodiscard]] bool reservation_holds(const Job& job) const;
  /// One node's part passes to its pod. The node must have been taken off the job's missing ones.
  Claim take_reserved(Job& job, PodId node, Time now);

  // ---- limits_of_queues.cc: each limit that a queue or an environment sets, and the reason that goes with it.

  [[nodiscard]] bool has_queue(const std::string& name) const { return queue(name).spec.has_value(); }
  /// Whether each environment of the job's queue has a `maxvCpus`.
  [[nodiscard]] bool limits_vcpus(const Job& job) const;
  [[nodiscard]] const std::map<Blockage, Duration>& time_limits_of(const Job& job) const;
  /// Why the job's queue does not take new jobs.
  [[nodiscard]] std::optional<Unusable> refusal(const Job& job) const;
  /// Why none of its queue's environments could take a child even when empty. Empty if one could.
  [[nodiscard]] std::vector<Unusable> obstacles(const Job& job) const;
  /// The limits that a job which waits for vCPUs has run into.
  [[nodiscard]] WaitReason shortage(const Job& job) const;
  /// Why waiting cannot bring the job its consumable resources.
  [[nodiscard]] std::optional<Unusable> consumable_obstacle(const Job& job) const;

  // ---- admission.cc: a LimitRange, a RuntimeClass or a webhook may add to what a pod requests. Pods count as they are
  // admitted, so a job learns from each one what its next will need.

  /// A pod of that run, or its dry run, was admitted so.
  void note_admission(Job& job, int64_t run, PodId pod, Admission admission, Time now);
  /// Whether the pod could pass its environment's limit, for all that we know of admission there.
  [[nodiscard]] bool needs_dry_run(const Job& job, const Launch& launch, Time now) const;
  /// The job's obstacles, if admission has made its pods larger than it asks.
  [[nodiscard]] std::vector<Unusable> obstacles_from_admission(const Job& job) const;
  static void forget_admission(Job& job) { job.place.admissions_.clear(); }

  // ---- Usage, for the statuses of queues and environments.

  void note_outdated(Unusable::Subject subject, const std::string& name);
  [[nodiscard]] bool has_outdated_usage() const {
    return !outdated_queues_.empty() || !outdated_environments_.empty() || consumables.has_outdated_usage();
  }
  void show_usage(const std::string& ns, Actions& actions);
  /// Goes on from the use that an earlier process stored. Only the first call for a queue counts.
  void resume_shares(const std::string& name, const std::vector<ShareUse>& shares, Time now);

 private:
  /// The names of the consumable resources that a job needs. When one job must wait for those, so must all that need
  /// the same, so they are passed over together.
  using Line = std::vector<std::string>;

  struct Share {
    ShareUsage usage;
    double weight = 1;  ///< Set when a job joins it. A change of the policy makes every job join again.
    std::map<Line, std::map<Ticket, Job*>> waiting;
  };
  struct Queue {
    std::optional<QueueSpec> spec;
    Unusable::Why why_no_spec;
    Usage usage;
    std::map<std::string, Share> shares;
    bool shares_resumed = false;
    Duration typical_attempt = 1s;
  };
  struct Environment {
    std::optional<EnvironmentSpec> spec;
    Unusable::Why why_no_spec;
    Usage usage;
    std::set<std::string> queues;            ///< Those that name it.
    std::optional<size_t> placement_digest;  ///< Of the last spec that could be used.
  };

  [[nodiscard]] const Queue& queue(const std::string& name) const;
  [[nodiscard]] const Environment& environment(const std::string& name) const;
  /// Why the environment could not take a child of the job even when empty.
  [[nodiscard]] static std::optional<Unusable::Why> unfit(const Environment& environment, const Job& job);
  /// Whether an environment that could take the job's next child has the vCPUs for it now.
  [[nodiscard]] static bool has_room(const Environment& environment, const Queue& queue, const Job& job);
  /// The environment for the job's next child, or nothing if it must wait. It may not take one that is `reserved` for
  /// a job ahead of it. If it must wait, its own are reserved. Every grant passes through here.
  std::optional<std::string> choose_environment(const Queue& queue, const Job& job,
                                                std::set<std::string>& reserved) const;

  static std::vector<ShareUse> shares_to_show(const Queue& queue);
  /// Those that have too few for the job's next child, beside what is kept for other jobs.
  [[nodiscard]] std::set<std::string> lacking_consumables(const Job& job) const;
  /// Whether the job's next child can have its consumable resources now.
  bool finds_consumables(Job& job);
  /// Keeps for the job what it has waited for, or smaller jobs behind it would take each unit as it came free.
  void keep_consumables_for(const Job& job);

  static Line line_of(const Claim& claim);
  static Job* next_in(Queue& queue, const std::set<Line>& blocked, Time now);
  void join_queue(Job& job);
  void leave_queue(Job& job);
  /// Takes back the grants of the queue's jobs, which ask again at their next review.
  void withdraw_jobs(const std::string& queue, Time now);
  /// `times` is 1, or -1 to take it back.
  void account(const Claim& claim, int times, Time now);
  /// The same for what is no pod yet.
  void account_amounts(const Claim& claim, int times, Time now);

  JobSet& to_review_;
  std::map<std::string, Queue> queues_;
  std::map<std::string, Environment> environments_;
  std::map<std::string, JobSet> unfinished_;  // by queue
  std::set<std::string> queues_with_jobs_;    // that wait for vCPUs
  std::set<std::string> outdated_queues_;
  std::set<std::string> outdated_environments_;
  Quantities kept_;         // for the jobs that had to wait in the last round of grants
  bool may_grant_ = false;  // something has happened since the last grant that may let a job in
};

}  // namespace batchjob::plan
