#include "app/metrics.h"

#include <prometheus/gauge.h>
#include <prometheus/text_serializer.h>

namespace batchjob::app {
namespace {

using Buckets = prometheus::Histogram::BucketBoundaries;

const Buckets kQuick = {0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30};
const Buckets kSlow = {1, 5, 15, 60, 300, 900, 3600, 4 * 3600, 24 * 3600};

prometheus::Histogram& histogram(prometheus::Registry& registry, const char* name, const char* help,
                                 const Buckets& buckets) {
  return prometheus::BuildHistogram().Name(name).Help(help).Register(registry).Add({}, buckets);
}

prometheus::Family<prometheus::Counter>& counter(prometheus::Registry& registry, const char* name, const char* help) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
}

prometheus::Family<prometheus::Gauge>& gauge(prometheus::Registry& registry, const char* name, const char* help) {
  return prometheus::BuildGauge().Name(name).Help(help).Register(registry);
}

void observe(prometheus::Histogram& times, Duration time) {
  times.Observe(std::chrono::duration<double>(std::max(time, Duration())).count());
}

}  // namespace

Metrics::Metrics()
    : requests_(counter(registry_, "batchjob_api_requests_total",
                        "Requests to the API server, watches apart. Code 0 means that no reply came.")),
      request_time_(histogram(registry_, "batchjob_api_request_duration_seconds",
                              "From sending a request to the API server until its reply.", kQuick)),
      pods_(counter(registry_, "batchjob_pods_created_total", "Pods created.").Add({})),
      wait_time_(histogram(registry_, "batchjob_child_wait_seconds",
                           "From a job's submission or rerun until the pod of a child's first attempt.", kSlow)),
      handoff_time_(histogram(registry_, "batchjob_handoff_seconds",
                              "From seeing a result until the first pod that was waiting for it.", kQuick)) {}

void Metrics::request_ended(const kube::Request& request, const kube::Response& response, Duration took) {
  requests_.Add({{"method", request.method}, {"code", std::to_string(response.status)}}).Increment();
  observe(request_time_, took);
}

void Metrics::pod_created(const Launch& launch, Time now) {
  pods_.Increment();
  for (auto first = launch.first_attempts(); first > 0; --first) observe(wait_time_, now - launch.job_opened);
  if (launch.unblocked) observe(handoff_time_, now - *launch.unblocked);
}

std::string Metrics::render(const std::list<control::Controller>& controllers) const {
  // Counted afresh, so that a queue's series end with its last job.
  prometheus::Registry present;
  gauge(present, "batchjob_leader", "1 in the replica that works, and 0 in a standby.")
      .Add({})
      .Set(controllers.empty() ? 0 : 1);
  auto& children = gauge(present, "batchjob_children", "Children of the jobs that exist.");
  auto& unreadable = gauge(present, "batchjob_unreadable_jobs", "Jobs that are stopped by a damaged status.").Add({});
  auto& failing =
      gauge(present, "batchjob_watch_failing", "1 while a namespace's objects cannot be listed or watched.");
  auto& vcpu_seconds = counter(present, "batchjob_vcpu_seconds_total", "vCPU time of the attempts that have ended.");
  auto& ended_jobs = counter(present, "batchjob_jobs_ended_total", "Jobs that have ended; a rerun ends again.");
  for (const control::Controller& controller : controllers) {
    failing.Add({{"namespace", controller.ns()}}).Set(controller.failure().empty() ? 0 : 1);
    const plan::Census census = controller.census();
    unreadable.Increment(static_cast<double>(census.unreadable));
    for (const auto& [queue, totals] : census.totals) {
      prometheus::Labels labels = {{"namespace", queue.first}, {"queue", queue.second}};
      vcpu_seconds.Add(labels).Increment(totals.cost.vcpu_seconds());
      for (const auto& [phase, jobs] :
           {std::pair(Phase::Succeeded, totals.succeeded_jobs), {Phase::Failed, totals.failed_jobs}}) {
        labels["state"] = name_of(phase);
        ended_jobs.Add(labels).Increment(static_cast<double>(jobs));
      }
    }
    for (const auto& [queue, summary] : census.children) {
      for (size_t i = 0; i < summary.size(); ++i) {
        children.Add({{"namespace", queue.first}, {"queue", queue.second}, {"state", std::string(kPhaseNames.at(i))}})
            .Set(static_cast<double>(summary.at(i)));
      }
    }
  }
  const prometheus::TextSerializer serializer;
  return serializer.Serialize(present.Collect()) + serializer.Serialize(registry_.Collect());
}

}  // namespace batchjob::app
