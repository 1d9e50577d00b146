#pragma once

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include "control/controller.h"

namespace batchjob::app {

/// What /metrics shows. No label names a job.
class Metrics {
 public:
  Metrics();

  void request_ended(const kube::Request& request, const kube::Response& response, Duration took);
  void pod_created(const Launch& launch, Time now);

  /// In Prometheus' text format. Only the leader has a controller.
  [[nodiscard]] std::string render(const std::list<control::Controller>& controllers) const;

 private:
  prometheus::Registry registry_;
  prometheus::Family<prometheus::Counter>& requests_;
  prometheus::Histogram& request_time_;
  prometheus::Counter& pods_;
  prometheus::Histogram& wait_time_;
  prometheus::Histogram& handoff_time_;
};

}  // namespace batchjob::app
