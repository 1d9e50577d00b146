#include "bench/works.h"
#include "model/names.h"

namespace batchjob::bench {

Figures many_nodes(Stage& stage) {
  constexpr size_t kNodes = 200;
  stage.script([](const test::PodLife&) { return test::Fate{.stuck_starting = true}; });
  Json job = test::yaml(
      "{apiVersion: batchjob.dev/v1alpha1, kind: BatchJob, metadata: {name: nodes}, spec: {nodeProperties:"
      " {mainNode: 0, nodeRangeProperties: [{targetNodes: ':', container: {image: x}}]}}}");
  job["spec"]["nodeProperties"]["numNodes"] = kNodes;
  stage.store(kube::post(kBatchJobs.path(Stage::kNamespace), job));
  stage.await_quiet();

  // The stand-in asks the script about each pod as soon as it sees it. The main node gets its address at once.
  std::set<std::string> seen;
  std::atomic<double> last_seen = 0;
  const double since = seconds_now();
  stage.script([&](const test::PodLife& pod) {
    if (seen.insert(pod.name).second && seen.size() == kNodes) last_seen = seconds_now();
    return test::Fate{.held = true, .has_address = !pod.is_other_node};
  });
  const bool all_came = test::eventually([&] { return last_seen > 0; });
  stage.script([](const test::PodLife&) { return test::Fate{.held = true}; });
  if (!all_came) throw std::runtime_error("some nodes got no pod");
  return {{"pods_s", last_seen - since}};
}

}  // namespace batchjob::bench
