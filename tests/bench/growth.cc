// Costs that must not grow with objects that have nothing to do with them.
#include <csignal>

#include "bench/probes.h"
#include "bench/works.h"
#include "model/names.h"

namespace batchjob::bench {
namespace {

constexpr int kFew = 300;
constexpr int kMany = 3000;
constexpr int kTimes = 100;

void create(Stage& stage, const Resource& kind, const std::string& ns, const std::string& stem, int count,
            const std::string& spec) {
  stage.create_all(kind, ns, count, [&](int i) {
    return Json{{"metadata", {{"name", fmt::format("{}{}", stem, i)}}},
                {"spec", test::yaml("{" + fmt::format(fmt::runtime(spec), i + 1) + "}")}};
  });
}

/// The operator's CPU seconds for objects that are created one at a time.
double cpu_for(Stage& stage, const Resource& kind, const std::string& ns, const std::string& spec) {
  stage.await_quiet();
  const double before = cpu_seconds(stage.running_operator->pid());
  for (int i = 0; i < kTimes; ++i) {
    create(stage, kind, ns, fmt::format("new-{}-", i), 1, spec);
    std::this_thread::sleep_for(100ms);
  }
  stage.await_quiet();
  return cpu_seconds(stage.running_operator->pid()) - before;
}

std::string new_namespace(Stage& stage, const char* stem, int size) {
  std::string ns = fmt::format("{}-{}", stem, size);
  stage.cluster.send(kube::post("/api/v1/namespaces", {{"metadata", {{"name", ns}}}}));
  return ns;
}

double job_with_bare_name(Stage& stage, int definitions) {
  const std::string ns = new_namespace(stage, "definitions", definitions);
  create(stage, kDefinitions, ns, "d", definitions, "containerProperties: {{image: x}}");
  return cpu_for(stage, kBatchJobs, ns, "jobDefinition: d0, suspend: true");
}

double new_queue(Stage& stage, int others) {
  const std::string ns = new_namespace(stage, "queues", others);
  create(stage, kQueues, ns, "q", others, "");
  create(stage, kBatchJobs, ns, "j", others, "containerProperties: {{image: x}}, jobQueue: absent");
  return cpu_for(stage, kQueues, ns, "");
}

/// For each revision, from a start until the operator has caught up.
double loading_revisions(Stage& stage, int revisions) {
  // The least of several, since starting at all costs more than a thousand revisions do.
  const auto cpu_to_start = [&](const std::string& ns) {
    double least = std::numeric_limits<double>::max();
    for (int start = 0; start < 7; ++start) {
      stage.start_operator({"--namespace=" + ns, "--leader-elect=false"});
      stage.running_operator->await_log("Caught up");
      least = std::min(least, cpu_seconds(stage.running_operator->pid()));
    }
    return least;
  };
  const std::string ns = new_namespace(stage, "revisions", revisions);
  const double empty = cpu_to_start(ns);
  stage.running_operator->end(SIGTERM);
  create(stage, kDefinitions, ns, "d.", revisions,
         "jobDefinitionName: d, revision: {}, containerProperties: {{image: x}}");
  return (cpu_to_start(ns) - empty) / revisions;
}

}  // namespace

Figures cost_growth(Stage& stage) {
  const auto growth = [&](double (*cost)(Stage&, int), int few, int many) {
    const double among_few = cost(stage, few);
    return cost(stage, many) / among_few;
  };
  Figures figures = {{"bare_name", growth(job_with_bare_name, kFew, kMany)}};
  figures["new_queue"] = growth(new_queue, kFew, kMany);
  // More of them, so that they stand out from the cost of starting.
  figures["revisions"] = growth(loading_revisions, 1000, 10'000);
  return figures;
}

}  // namespace batchjob::bench
