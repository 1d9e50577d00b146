// The works that only our programs can do.
#include <csignal>

#include "bench/probes.h"
#include "bench/works.h"
#include "kube/lease.h"

namespace batchjob::bench {
namespace {

/// Seconds from `since` until a job that was submitted before then has its pod.
double until_first_pod(Stage& stage, const Array& job, double since) {
  stage.await({job});
  return stage.times_of(job.name).front().created - since;
}

double time_takeover(Stage& stage, int signal) {
  auto standby = std::make_unique<test::Operator>(stage.cluster, std::vector<std::string>());
  standby->await_log("Waiting for the lease");
  std::this_thread::sleep_for(2s);
  const double since = seconds_now();
  std::exchange(stage.running_operator, std::move(standby))->end(signal);
  const Array job{fmt::format("after-{}", signal)};
  stage.submit({job});
  return until_first_pod(stage, job, since);
}

Figures restart(Stage& stage) {
  std::vector<double> times;
  for (int i = 0; i < 5; ++i) {
    stage.running_operator->end(SIGTERM);
    const Array job{fmt::format("after-restart-{}", i)};
    stage.submit({job});
    std::this_thread::sleep_for(1s);
    const double since = seconds_now();
    stage.start_operator();
    times.push_back(until_first_pod(stage, job, since));
  }
  return {{"restart_s", quantile(times, 0.5)}, {"resident_mib", mebibytes(stage.running_operator->pid(), "VmHWM")}};
}

Figures idle(Stage& stage) {
  constexpr Duration kIdleFor = 20s;
  const auto lease_version = [&] {
    return kube::version_of(
        parse_json(stage.cluster.send(kube::get(kube::kLeases.path("batchjob-system", "batchjob-operator"))).body));
  };
  std::this_thread::sleep_for(5s);
  const pid_t pid = stage.running_operator->pid();
  // Between two renewals, so that the count of writes and the count of renewals agree.
  const auto next_renewal = [&] {
    const kube::ResourceVersion before = lease_version();
    test::eventually([&] { return lease_version() != before; });
  };
  next_renewal();
  const double writes = writes_of(*stage.running_operator);
  const double cpu = cpu_seconds(pid);
  const double since = seconds_now();
  const int renewals = kIdleFor / kube::Lease::kRenewEvery;
  for (int i = 0; i < renewals; ++i) next_renewal();
  return {{"idle_cpu_percent", (cpu_seconds(pid) - cpu) * 100 / (seconds_now() - since)},
          {"idle_writes", writes_of(*stage.running_operator) - writes - renewals}};
}

}  // namespace

Figures takeover(Stage& stage) {
  return {{"after_stop_s", time_takeover(stage, SIGTERM)}, {"after_kill_s", time_takeover(stage, SIGKILL)}};
}

Figures long_history(Stage& stage) {
  std::vector<Array> jobs(5000, {.name = "", .size = 2});
  for (size_t i = 0; i < jobs.size(); ++i) {
    jobs[i].name = fmt::format("job-{}", i);
    if (i % 5 > 0) jobs[i] = {jobs[i].name, 2, Array::After::SameChildOf, jobs[i - 1].name};
  }
  stage.submit(jobs);
  stage.await(jobs);
  stage.await_releases();
  stage.await_quiet();
  Figures figures = restart(stage);
  figures.merge(idle(stage));
  figures.merge(clients(stage));
  return figures;
}

}  // namespace batchjob::bench
