#pragma once

#include "control/placement_check.h"

namespace batchjob::control {

/// Tells the planner of queues and compute environments, and shows their usage in their statuses.
class Capacity {
 public:
  Capacity(const Context& context, PlacementCheck::OnChange on_queue_change);

  void show_usage(const plan::ShowUsage& action);
  void check_placement(const std::string& ns, const std::string& environment) { placements_.check(ns, environment); }

  Catalog queues;
  Catalog environments;

 private:
  [[nodiscard]] Catalog::Choice choose_environment(const std::string& ns, const std::string& name) const;
  void observe_queue(const std::string& ns, const std::string& name);
  void observe_environment(const std::string& ns, const std::string& name);
  /// What the queue's status says is wrong with it.
  [[nodiscard]] std::optional<Unusable> problem_of_queue(const Catalog::Entry& queue) const;
  void write(const plan::ShowUsage& action, const Catalog::Entry& entry, Json status,
             const std::vector<std::string>& ignored);

  const Context& context_;
  PlacementCheck placements_;
};

}  // namespace batchjob::control
