#pragma once

#include "control/expander.h"
#include "control/pod_creator.h"
#include "control/pod_writer.h"
#include "control/resolver.h"

namespace batchjob::control {

/// The loop for one namespace, or for the whole cluster: watches feed the planner, and each step carries out what it
/// decides. Controllers share nothing but the client, so one that cannot watch holds up no other.
/// Once made, it must last until its loop has stopped.
class Controller {
 public:
  /// An empty namespace means all of them.
  Controller(
      kube::Client& client, std::string ns, plan::Limits limits,
      PodCreator::OnCreated on_pod_created = [](const Launch&) {});

  [[nodiscard]] const std::string& ns() const { return ns_; }
  [[nodiscard]] plan::Census census() const { return planner_.census(); }
  /// Why a watch that it cannot do without is failing, or "".
  [[nodiscard]] std::string failure() const;

 private:
  /// Pods are read with the help of their BatchJobs and Jobs, so they are listed after those.
  enum class Stage : uint8_t { ListingJobs, ListingPods, Working };

  kube::Watcher& follow(const Resource& resource, const kube::Selector& selector, kube::OnObject changed,
                        std::function<void(const kube::ObjectRef&)> gone, std::list<kube::Watcher>& among);
  void follow(const Resource& resource, Catalog& catalog);
  void observe_job(const Json& batch_job);
  void advance_start();

  void wake();
  void step();
  /// Steps the planner until it is settled, and returns the jobs that it touched.
  std::vector<Record*> plan();
  void fill_request_slots();
  void await_lull(Duration wait);

  std::string ns_;
  plan::Planner planner_;
  kube::EventRecorder events_;
  Retries retries_;
  Context context_;
  Capacity capacity_{context_};
  Resolver resolver_{context_};
  StatusWriter status_writer_;
  Intake intake_{context_, status_writer_};
  PodIntake pod_intake_;
  Expander expander_;
  PodCreator pod_creator_;
  PodWriter pod_writer_{context_};
  std::list<kube::Watcher> watchers_;
  std::list<kube::Watcher> event_watchers_;
  kube::Watcher* job_watcher_ = nullptr;
  kube::Watcher* pod_watcher_ = nullptr;
  Stage stage_ = Stage::ListingJobs;
  bool step_posted_ = false;
  std::optional<Time> alarm_time_;
  kube::Handle alarm_;
  kube::Handle lull_;
};

}  // namespace batchjob::control
