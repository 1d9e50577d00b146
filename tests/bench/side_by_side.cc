// The works that every subject can do.
#include <random>

#include "bench/probes.h"
#include "bench/works.h"

namespace batchjob::bench {
namespace {

/// As shipped, the Job controller's rate limit sets a steady pace, at which a wide array would take it 17 minutes.
int share_of(const Stage& stage, int size) {
  return stage.subject == Subject::Shipped && environment_variable("FULL").empty() ? size / 25 : size;
}

/// From each child's exit to the creation of the pod `offset` places on in `later`, in milliseconds.
std::vector<double> gaps(const std::vector<ChildTimes>& earlier, const std::vector<ChildTimes>& later, size_t offset) {
  std::vector<double> found;
  for (size_t i = 0; i + offset < later.size() && later[i + offset].created > 0; ++i) {
    found.push_back((later[i + offset].created - earlier[i].exited) * 1000);
  }
  return found;
}

std::vector<double> gaps_in_chain(Stage& stage) {
  const std::vector<ChildTimes> chain = stage.times_of("chain");
  return gaps(chain, chain, 1);
}

void run(Stage& stage, const std::vector<Array>& arrays) {
  stage.submit(arrays);
  if (!stage.await(arrays)) throw std::runtime_error("the work did not end");
}

/// Children a second, from the first request until every job shows Complete.
double throughput(Stage& stage, const std::vector<Array>& arrays) {
  const size_t children = arrays.size() * arrays.front().size;
  run(stage, arrays);
  return static_cast<double>(children) / (stage.last_completion - stage.submitted);
}

}  // namespace

Figures handoff(Stage& stage) {
  constexpr int kSteps = 100;
  const bool peer = stage.subject == Subject::Shipped || stage.subject == Subject::Lifted;
  stage.run_times([](const test::PodLife& pod) { return pod.job == "first" ? 2s + (pod.index * 50ms) : 20ms; });
  run(stage, {{"chain", peer ? 10 : kSteps, Array::After::OwnChildBefore}});
  Figures figures = {{"sequential_ms", quantile(gaps_in_chain(stage), 0.5)}};
  if (peer) return figures;

  std::this_thread::sleep_for(2s);
  run(stage, {{"first", kSteps}, {"second", kSteps, Array::After::SameChildOf, "first"}});
  figures["n_to_n_ms"] = quantile(gaps(stage.times_of("first"), stage.times_of("second"), 0), 0.5);

  stage.run_times([](const test::PodLife& pod) { return pod.job == "step-0" ? 4s : 50ms; });
  std::vector<Array> steps = {{"step-0"}};
  for (int i = 1; i < kSteps; ++i) {
    steps.push_back({fmt::format("step-{}", i), 1, Array::After::AllOf, steps.back().name});
  }
  run(stage, steps);
  std::vector<ChildTimes> chain;
  chain.reserve(steps.size());
  for (const Array& step : steps) chain.push_back(stage.times_of(step.name).front());
  figures["job_to_job_ms"] = quantile(gaps(chain, chain, 1), 0.5);
  return figures;
}

Figures handoff_under_load(Stage& stage) {
  stage.run_times([](const test::PodLife& pod) { return pod.job == "chain" ? 20ms : 0ms; });
  stage.submit({{"chain", 10'000, Array::After::OwnChildBefore}});
  const double rate = throughput(stage, {{"wide", 10'000}});
  const std::vector<double> handoffs = gaps_in_chain(stage);
  return {{"median_ms", quantile(handoffs, 0.5)}, {"p99_ms", quantile(handoffs, 0.99)}, {"per_second", rate}};
}

Figures container_chain(Stage& stage) {
  run(stage, {{"chain", 9, Array::After::OwnChildBefore}});
  const std::vector<ChildTimes> chain = stage.times_of("chain");
  // The first step also warms the node up.
  return {{"step_s", (chain.back().created - chain[1].created) / static_cast<double>(chain.size() - 2)}};
}

Figures wide_array(Stage& stage, int size) {
  const bool ours = stage.subject == Subject::Ours;
  const pid_t pid = ours ? stage.running_operator->pid() : stage.cluster.pid_of("controller-manager");
  // The controller manager holds much else, so only its growth counts against it.
  const double before = ours ? 0 : mebibytes(pid, "VmRSS");
  Figures figures = {{"per_second", throughput(stage, {{"wide", share_of(stage, size)}})}};
  if (ours) {
    figures["release_lag_s"] = stage.await_releases();
    figures["writes_per_child"] = writes_of(*stage.running_operator) / size;
    figures["cpu_ms_per_child"] = cpu_seconds(pid) * 1000 / size;
  }
  if (ours || stage.subject == Subject::Lifted) figures["peak_mib"] = mebibytes(pid, "VmHWM") - before;
  return figures;
}

Figures large_template(Stage& stage) {
  stage.variables = 200;
  return {{"per_second", throughput(stage, {{"wide", 1000}})}};
}

Figures many_jobs(Stage& stage) {
  std::vector<Array> jobs(share_of(stage, 2000));
  for (int i = 0; Array & job : jobs) job.name = fmt::format("job-{}", i++);
  Figures figures = {{"per_second", throughput(stage, jobs)}};
  if (stage.subject == Subject::Ours) {
    const auto count = static_cast<double>(jobs.size());
    stage.await_releases();
    figures["writes_per_job"] = writes_of(*stage.running_operator) / count;
    figures["cpu_ms_per_job"] = cpu_seconds(stage.running_operator->pid()) * 1000 / count;
  }
  return figures;
}

Figures pipeline(Stage& stage) {
  constexpr int kWidth = 1000;
  const std::vector<Array> stages = {
      {"a", kWidth}, {"b", kWidth, Array::After::SameChildOf, "a"}, {"c", kWidth, Array::After::SameChildOf, "b"}};
  std::mt19937 random(kWidth);
  std::lognormal_distribution<double> seconds(0, 1.1);
  std::map<std::string, std::vector<Duration>> times;
  std::vector<Duration> paths(kWidth);
  for (const Array& array : stages) {
    for (Duration& path : paths) path += times[array.name].emplace_back(std::lround(seconds(random) * 1000));
  }
  stage.placed = true;
  stage.run_times([times](const test::PodLife& pod) { return times.at(pod.job).at(pod.index); });
  run(stage, stages);
  const double took = stage.last_completion - stage.submitted;
  return {{"total_s", took}, {"times_critical_path", took * 1s / std::ranges::max(paths)}};
}

}  // namespace batchjob::bench
