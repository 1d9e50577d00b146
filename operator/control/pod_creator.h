#pragma once

#include "control/capacity.h"
#include "control/pod_intake.h"
#include "control/requests.h"

namespace batchjob::control {

/// Creates pods, and tells the planner what became of each. Every launch gets an answer, even if its job is gone, since
/// it holds vCPUs until then.
class PodCreator {
 public:
  using OnCreated = std::function<void(const Launch&)>;

  PodCreator(const Context& context, Records& records, Requests& requests, PodIntake& pods, Capacity& capacity,
             std::string runner_image, OnCreated on_created)
      : context_(context),
        records_(records),
        requests_(requests),
        pods_(pods),
        capacity_(capacity),
        runner_image_(std::move(runner_image)),
        on_created_(std::move(on_created)) {}

  void dry_run(const Launch& launch);
  void create(const Launch& launch);

 private:
  /// Nothing if no pod can be made, which the planner has then been told.
  std::optional<kube::Request> request_for(const Launch& launch);
  void failed(const Launch& launch, const kube::Response& response);
  /// Returns whether that changed the template, so that another try may succeed.
  bool add_demanded_limits(const Launch& launch, const kube::Response& response);
  void read_back(const plan::PodNotCreated& if_absent, Backoff backoff = {200ms, 10s});
  void accept(const Launch& launch, const Json& pod);

  const Context& context_;
  Records& records_;
  Requests& requests_;
  PodIntake& pods_;
  Capacity& capacity_;
  std::string runner_image_;
  OnCreated on_created_;
  std::map<std::string, kube::Handle> rereads_;  // by the pod's path
};

}  // namespace batchjob::control
