#pragma once

#include "control/capacity.h"
#include "control/expander.h"
#include "control/intake.h"
#include "control/kubelet_events.h"
#include "control/pod_writer.h"
#include "control/resolver.h"

namespace batchjob::control {

/// The one loop: watches feed the planner, and each step carries out what it decides.
/// Once made, it must last until its loop has stopped.
class Controller {
 public:
  /// No namespaces means all of them.
  Controller(
      kube::Client& client, const std::vector<std::string>& namespaces, plan::Limits limits,
      std::function<void(const Launch&)> on_pod_created = [](const Launch&) {});

  [[nodiscard]] plan::Census census() const { return planner_.census(); }

 private:
  void follow(const Resource& resource, const std::string& ns, const kube::Selector& selector, kube::OnObject changed,
              std::function<void(const kube::ObjectRef&)> gone);
  void follow(const Resource& resource, const std::string& ns, Catalog& catalog);
  void expect(const Resource& resource, const kube::ObjectRef& object, kube::ResourceVersion version);

  void wake();
  void step();
  /// Steps the planner until it is settled, and returns the jobs that it touched.
  std::vector<Record*> plan();
  void fill_request_slots();
  void await_lull(Duration wait);
  bool launch();

  plan::Planner planner_;
  kube::EventRecorder events_;
  Context context_;
  Capacity capacity_{context_};
  Resolver resolver_{context_};
  KubeletEvents kubelet_events_{planner_};
  StatusWriter status_writer_;
  Intake intake_{context_, status_writer_};
  Expander expander_;
  PodWriter pod_writer_;
  std::map<std::pair<std::string_view, std::string>, kube::Watcher> watchers_;  // by kind and namespace
  bool step_posted_ = false;
  bool started_ = false;
  std::optional<Time> alarm_time_;
  kube::Handle alarm_;
  kube::Handle lull_;
};

}  // namespace batchjob::control
