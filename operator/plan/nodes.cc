#include "plan/nodes.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/variant.h"
#include "plan/attempts.h"
#include "plan/pages.h"

namespace batchjob::plan {
namespace {

/// Nothing tells a job that its compute environment is back within its limit.
constexpr Duration kLookForRoomEvery = 1s;

bool is_gathering_nodes(const Job& job, const Pod& main) {
  const bool is_stopping = !is_live(main.state) || our_stop(main.state) != nullptr || main.seen.stop;
  return !is_stopping && !job.checkpoint().has_given_up(attempt_of(job, 0));
}

/// What the current attempt lacks.
struct NodeCensus {
  IndexSet missing;
  const Pod* unscheduled = nullptr;  ///< One of those that have a pod and no node.
  size_t unstarted = 0;

  [[nodiscard]] bool all_placed() const { return missing.empty() && unscheduled == nullptr; }
};

NodeCensus count_nodes(const Job& job, NodeLayout layout) {
  const uint32_t ordinal = attempt_of(job, 0).ordinal;
  NodeCensus census;
  census.missing.insert(0, layout.count - 1);
  census.missing.erase(layout.main);
  const std::optional<NodeProgress>& stored = job.checkpoint().nodes;
  if (stored && stored->ordinal == ordinal) census.missing.erase(stored->ended);
  for (const auto& [id, pod] : job.pods.other_nodes()) {
    if (id.attempt().ordinal != ordinal) continue;
    census.missing.erase(id.node_index());
    if (pod.holding && pod.holding->unscheduled) census.unscheduled = &pod;
    if (!pod.seen.any_started) ++census.unstarted;
  }
  return census;
}

std::string obstacle_to(const Job& job, const NodeCensus& census) {
  if (census.unscheduled != nullptr && census.unscheduled->obstacle()) return to_text(*census.unscheduled->obstacle());
  return job.throttle.reason() ? to_text(*job.throttle.reason()) : "";
}

/// Two jobs that have kept each other from their nodes give up at about the same time. If they came back together, that
/// would repeat for ever. So each waits for another share of the timeout, from a tenth to all of it, and longer each
/// time.
Duration delay_before_next_try(const Job& job, const Limits& limits) {
  constexpr unsigned kMostDoublings = 3;
  const std::string lot = digest(fmt::format("{} {}", job.id.uid, attempt_of(job, 0).ordinal), 4);
  const int thousandths = 100 + (std::stoi(lot, nullptr, 16) % 900);
  const unsigned doublings = std::min(job.nodes.setbacks ? job.nodes.setbacks->count : 0, kMostDoublings);
  return limits.start_timeout * thousandths / 1000 * (1U << doublings);
}

/// A restart forgets them, and must not start a queue's time limit over.
void resume_setbacks(Job& job) {
  const Checkpoint& stored = job.checkpoint();
  const bool was_blocked = stored.blocked && stored.blocked->by == Blockage::InsufficientCapacity;
  if (job.nodes.setbacks || !was_blocked || !stored.nodes || !job.spec().nodes) return;
  job.nodes.setbacks = {1, {job.spec().nodes->count, ""}};
}

/// Returns when the time for placing them is up.
std::optional<Time> follow_placement(Job& job, const Pod& main, const Scheduler& scheduler, const Limits& limits,
                                     Time now) {
  NodePlacement& nodes = job.nodes;
  const NodeCensus census = count_nodes(job, main.seen.nodes.value());
  nodes.next_delay = delay_before_next_try(job, limits);
  if (census.all_placed()) {
    nodes.since.reset();
    if (census.unstarted == 0) nodes.setbacks.reset();  // until then, a kubelet may reject one
    return std::nullopt;
  }
  if (!census.missing.empty() && main.seen.run != job.checkpoint().run) {
    // The templates of the new run may not fit this main node.
    job.progress.give_up_nodes(attempt_of(job, 0).ordinal);
    return std::nullopt;
  }
  nodes.missing = census.missing;
  // The time is for the cluster to place them. It does not run while pods wait only for our own turn to create them.
  const bool awaits_us = may_launch_node(job, scheduler, limits) && !job.throttle.reason();
  if (awaits_us) nodes.since.reset();
  if (main.seen.running && !nodes.since) nodes.since = now;
  if (nodes.since && *nodes.since + limits.start_timeout <= now) {
    give_up_nodes(job, obstacle_to(job, census));
    nodes.missing = {};
    return std::nullopt;
  }
  if (!nodes.since) return std::nullopt;
  const Time timeout = *nodes.since + limits.start_timeout;
  return nodes.missing.empty() ? timeout : std::min(timeout, now + kLookForRoomEvery);
}

}  // namespace

const Pod* main_node_of(const Job& job) {
  const Pod* pod = is_managed(job.stage()) && !job.spec().is_array ? pod_of_attempt(job, 0) : nullptr;
  return pod != nullptr && pod->seen.nodes ? pod : nullptr;
}

std::optional<Time> follow_nodes(Job& job, Scheduler& scheduler, const Limits& limits, Time now) {
  if (is_managed(job.stage())) resume_setbacks(job);
  const Pod* main = main_node_of(job);
  std::optional<Time> again;
  job.nodes.missing = {};
  if (main != nullptr && is_gathering_nodes(job, *main)) {
    again = follow_placement(job, *main, scheduler, limits, now);
  } else {
    job.nodes.since.reset();
  }
  if (job.nodes.missing.empty()) {
    scheduler.release_reservation(job, now);
  } else if (job.place.needs()) {
    scheduler.reserve_for_nodes(job, main->holding.value().claim, job.nodes.missing, now);
  }
  return again;
}

bool may_launch_node(const Job& job, const Scheduler& scheduler, const Limits& limits) {
  if (job.nodes.missing.empty() || !is<stage::Running>(job.stage()) || job.spec().suspend) return false;
  const ObservedPod& main = main_node_of(job)->seen;
  return main.running && !main.address.empty() && !main.exit && !history_is_full(job, limits) &&
         job.pods.unscheduled() < limits.max_pending_pods && scheduler.reservation_holds(job);
}

void give_up_nodes(Job& job, const std::string& obstacle) {
  const Pod* main = main_node_of(job);
  if (main == nullptr || !is_gathering_nodes(job, *main)) return;
  job.progress.give_up_nodes(attempt_of(job, 0).ordinal);
  const unsigned earlier = job.nodes.setbacks ? job.nodes.setbacks->count : 0;
  job.nodes.setbacks = {earlier + 1, {main->seen.nodes.value().count, obstacle}};
}

bool must_give_up(const Job& job, AttemptId attempt) {
  return job.checkpoint().has_given_up(attempt) && job.progress.give_up_stored();
}

bool has_main_node(const Job& job, PodId node) {
  return is_current(job, node.attempt()) && pod_of_attempt(job, 0) != nullptr;
}

bool other_nodes_are_over(const Job& job) {
  return std::ranges::none_of(job.pods.other_nodes(), [&](const auto& node) {
    return is_live(node.second.state) || holds_attempt(job, node.first);
  });
}

}  // namespace batchjob::plan
