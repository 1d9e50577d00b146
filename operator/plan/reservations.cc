// The part of the scheduler that keeps vCPUs and consumable resources for the nodes that have no pod yet.
#include "plan/scheduler.h"

namespace batchjob::plan {

void Scheduler::reserve_for_nodes(Job& job, const Claim& of_main_node, const IndexSet& nodes, Time now) {
  Claim claim = job.place.claim_of_nodes(of_main_node, nodes);
  if (claim == job.place.reserved_) return;
  release_reservation(job, now);
  account_amounts(claim, 1, now);
  consumables.promise(claim.consumables, 1);
  job.place.reserved_ = std::move(claim);
}

void Scheduler::release_reservation(Job& job, Time now) {
  const std::optional<Claim> claim = std::exchange(job.place.reserved_, std::nullopt);
  if (!claim) return;
  account_amounts(*claim, -1, now);
  consumables.promise(claim->consumables, -1);
}

bool Scheduler::reservation_holds(const Job& job) const {
  if (!job.place.reserved_) return false;
  const Claim& claim = *job.place.reserved_;
  const auto is_overdrawn = [&](const auto& held) { return consumables.available(held.first) < 0; };
  if (std::ranges::any_of(claim.consumables, is_overdrawn)) return false;
  if (claim.environment.empty()) return true;
  const Environment& its = environment(claim.environment);
  return its.spec && its.spec->enabled && its.usage.millicpus <= its.spec->limit.value_or(INT64_MAX);
}

Claim Scheduler::take_reserved(Job& job, PodId node, Time now) {
  Claim claim = job.place.claim_of_pod(job.place.reserved_.value(), job.place.group_of(node));
  reserve_for_nodes(job, claim, job.nodes.missing, now);
  hold(claim, now);
  return claim;
}

}  // namespace batchjob::plan
