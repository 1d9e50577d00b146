#pragma once

#include <set>

#include "kube/api.h"
#include "simulator/network.h"
#include "simulator/runner.h"

namespace batchjob::sim {

/// The operator's --start-timeout.
inline constexpr Duration kStartTimeout = 10s;

/// The rest of Kubernetes: scheduler, kubelets, and the collectors of pods and of what has lost its owner.
class Kubelets {
 public:
  Kubelets(Universe& universe, ApiServer& server, Faults& faults, const Workload& workload);

  [[nodiscard]] bool have_run_packs() const { return !runners_.empty(); }

  /// From now on every attempt succeeds.
  bool mended = false;
  /// How many pods the cluster has room for.
  size_t slots = SIZE_MAX;
  Runner::Observer on_child_in_pack = [](const Json&, const std::vector<ChildRun>&) {};

 private:
  using Step = void (Kubelets::*)(const std::string& name, const Json& pod);

  /// Runs the step unless that pod has gone or ended by then.
  void later(Duration limit, const Json& pod, Step step, Duration least = {});
  void observe(const ApiServer::Change& change);
  void collect_garbage();
  void set_status(const std::string& name, const Json& status) { server_.patch("pods", name, {{"status", status}}); }
  void post_event(const Json& pod, const char* reason, const char* ns = "ns");
  [[nodiscard]] Workload::Flaw flaw_of(const Child& child) const;

  // A pod's life.
  void bind(const std::string& name, const Json& pod);
  void start(const std::string& name, const Json& pod);
  void run_node(const std::string& name, const Json& pod);
  void await_other_nodes(const std::string& name, const Json& pod);
  void run_pack(const std::string& name, const Json& pod);
  void exit(const std::string& name, const Json& pod);
  void end(const std::string& name, const Json& pod);
  /// The termination message of a pack whose container ends so.
  std::string message_of_pack(const Json& pod, const Json& exit);
  /// With no `sandbox_up`, the kubelet is one that does not report it.
  void report_exit(const Json& pod, Json exit, std::optional<bool> sandbox_up);

  // What may go wrong with it.
  void disrupt(const std::string& name, const Json& pod);
  void edit_metadata(const std::string& name, const Json& pod);
  void exit_and_restart(const std::string& name, const Json& pod);
  void run_again(const std::string& name, const Json& pod);
  void evict(const std::string& name, const Json& pod);
  void shut_down(const std::string& name, const Json& pod);
  void end_after_shutdown(const std::string& name, const Json& pod);
  void kill_for_memory(const std::string& name, const Json& pod);
  void reboot(const std::string& name, const Json& pod);
  void lose_node(const Json& pod);
  void evict_from_lost_node(const std::string& name, const Json& pod);
  void collect_with_lost_node(const std::string& name, const Json& pod);

  Universe& universe_;
  ApiServer& server_;
  Faults& faults_;
  const Workload& workload_;
  // By UID.
  std::set<std::string> on_lost_nodes_;
  std::set<std::string> awaiting_volumes_;
  std::map<std::string, Runner> runners_;
  std::map<std::string, int> nodes_connected_;  // by the address of their main node
  int events_ = 0;
};

}  // namespace batchjob::sim
