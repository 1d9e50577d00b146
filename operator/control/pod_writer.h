#pragma once

#include <deque>

#include "control/record.h"

namespace batchjob::control {

/// Creates, stops and releases pods. A stop or a release is repeated until it lands or the pod is gone.
class PodWriter {
 public:
  using OnCreated = std::function<void(const Launch&, const Json& pod)>;

  PodWriter(const Context& context, OnCreated on_created) : context_(context), on_created_(std::move(on_created)) {}

  void create(const Launch& launch, const Json& pod);
  void stop(const plan::StopPod& stop);

  void queue_release(plan::ReleasePod release);
  /// The uptime at which to send the next release, if any wait. They give way to a rush of other requests.
  [[nodiscard]] std::optional<Duration> release_due() const;
  [[nodiscard]] bool release_overdue() const;
  void send_release(kube::Lane lane);

 private:
  void answered(const Launch& launch, const kube::Response& response);
  void read_back(const Launch& launch, const std::string& failure, Backoff backoff = {200ms, 10s});
  void later(Duration delay, kube::Loop::Task task);
  void conclude(const Launch& launch, const plan::Created& result);
  void accept(const Launch& launch, const Json& pod);
  void note_and_delete(const plan::StopPod& stop);
  /// `conclusive` is offered each reply but success and "gone", and says whether to leave it at that.
  void persist(kube::Lane lane, const kube::Request& request, const kube::Loop::Task& on_success,
               const std::function<bool(const kube::Response&)>& conclusive = {}, Backoff backoff = {200ms, 30s});

  const Context& context_;
  OnCreated on_created_;
  std::deque<std::pair<Duration, plan::ReleasePod>> releases_;  // with the uptime at which each came
  std::list<kube::Handle> retries_;
};

}  // namespace batchjob::control
