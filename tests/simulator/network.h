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
  int conflict = 0;  ///< Somebody edits an object just before a write to it.
  int eviction = 0;
  int node_loss = 0;
  int collection = 0;
  size_t struck = 0;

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
