#pragma once

#include <list>

#include "simulator/api_server.h"

namespace batchjob::sim {

/// How often each fault strikes, in percent. A seed turns on some and not others.
struct Faults {
  int lost_request = 0;
  int lost_reply = 0;
  int repeated_request = 0;
  int refusal = 0;  ///< 429 or 503
  int late_watch = 0;
  int broken_watch = 0;
  int expired_watch = 0;
  int crash_at_write = 0;
  int conflict = 0;         ///< Somebody edits an object just before a write to it.
  int hanging_webhook = 0;  ///< A pod's create is answered after 10 s, with an error.
  int late_pack = 0;        ///< A pack's create gets no answer, and lands seconds later, perhaps after a crash.

  // Admission. The first three, where set, strike every time.
  int default_request = 0;  ///< A container that requests no CPU gets this many.
  int default_limit = 0;    ///< A container with no CPU limit gets this one, which may be too low.
  int pod_quota = 0;
  int erased_annotations = 0;
  int erased_labels = 0;
  int denied_update = 0;  ///< Of a pod.
  int denied_status = 0;
  int denied_page = 0;
  int suspended_job = 0;

  // Nodes, and whoever edits pods. None of these may change how a child ends.
  int collection = 0;
  int rejection = 0;
  int failed_pull = 0;  ///< The next one is sound, and takes longer than the start timeout.
  int restart_by_rule = 0;
  int edited_metadata = 0;
  int foreign_event = 0;  ///< Of an eviction, in another namespace.

  // These cost an attempt.
  int eviction = 0;
  int kubelet_eviction = 0;  ///< Only an event tells of it.
  int node_loss = 0;
  int node_shutdown = 0;
  int reboot = 0;
  int unattachable_volume = 0;
  int killed_runner = 0;
  int damaged_report = 0;

  size_t struck = 0;

  /// Picks a mix. Disruptions are the faults that cost an attempt.
  void choose(Universe& universe, bool with_disruptions);

  bool strikes(Universe& universe, int percent) {
    const bool now = universe.chance(percent);
    struck += now ? 1 : 0;
    return now;
  }
};

/// The operator's way to the simulated server. A request that has left still lands if its sender dies.
class Network final : public kube::Transport {
 public:
  Network(Universe& universe, ApiServer& server, Faults& faults, kube::Loop::Task crash);

  [[nodiscard]] kube::Handle send(kube::Request request, OnResponse on_response, OnLine on_line) override;

 private:
  struct Call {
    kube::Request request;
    OnResponse on_response;
    OnLine on_line;
    size_t position = 0;
    bool pumping = false;
  };

  void arrive(const kube::Request& request, const std::weak_ptr<Call>& call);
  void land_late(const kube::Request& create);
  void reply(const std::weak_ptr<Call>& call, const kube::Response& response);
  void pump_soon(const std::shared_ptr<Call>& watch);
  void pump(const std::weak_ptr<Call>& weak);

  Universe& universe_;
  ApiServer& server_;
  Faults& faults_;
  kube::Loop::Task crash_;
  std::list<std::weak_ptr<Call>> watches_;
};

}  // namespace batchjob::sim
