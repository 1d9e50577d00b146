// Short children, many to a pod.
#include <thread>

#include "bench/probes.h"
#include "bench/works.h"

namespace batchjob::bench {
namespace {

constexpr int kShortChildren = 20'000;
constexpr int kChildrenPerPod = 1000;

Array packed(Array array) {
  array.children_per_pod = kChildrenPerPod;
  return array;
}

/// From the first request until every job shows Complete.
double seconds_for(Stage& stage, const std::vector<Array>& arrays) {
  stage.submit(arrays);
  if (!stage.await(arrays)) throw std::runtime_error("the work did not end");
  const double took = stage.last_completion - stage.submitted;
  std::this_thread::sleep_for(5s);  // for the node to take the last pods down
  return took;
}

/// A node's first pod also unpacks its images.
void warm_up(Stage& stage) {
  if (stage.subject == Subject::Ours) stage.cluster.load_operator_image();
  seconds_for(stage, {packed({"first", 2})});
}

}  // namespace

Figures short_children(Stage& stage) {
  warm_up(stage);
  // The Job controller's pace is steady, and all 20,000 would take it over an hour. It did best at this
  // parallelism, of 10, 20, 30, 50 and 100.
  const Array array = stage.subject == Subject::Ours ? packed({"wide", kShortChildren})
                                                     : Array{.name = "wide", .size = 400, .parallelism = 30};
  return {{"per_second", array.size / seconds_for(stage, {array})}};
}

Figures short_children_by(const std::string& program) {
  // It is the very program that the children run in containers.
  const std::string one_a_core = program == "parallel" ? "parallel --will-cite -N0" : "xargs -P \"$(nproc)\" -I _";
  const double began = seconds_now();
  test::output_of({.arguments = {"sh", "-ec", fmt::format("seq {} | {} /bin/busybox true", kShortChildren, one_a_core)},
                   .timeout = 10min});
  return {{"per_second", kShortChildren / (seconds_now() - began)}};
}

Figures short_sequence(Stage& stage) {
  if (stage.subject != Subject::Ours) return {{"step_ms", container_chain(stage).at("step_s") * 1000}};
  warm_up(stage);
  const Array chain = packed({"chain", 1000, Array::After::OwnChildBefore});
  return {{"step_ms", seconds_for(stage, {chain}) * 1000 / chain.size}};
}

Figures pipeline_of_packs(Stage& stage) {
  warm_up(stage);
  constexpr int kWidth = 10'000;
  const double one = seconds_for(stage, {packed({"one", 3 * kWidth})});
  const double three = seconds_for(stage, {packed({"a", kWidth}), packed({"b", kWidth, Array::After::SameChildOf, "a"}),
                                           packed({"c", kWidth, Array::After::SameChildOf, "b"})});
  return {{"one_s", one}, {"three_s", three}, {"ratio", three / one}};
}

Figures sleeping_packs(Stage& stage) {
  warm_up(stage);
  const auto over_ideal = [&](const std::string& name, int size, double seconds, int pods) {
    const Array array{.name = name, .size = size, .parallelism = pods, .command = {"sleep", fmt::to_string(seconds)}};
    return seconds_for(stage, {packed(array)}) / (size * seconds / pods);
  };
  // The second takes several packs a pod, and the third has each pack give children back.
  return {{"even", over_ideal("even", 2000, 0.2, 8)},
          {"many", over_ideal("many", 7300, 0.02, 3)},
          {"long", over_ideal("long", 455, 1.3, 5)}};
}

Figures widest_packed(Stage& stage) {
  const Array array = packed({"wide", 100'000});
  const double took = seconds_for(stage, {array});
  stage.await_quiet();
  const pid_t pid = stage.running_operator->pid();
  return {{"total_s", took},
          {"writes_per_child", writes_of(*stage.running_operator) / array.size},
          {"cpu_us_per_child", cpu_seconds(pid) * 1e6 / array.size},
          {"peak_mib", mebibytes(pid, "VmHWM")}};
}

}  // namespace batchjob::bench
