#pragma once

#include "control/placement_check.h"

namespace batchjob::control {

/// Tells the planner of queues, with their policies, and of compute environments, and shows their usage in their
/// statuses.
class Capacity {
 public:
  Capacity(const Context& context, PlacementCheck::OnChange on_queue_change);

  void show_usage(const plan::ShowUsage& action);
  void check_placement(const std::string& ns, const std::string& environment) { placements_.check(ns, environment); }

  Catalog queues;
  Catalog environments;
  Catalog policies;

 private:
  [[nodiscard]] Catalog::Choice choose_environment(const std::string& ns, const std::string& name) const;
  void observe_queue(const std::string& ns, const std::string& name);
  /// The spec of the policy that the queue names, or null.
  [[nodiscard]] const Json& policy_of(const std::string& ns, const Json& queue_spec) const;
  void observe_policy(const std::string& ns, const std::string& name);
  void observe_environment(const std::string& ns, const std::string& name);
  /// What the queue's status says is wrong with it.
  [[nodiscard]] std::optional<Unusable> problem_of_queue(const Catalog::Entry& queue) const;
  void write(const plan::ShowUsage& action, const Catalog::Entry& entry, Json status,
             const std::vector<std::string>& ignored);

  const Context& context_;
  PlacementCheck placements_;
};

}  // namespace batchjob::control
