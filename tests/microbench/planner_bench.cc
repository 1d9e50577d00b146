// The planner alone: what one child costs it, from its launch to its release, as the work around it grows.
#include <benchmark/benchmark.h>

#include <deque>
#include <functional>
#include <random>

#include "base/variant.h"
#include "plan/planner.h"

namespace batchjob::bench {
namespace {

using Type = Dependency::Type;

enum class Order : uint8_t { AsLaunched, Reverse, Random };

/// Plays the control loop, with a fair-share queue, and a status write that lands after every result.
class Driver {
 public:
  Driver() {
    observe(plan::EnvironmentChanged{"ns", "env", EnvironmentSpec{.limit = 500'000}});
    observe(plan::QueueChanged{"ns", "queue", QueueSpec{.environments = {"env"}, .fair_share = FairSharePolicy{}}});
  }

  void submit(int number, int64_t size, std::vector<Dependency> dependencies = {}) {
    const JobSpec spec{.is_array = true,
                       .size = static_cast<Index>(size),
                       .dependencies = std::move(dependencies),
                       .queue = "queue",
                       .share = std::to_string(number % 10)};
    observe(plan::BatchJobLoaded{{"ns", std::to_string(number), std::to_string(number)}, now_.time, {.spec = spec}});
    children += size;
  }

  void run(Order order = Order::AsLaunched, bool half_fail = false) {
    carry_out_all();
    while (!running_.empty()) {
      if (order == Order::Reverse) std::swap(running_.front(), running_.back());
      if (order == Order::Random) std::swap(running_.front(), running_[random_() % running_.size()]);
      const auto [launch, uid] = std::move(running_.front());
      running_.pop_front();
      const Exit exit{.code = half_fail ? static_cast<int>(random_() % 2) : 0};
      observe(plan::PodSeen{launch.job,
                            launch.pod,
                            {.uid = uid, .claim = launch.claim, .terminal = true, .any_started = true, .exit = exit}});
      now_.time += 1ms;
      const uint64_t writes_before = writes_;
      carry_out_all();
      if (writes_ > writes_before) continue;
      now_.uptime += 1s;  // a result that nothing waits for is written by then
      carry_out_all();
    }
    for (const auto& [queue, summary] : planner_.census().children) {
      if (std::cmp_not_equal(summary[5] + summary[6], children)) throw std::runtime_error("some children never ended");
    }
  }

  int64_t children = 0;

 private:
  void observe(plan::Observation&& observation) { planner_.observe(std::move(observation), now_); }

  void carry_out_all() {
    while (const std::optional<plan::Action> action = planner_.next_action(now_, traffic_)) {
      match(
          *action,
          [this](const plan::StoreStatus& store) {
            ++writes_;
            const JobId job = store.job;
            observe(plan::StatusStored{job});
            observe(plan::RequestEnded{job, plan::StoreStatus::request()});
          },
          [this](const plan::StorePage& page) {
            observe(plan::PageStored{page.job, page.number, page.attempts.size()});
            observe(plan::RequestEnded{page.job, plan::StorePage::request()});
          },
          [this](const plan::CreateJob& create) { observe(plan::JobSeen{create.job, create.run, {.uid = "job"}}); },
          [this](const plan::TryPod& pod) { observe(plan::PodAdmitted{pod.launch, pod.launch.claim.millicpus}); },
          [this](const plan::CreatePod& pod) {
            observe(plan::PodCreated{pod.launch, running_.emplace_back(pod.launch, std::to_string(++pods_)).second});
          },
          [this](const plan::ReleasePod& release) { observe(plan::PodGone{release.pod.uid}); },
          [](const auto& /*other*/) {});
    }
  }

  plan::Planner planner_{{.max_pending_pods = 1000}};
  plan::Clocks now_{Time(500'000h), 1h};
  plan::Traffic traffic_{.quiet_from = Duration::max()};
  std::deque<std::pair<Launch, std::string>> running_;
  std::mt19937 random_{1};
  uint64_t pods_ = 0;
  uint64_t writes_ = 0;
};

void measure(benchmark::State& state, const std::function<void(Driver&, int64_t)>& work) {
  int64_t children = 0;
  while (state.KeepRunning()) {
    Driver driver;
    work(driver, state.range(0));
    children += driver.children;
  }
  state.counters["per_child"] = {static_cast<double>(children),
                                 benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
}

auto paired(Order order, bool half_fail) {
  return [=](Driver& driver, int64_t size) {
    driver.submit(0, size);
    driver.submit(1, size, {{Type::NToN, "0"}});
    driver.run(order, half_fail);
  };
}

void sequential(Driver& driver, int64_t size) {
  driver.submit(0, size, {{Type::Sequential}});
  driver.run();
}

void hundred_dependencies(Driver& driver, int64_t size) {
  std::vector<Dependency> all;
  for (int job = 0; job < 100; ++job) {
    driver.submit(job, 1);
    all.push_back({Type::Standard, std::to_string(job)});
  }
  driver.submit(100, size, all);
  driver.run();
}

void separate_jobs(Driver& driver, int64_t jobs) {
  for (int job = 0; job < jobs; ++job) driver.submit(job, 10);
  driver.run(Order::Random);
}

void deep_chain(Driver& driver, int64_t jobs) {
  driver.submit(0, 1);
  for (int job = 1; job < jobs; ++job) driver.submit(job, 1, {{Type::Standard, std::to_string(job - 1)}});
  driver.run();
}

void fan_out(Driver& driver, int64_t jobs) {
  driver.submit(0, jobs);
  for (int job = 1; job <= jobs; ++job) driver.submit(job, 1, {{Type::Standard, "0"}});
  driver.run();
}

void children(benchmark::internal::Benchmark* sizes) { sizes->Range(1000, 100'000); }
void jobs(benchmark::internal::Benchmark* sizes) { sizes->Range(10, 10'000); }

#define SHAPE(name, work, sizes) \
  BENCHMARK_CAPTURE(measure, name, work)->RangeMultiplier(10)->Apply(sizes)->Unit(benchmark::kMillisecond)

SHAPE(n_to_n, paired(Order::AsLaunched, false), children);
SHAPE(n_to_n_reverse, paired(Order::Reverse, false), children);
SHAPE(n_to_n_random, paired(Order::Random, false), children);
SHAPE(n_to_n_half_failing, paired(Order::Random, true), children);
SHAPE(sequential, sequential, children);
SHAPE(hundred_dependencies, hundred_dependencies, children);
SHAPE(separate_jobs, separate_jobs, jobs);
SHAPE(deep_chain, deep_chain, jobs);
SHAPE(fan_out, fan_out, jobs);

}  // namespace
}  // namespace batchjob::bench

BENCHMARK_MAIN();
