#include "plan/time_limits.h"

#include "base/variant.h"
#include "plan/stopping.h"

namespace batchjob::plan {
namespace {

/// A missing or disabled environment has no reason in AWS's list.
std::optional<Blockage> blockage_from(const std::vector<Unusable>& obstacles) {
  for (const Unusable& obstacle : obstacles) {
    if (is<Unusable::TooSmall>(obstacle.why)) return Blockage::EnvironmentMaxResource;
    if (is<Unusable::OtherNodes>(obstacle.why)) return Blockage::JobResourceRequirement;
  }
  return std::nullopt;
}

bool lacks_node(const Job& job) {
  return std::ranges::any_of(job.pods.obstructed(), [&](PodId id) {
    const std::optional<Obstacle>& obstacle = job.pods.all().at(id).seen.obstacle;
    return obstacle && obstacle->kind == Obstacle::Kind::NoNode;
  });
}

/// A multi-node job counts as blocked from try to try. But a try that is under way may be the one that works.
bool is_trying_again(const Job& job) {
  const bool main_lacks_node = job.children.count(Phase::Runnable) > 0 && lacks_node(job);
  return job.nodes.setbacks && !job.children.backoff.delays_a_retry() && !main_lacks_node;
}

/// A job that only waits for its turn is not blocked, and neither is one with a child on a node.
std::optional<Blockage> blockage_of(const Job& job, const Scheduler& scheduler) {
  const Children& children = job.children;
  if (!is<stage::Running>(job.stage()) || job.spec().suspend) return std::nullopt;
  if (job.nodes.setbacks) return Blockage::InsufficientCapacity;  // its main node runs only to be stopped again
  if (children.count(Phase::Runnable) == 0 || children.count(Phase::Starting) + children.count(Phase::Running) > 0) {
    return std::nullopt;
  }
  if (lacks_node(job)) return Blockage::InsufficientCapacity;
  if (scheduler.consumable_obstacle(job)) return Blockage::JobResourceRequirement;
  const std::optional<WaitReason>& setback = job.throttle.reason();
  if (const auto* admitted = setback ? std::get_if<waiting::SmallerPods>(&*setback) : nullptr) {
    return blockage_from(admitted->obstacles);
  }
  return blockage_from(scheduler.obstacles(job));
}

}  // namespace

std::optional<Time> follow_time_limits(Job& job, const Scheduler& scheduler, Time now) {
  const std::optional<Blocked> before = job.checkpoint().blocked;
  if (before && before->expired) return std::nullopt;
  const std::map<Blockage, Duration>& limits = scheduler.time_limits_of(job);
  const std::optional<Blockage> blockage = limits.empty() ? std::nullopt : blockage_of(job, scheduler);
  if (!blockage || !limits.contains(*blockage)) {
    job.progress.set_blocked(std::nullopt);
    return std::nullopt;
  }
  // The status keeps whole seconds, and a restart must not shorten the wait.
  Blocked blocked{*blockage, std::chrono::ceil<std::chrono::seconds>(now)};
  if (before && before->by == *blockage) blocked.since = before->since;
  const Time due = blocked.since + limits.at(*blockage);
  if (due <= now && is_trying_again(job)) {
    if (job.place.waits_for_vcpus()) {
      job.progress.set_blocked(std::nullopt);  // its time has gone in waiting for its turn
    }
    return std::nullopt;
  }
  blocked.expired = due <= now;
  job.progress.set_blocked(blocked);
  if (blocked.expired) follow_early_stop(job);
  return due;
}

}  // namespace batchjob::plan
