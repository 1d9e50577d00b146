// The CPU for one status write, from a child's result to the request's text, as the array grows wider.
#include <benchmark/benchmark.h>

#include <random>

#include "support/worst_status.h"

namespace batchjob::bench {
namespace {

/// All but the last 200 children have ended, which is when a status is largest.
void status_write(benchmark::State& state, unsigned failing_in_1000) {
  const JobSpec spec{.size = static_cast<Index>(state.range(0))};
  std::mt19937 random(spec.size);
  Checkpoint checkpoint{.children = ChildRecords(spec.size)};
  const auto end_child = [&](Index index) {
    checkpoint.children.set(index,
                            test::ended_as(random() % 1000 < failing_in_1000 ? Outcome::Failed : Outcome::Succeeded));
  };
  const Index first_open = spec.size - 200;
  for (Index index = 0; index < first_open; ++index) end_child(index);

  size_t bytes = 0;
  for (Index step = 0; state.KeepRunning(); step = (step + 1) % 200) {
    if (step == 0) checkpoint.history = {};
    end_child(first_open + step);
    const Time end = Time(500'000h) + (step * 1s);
    checkpoint.history.newest.add({.id = {first_open + step, 0},
                                   .node = "node-" + std::to_string(random() % 50),
                                   .started = end - (random() % 100 * 1s),
                                   .result = {.exit = {.code = 0, .at = end}}});
    bytes += serialize(status_as_json(spec, checkpoint, show_status(checkpoint, {}))).size();
  }
  state.counters["bytes"] = {static_cast<double>(bytes), benchmark::Counter::kAvgIterations};
}

BENCHMARK_CAPTURE(status_write, all_succeed, 0)
    ->RangeMultiplier(10)
    ->Range(1000, 100'000)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(status_write, few_fail, 1)->RangeMultiplier(10)->Range(1000, 100'000)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(status_write, scattered, 300)
    ->RangeMultiplier(10)
    ->Range(1000, 100'000)
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace batchjob::bench
