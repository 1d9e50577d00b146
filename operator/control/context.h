#pragma once

#include "control/retries.h"
#include "control/write_budget.h"
#include "kube/events.h"
#include "plan/planner.h"

namespace batchjob::control {

/// What the parts of the control loop share. They can ask the planner questions, and change it only by observations.
struct Context {
  kube::Loop& loop;
  kube::Client& client;
  Retries& retries;
  WriteBudget& budget;
  const plan::Planner& planner;
  /// Tells the planner, and asks for a step soon.
  std::function<void(plan::Observation)> observe;
  std::function<void(const Resource&, const kube::ObjectRef&, const kube::Event&)> record_event;
};

}  // namespace batchjob::control
