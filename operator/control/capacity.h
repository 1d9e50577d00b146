#pragma once

#include "control/placement_check.h"

namespace batchjob::control {

/// Tells the planner of queues and compute environments, and shows their usage in their status.
class Capacity {
 public:
  explicit Capacity(const Context& context);

  /// The status of these may have changed.
  void note_changes(const std::string& ns, const plan::CapacityNames& names);
  void check_placement(const std::string& ns, const std::string& environment) { placements_.check(ns, environment); }

  Catalog queues;
  Catalog environments;

 private:
  /// Why the environment cannot be used, or "".
  [[nodiscard]] std::string environment_problem(const std::string& ns, const std::string& name) const;
  void tell_of_queue(const std::string& ns, const std::string& name);
  void tell_of_environment(const std::string& ns, const std::string& name);
  void publish_queue(const std::string& ns, const std::string& name);
  void publish_environment(const std::string& ns, const std::string& name);
  /// `itself` names the object, which is looked at again afterwards.
  void write(const Resource& resource, const Json& object, Json status, const std::vector<std::string>& ignored,
             const plan::CapacityNames& itself);

  const Context& context_;
  PlacementCheck placements_;
  std::map<std::string, plan::CapacityNames> changed_;  // by namespace
  kube::Handle timer_;
};

}  // namespace batchjob::control
