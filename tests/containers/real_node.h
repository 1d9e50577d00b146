#pragma once

#include "support/scenario.h"

namespace batchjob::test {

/// A scenario whose pods run in real containers, under a real scheduler and kubelet.
class RealNode : public Scenario {
 protected:
  RealNode() : Scenario(Cluster::Nodes::Real) {}

  /// The part of a spec that runs `script` in a shell. `more` goes into its containerProperties.
  static std::string shell(const std::string& script, const std::string& more = "") {
    return fmt::format("containerProperties: {{image: 'busybox:stable', command: [sh, -c, {}], {}}}, ",
                       Json(script).dump(), more);
  }

  std::string log_of(const PodLife& pod) { return kubectl({"logs", pod.name}); }
  std::string last_log(const std::string& job) { return log_of(history().of(job).back()); }

  void await_log(const std::string& job, const std::string& part) {
    await(job, "phase: RUNNING");
    ASSERT_TRUE(eventually([&] { return last_log(job).find(part) != std::string::npos; }));
  }
};

}  // namespace batchjob::test
