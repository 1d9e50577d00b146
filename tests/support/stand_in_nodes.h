#pragma once

#include <map>

#include "kube/client.h"
#include "pack/pack.h"
#include "support/pod_history.h"

namespace batchjob::test {

/// What a stand-in node does with one pod. In a pack, each child has its own exit code and output, and the first has
/// the rest.
struct Fate {
  int exit_code = 0;
  Duration runs_for{};
  bool held = false;            ///< It runs until the script says otherwise.
  bool unschedulable = false;   ///< It gets no node.
  bool stuck_starting = false;  ///< It gets a node, and no container starts.
  bool slow_to_stop = false;    ///< Told to stop, it runs on until the script says otherwise.
  bool rejected = false;        ///< Its kubelet does not admit it.
  bool has_address = false;     ///< A main node needs one. Other pods go without, which spares the API server.
  bool in_one_write = false;    ///< It skips binding and Running, which spares the API server at scale.
  Duration claims_to_take{};    ///< How long before its end it says that it started.
  std::string output{};         ///< Its termination message.
};

using Script = std::function<Fate(const PodLife&)>;

/// Plays scheduler and kubelet for one namespace. Everything here runs on the client's loop.
class StandInNodes {
 public:
  StandInNodes(kube::Client& client, std::string ns) : client_(client), ns_(std::move(ns)) {}

  /// Applies to the pods that are waiting, too.
  void follow(Script script);
  void observe(const Json& pod);

 private:
  struct Pod {
    PodLife facts;
    std::string uid;
    std::optional<Pack> pack{};
    bool bound = false;
    bool running = false;
    bool told_to_stop = false;
    bool busy = false;
    kube::Handle timer{};
  };

  void advance(Pod& pod);
  /// Returns its report.
  [[nodiscard]] std::string run_pack(const Pod& pod) const;
  void finish(Pod& pod, const Fate& fate);
  void write(Pod& pod, kube::Request request, std::function<void(Pod&)> then);
  [[nodiscard]] kube::Request status_patch(const Pod& pod, const Json& status) const;

  kube::Client& client_;
  std::string ns_;
  Script script_ = [](const PodLife&) { return Fate{}; };
  std::map<std::string, Pod> pods_;  // by UID
};

}  // namespace batchjob::test
