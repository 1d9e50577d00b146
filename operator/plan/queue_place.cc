#include "plan/queue_place.h"

namespace batchjob::plan {
namespace {

void add_amounts(Claim& total, const Claim& each, int64_t times) {
  if (times == 0) return;
  total.millicpus += times * each.millicpus;
  for (const auto& [name, quantity] : each.consumables) total.consumables[name] += times * quantity;
}

}  // namespace

Claim QueuePlace::claim_of_pod(Claim claim, Group group) const {
  const auto admitted = admissions_.find(group);
  claim.millicpus = admitted == admissions_.end() ? needs_of(group).millicpus : admitted->second.millicpus;
  claim.consumables = needs_of(group).consumables;
  return claim;
}

Claim QueuePlace::claim_of_nodes(Claim claim, const IndexSet& nodes) const {
  claim.millicpus = 0;
  claim.consumables.clear();
  const std::vector<NodeGroup>& groups = needs_.value().groups;
  for (size_t group = 0; group < groups.size(); ++group) {
    IndexSet others = groups[group].nodes;
    others.erase(nodes);
    add_amounts(claim, claim_of_pod({}, group), static_cast<int64_t>(groups[group].nodes.size() - others.size()));
  }
  return claim;
}

Claim QueuePlace::claim_of_child(Claim claim) const {
  claim = claim_of_pod(std::move(claim), std::nullopt);
  const std::vector<NodeGroup>& groups = needs_.value().groups;
  for (size_t group = 0; group < groups.size(); ++group) {
    add_amounts(claim, claim_of_pod({}, group), static_cast<int64_t>(groups[group].nodes.size()));
  }
  return claim;
}

QueuePlace::Group QueuePlace::group_of(PodId pod) const {
  const std::vector<NodeGroup>& groups = needs_.value().groups;
  for (size_t group = 0; pod.is_other_node() && group < groups.size(); ++group) {
    if (groups[group].nodes.contains(pod.node_index())) return group;
  }
  return std::nullopt;
}

}  // namespace batchjob::plan
