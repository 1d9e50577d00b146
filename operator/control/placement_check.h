#pragma once

#include "control/context.h"
#include "model/catalog.h"

namespace batchjob::control {

/// Asks the API server, by a dry run, whether it would take what each compute environment adds to a pod.
class PlacementCheck {
 public:
  using OnChange = std::function<void(const std::string& ns, const std::string& name)>;

  PlacementCheck(const Context& context, const Catalog& environments, OnChange on_change)
      : context_(context), environments_(environments), on_change_(std::move(on_change)) {}

  /// Call it when the environment has changed, or a pod of it was refused. While there is a fault, it is repeated.
  void check(const std::string& ns, const std::string& name);
  /// What the server said against it, or "".
  [[nodiscard]] std::string fault(const std::string& ns, const std::string& name) const;

 private:
  using Name = std::pair<std::string, std::string>;

  struct State {
    std::string fault;
    Json asking;  ///< The placement that a dry run is under way for, or null.
    kube::Handle again;
  };

  void answered(const Name& name, const kube::Response& response);

  const Context& context_;
  const Catalog& environments_;
  OnChange on_change_;
  std::map<Name, State> states_;  // only those with a fault, or being checked
};

}  // namespace batchjob::control
