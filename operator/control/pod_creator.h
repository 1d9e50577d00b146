#pragma once

#include "control/capacity.h"
#include "control/pod_intake.h"

namespace batchjob::control {

/// Creates the pod of each launch, and tells the planner what became of it.
class PodCreator {
 public:
  using OnCreated = std::function<void(const Launch&)>;

  PodCreator(const Context& context, Intake& intake, PodIntake& pods, Capacity& capacity, OnCreated on_created)
      : context_(context), intake_(intake), pods_(pods), capacity_(capacity), on_created_(std::move(on_created)) {}

  void create(const Launch& launch);

 private:
  void dry_run(const Launch& launch, kube::Request create);
  void send(const Launch& launch, kube::Request create);
  void failed(const Launch& launch, const kube::Response& response);
  /// Returns whether that changed the template, so that another try may succeed.
  bool add_demanded_limits(const Launch& launch, const kube::Response& response);
  void read_back(const Launch& launch, const std::string& failure, Backoff backoff = {200ms, 10s});
  void accept(const Launch& launch, const Json& pod);
  void conclude(const Launch& launch, const plan::Created& result);

  const Context& context_;
  Intake& intake_;
  PodIntake& pods_;
  Capacity& capacity_;
  OnCreated on_created_;
  std::map<std::string, kube::Handle> rereads_;  // by the pod's path
};

}  // namespace batchjob::control
