#pragma once

#include "control/context.h"
#include "model/catalog.h"

namespace batchjob::control {

/// Tells the planner of consumable resources, and writes their statuses.
class Consumption {
 public:
  explicit Consumption(const Context& context);

  void observe(const Json& resource);
  void forget(const kube::ObjectRef& resource) { resources_.erase(resource.uid); }

  void store(const plan::StoreConsumption& action);

 private:
  void observe_spec(const std::string& ns, const std::string& name);
  void observe_status(const std::string& ns, const std::string& name);
  /// None of the objects that claim the name is used, so each says that.
  void show_rivalry(const Unusable& rivalry, const plan::StoreConsumption& action);

  const Context& context_;
  Catalog resources_;
};

}  // namespace batchjob::control
