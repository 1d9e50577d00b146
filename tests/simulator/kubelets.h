#pragma once

#include <set>

#include "kube/api.h"
#include "simulator/network.h"
#include "simulator/workload.h"

namespace batchjob::sim {

/// Which child a pod is for, by its public labels.
struct Child {
  explicit Child(const Json& pod);

  int job;
  int index;
  int attempt;
};

/// The rest of Kubernetes: scheduler, kubelets, and the collectors of pods and of what has lost its owner.
class Kubelets {
 public:
  Kubelets(Universe& universe, ApiServer& server, Faults& faults, const Workload& workload);

  /// From now on every attempt succeeds.
  bool mended = false;

 private:
  using Step = void (Kubelets::*)(const std::string& name, const Json& pod);

  /// Runs the step unless that pod has gone or ended by then.
  void later(Duration limit, const Json& pod, Step step);
  void observe(const ApiServer::Change& change);
  void collect_garbage();
  void disrupt(const std::string& name, const Json& pod);
  void evict_from_lost_node(const std::string& name, const Json& pod);
  void collect_with_lost_node(const std::string& name, const Json& pod);
  [[nodiscard]] Workload::Flaw flaw_of(const Json& pod) const;
  void bind(const std::string& name, const Json& pod);
  void start(const std::string& name, const Json& pod);
  void exit(const std::string& name, const Json& pod);
  void end(const std::string& name, const Json& pod);

  Universe& universe_;
  ApiServer& server_;
  Faults& faults_;
  const Workload& workload_;
  std::set<std::string> on_lost_nodes_;  // by UID
};

}  // namespace batchjob::sim
