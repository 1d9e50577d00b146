#pragma once

#include "control/record.h"
#include "model/catalog.h"

namespace batchjob::control {

/// Tells the planner of queues and compute environments, and shows their usage in their status.
class Capacity {
 public:
  explicit Capacity(const Context& context);

  /// Usage in this namespace may have changed.
  void note_activity(const std::string& ns);

  Catalog queues;
  Catalog environments;

 private:
  void publish(const std::string& ns);
  void write(const Resource& resource, const Json& object, Json status, const std::vector<std::string>& ignored);

  const Context& context_;
  std::set<std::string> active_;
  kube::Handle timer_;
};

}  // namespace batchjob::control
