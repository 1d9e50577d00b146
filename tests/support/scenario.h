#pragma once

#include <fmt/format.h>

#include "kube/watcher.h"
#include "support/cluster.h"
#include "support/stand_in_nodes.h"

namespace batchjob::test {

/// A test with a namespace and an operator of its own. At its end the checker goes over every pod that it saw.
class Scenario : public ::testing::Test {
 protected:
  explicit Scenario(Cluster::Nodes nodes = Cluster::Nodes::StandIn) : nodes_(nodes) {}

  void SetUp() override;
  void TearDown() override;
  /// By default one that all tests of this program share.
  virtual Cluster& cluster();

  void start_operator(std::vector<std::string> flags = {});
  void script(const Script& script);

  CommandResult try_kubectl(std::vector<std::string> arguments);
  std::string kubectl(std::vector<std::string> arguments);
  CommandResult try_plugin(std::vector<std::string> arguments);
  std::string plugin(std::vector<std::string> arguments);
  CommandResult try_apply(const std::string& kind, const std::string& name, const Json& spec);
  /// `spec` is the inside of a YAML flow map.
  void apply(const std::string& kind, const std::string& name, const std::string& spec);
  /// Adds a container, unless the spec says what to run.
  void submit(const std::string& name, const std::string& spec = "");
  void edit(const std::string& name, const std::string& spec, const std::string& kind = "batchjob");

  /// All of them. It returns when they are gone.
  void delete_pods();

  /// Merges into a pod's status, as its kubelet would.
  void report(const std::string& pod, const Json& status);

  /// Null if there is none. No name gives the list's items.
  Json get(const std::string& plural, const std::string& name = "");
  Json status(const std::string& job) { return at(get("batchjobs", job), "status"); }
  /// Waits until the status has these fields, given as the inside of a YAML flow map, and returns it. Throws if not.
  Json await(const std::string& job, const std::string& fields, const std::string& plural = "batchjobs");
  Json await_end(const std::string& job, const std::string& condition, Duration limit = 120s);
  void await_reason(const std::string& job, const std::string& part);
  /// The reasons and messages of the object's events, once one has this reason.
  std::string await_event(const std::string& name, const std::string& reason);

  /// The name of the job's latest pod, once a child of the job is in this phase.
  std::string await_pod(const std::string& job, const std::string& phase = "RUNNING");
  /// Returns once the operator has acted on all that pods showed before the call.
  void await_operator();

  /// Up to date with the API server.
  PodHistory history();

  std::string ns;
  bool watch_may_break = false;
  std::unique_ptr<Operator> running_operator;

 private:
  struct Watch;

  Json await_that(const std::string& plural, const std::string& name, const std::string& what,
                  const std::function<bool(const Json&)>& holds, Duration limit = 90s);

  Cluster::Nodes nodes_;
  std::shared_ptr<Watch> watch_;
};

/// For a test that does something to the whole cluster.
class OnOwnCluster : public Scenario {
 protected:
  OnOwnCluster() { own_.install_chart(); }
  Cluster& cluster() override { return own_; }

 private:
  Cluster own_{Cluster::Nodes::StandIn};
};

inline Fate succeed(const PodLife& /*pod*/) { return {}; }
inline Fate hold(const PodLife& /*pod*/) { return {.held = true}; }

}  // namespace batchjob::test
