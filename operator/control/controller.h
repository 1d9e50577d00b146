#pragma once

#include "control/consumption.h"
#include "control/intake.h"
#include "control/items_reader.h"
#include "control/job_writer.h"
#include "control/page_writer.h"
#include "control/pod_creator.h"
#include "control/pod_writer.h"
#include "control/resolver.h"

namespace batchjob::control {

/// The loop for one namespace, or for the whole cluster. Watches and replies become the planner's observations, and
/// its actions become requests. Controllers share nothing but the client and the budget, so one that cannot watch holds
/// up no other. Once made, it must last until its loop has stopped.
class Controller {
 public:
  /// An empty namespace means all of them.
  Controller(
      kube::Client& client, WriteBudget& budget, std::string ns, plan::Limits limits, std::string runner_image = "",
      PodCreator::OnCreated on_pod_created = [](const Launch&) {});

  [[nodiscard]] const std::string& ns() const { return ns_; }
  [[nodiscard]] plan::Census census() const { return planner_.census(); }
  /// Why a watch that it cannot do without is failing, or "".
  [[nodiscard]] std::string failure() const;

 private:
  /// Pods are read with the help of their BatchJobs and Jobs, so they are listed after those. Nothing is decided until
  /// all are listed.
  enum class Stage : uint8_t { ListingJobs, ListingPods, Working };

  kube::Watcher& follow(const Resource& resource, const kube::Selector& selector, kube::OnObject changed,
                        std::function<void(const kube::ObjectRef&)> gone, std::list<kube::Watcher>& among);
  void follow(const Resource& resource, Catalog& catalog);
  kube::Watcher& follow_events(std::string_view fields);
  void observe_batch_job(const Json& batch_job);
  void advance_start();

  [[nodiscard]] plan::Clocks clocks() const { return {context_.loop.now(), context_.loop.uptime()}; }
  void step_soon();
  void step();
  void carry_out(const plan::Action& action);
  void set_alarm(std::optional<Duration> delay);

  std::string ns_;
  plan::Planner planner_;
  kube::EventRecorder events_;
  Retries retries_;
  Context context_;
  PodTurn pod_turn_{context_.budget};
  Records records_;
  Requests requests_{context_, records_};
  Capacity capacity_;
  Consumption consumption_{context_};
  Resolver resolver_{context_, records_, requests_};
  ItemsReader items_reader_{context_, requests_};
  StatusWriter status_writer_;
  Intake intake_{context_, records_, requests_, status_writer_};
  PodIntake pod_intake_;
  JobWriter job_writer_;
  PageWriter page_writer_{context_, requests_};
  PodCreator pod_creator_;
  PodWriter pod_writer_{context_};
  std::list<kube::Watcher> watchers_;        // those that it cannot do without
  std::list<kube::Watcher> event_watchers_;  // which may fail
  // Some of those.
  kube::Watcher* batch_job_watcher_ = nullptr;
  kube::Watcher* job_watcher_ = nullptr;
  kube::Watcher* pod_watcher_ = nullptr;
  kube::Watcher* unlabelled_pod_watcher_ = nullptr;  // only while ListingPods
  kube::Watcher* warning_watcher_ = nullptr;
  Stage stage_ = Stage::ListingJobs;
  bool step_posted_ = false;
  bool stepping_ = false;
  std::optional<Duration> alarm_at_;  // in uptime
  kube::Handle alarm_;
};

}  // namespace batchjob::control
