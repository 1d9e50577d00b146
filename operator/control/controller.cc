#include "control/controller.h"

#include <spdlog/spdlog.h>

#include <boost/scope_exit.hpp>

#include "base/variant.h"

namespace batchjob::control {

Controller::Controller(kube::Client& client, WriteBudget& budget, std::string ns, plan::Limits limits,
                       std::string runner_image, PodCreator::OnCreated on_pod_created)
    : ns_(std::move(ns)),
      planner_(limits),
      events_(client, "batchjob-operator"),
      retries_(client.loop()),
      context_{.loop = client.loop(),
               .client = client,
               .retries = retries_,
               .budget = budget,
               .planner = planner_,
               .observe =
                   [this](plan::Observation observation) {
                     step_soon();
                     planner_.observe(std::move(observation), clocks());
                   },
               .record_event =
                   [this](const Resource& resource, const kube::ObjectRef& object, const kube::Event& event) {
                     step_soon();
                     events_.record(resource, object, event);
                   }},
      capacity_(context_,
                [this](const std::string& in, const std::string& queue) { job_writer_.note_queue_change(in, queue); }),
      status_writer_(context_, requests_, [this](const Json& batch_job) { intake_.observe_batch_job(batch_job); }),
      pod_intake_(context_, records_,
                  [this](const Json& pod) { pod_watcher_->expect(kube::ref_of(pod), kube::version_of(pod)); }),
      job_writer_(context_, requests_, capacity_.queues,
                  [this](const Json& indexed_job) {
                    intake_.observe_job(indexed_job);
                    job_watcher_->expect(kube::ref_of(indexed_job), kube::version_of(indexed_job));
                  }),
      pod_creator_(context_, records_, requests_, pod_intake_, capacity_, std::move(runner_image),
                   std::move(on_pod_created)) {
  client.on_room([this] {
    if (planner_.waits_for_room() || pod_writer_.releases().size() > 0 || events_.backlog().size() > 0) step_soon();
  });
  batch_job_watcher_ = &follow(kBatchJobs, {}, std::bind_front(&Controller::observe_batch_job, this),
                               std::bind_front(&Intake::forget_batch_job, &intake_), watchers_);
  job_watcher_ = &follow(kube::kJobs, {.labels = label::kJobName}, std::bind_front(&Intake::observe_job, &intake_),
                         std::bind_front(&Intake::forget_job, &intake_), watchers_);
  follow(kDefinitions, resolver_.definitions);
  follow(kQueues, capacity_.queues);
  follow(kEnvironments, capacity_.environments);
  follow(kPolicies, capacity_.policies);
  follow(kConsumables, {}, std::bind_front(&Consumption::observe, &consumption_),
         std::bind_front(&Consumption::forget, &consumption_), watchers_);
  warning_watcher_ = &follow_events(PodIntake::kWarnings);
  follow_events(PodIntake::kAttachments);
}

// ---- Watches

kube::Watcher& Controller::follow(const Resource& resource, const kube::Selector& selector, kube::OnObject changed,
                                  std::function<void(const kube::ObjectRef&)> gone, std::list<kube::Watcher>& among) {
  const auto on_state_change = [this] { step_soon(); };
  return among.emplace_back(
      context_.client, resource, ns_, selector,
      kube::Watcher::Handlers{std::move(changed), std::move(gone), on_state_change, on_state_change});
}

void Controller::follow(const Resource& resource, Catalog& catalog) {
  follow(
      resource, {}, std::bind_front(&Catalog::put, &catalog),
      [&catalog](const kube::ObjectRef& object) { catalog.erase(object.uid); }, watchers_);
}

kube::Watcher& Controller::follow_events(std::string_view fields) {
  return follow(kube::kEvents, {.fields = fields}, std::bind_front(&PodIntake::observe_event, &pod_intake_),
                std::bind_front(&PodIntake::forget_event, &pod_intake_), event_watchers_);
}

void Controller::observe_batch_job(const Json& batch_job) {
  const bool edited = intake_.observe_batch_job(batch_job);
  // The next edit may be in the same read from the socket, and take back an order that this one gave.
  if (edited && batch_job_watcher_->synced()) step();
}

std::string Controller::failure() const {
  for (const kube::Watcher& watcher : watchers_) {
    if (!watcher.failure().empty()) return watcher.failure();
  }
  return "";
}

void Controller::advance_start() {
  if (!std::ranges::all_of(watchers_, &kube::Watcher::listed)) return;
  if (stage_ == Stage::ListingJobs) {
    stage_ = Stage::ListingPods;
    pod_watcher_ = &follow(kube::kPods, PodIntake::kWatched, std::bind_front(&PodIntake::observe, &pod_intake_),
                           std::bind_front(&PodIntake::left_watch, &pod_intake_), watchers_);
    unlabelled_pod_watcher_ = &follow(
        kube::kPods, PodIntake::kUnwatched, std::bind_front(&PodIntake::observe_unwatched, &pod_intake_),
        [](const kube::ObjectRef&) {}, watchers_);
    for (const auto& [in, name] : planner_.pods_to_look_up()) {
      pod_intake_.look_up({in, name, ""}, [this] { step_soon(); });
    }
    return;
  }
  const auto has_answered = [](const kube::Watcher& events) { return events.listed() || !events.failure().empty(); };
  if (!std::ranges::all_of(event_watchers_, has_answered) || !unlabelled_pod_watcher_->synced()) return;
  if (pod_intake_.is_looking_up()) return;
  stage_ = Stage::Working;
  // From now on, a pod that loses its label is seen to leave the other watch.
  watchers_.remove_if([this](const kube::Watcher& watcher) { return &watcher == unlabelled_pod_watcher_; });
  unlabelled_pod_watcher_ = nullptr;
  spdlog::info("Caught up with {}", ns_.empty() ? "the cluster" : "namespace " + ns_);
}

// ---- The loop

void Controller::step_soon() {
  if (step_posted_ || stepping_) return;
  step_posted_ = true;
  context_.loop.post([this] {
    step_posted_ = false;
    step();
  });
}

void Controller::step() {
  if (stage_ != Stage::Working) advance_start();
  if (stage_ != Stage::Working) return;
  planner_.observe(plan::PodEventsCurrent{warning_watcher_->synced() && warning_watcher_->failure().empty()}, clocks());
  kube::Client& client = context_.client;
  const plan::Traffic traffic{client.quiet_from(), [&](const std::string& ns) {
                                return client.has_room(ns, kube::Lane::Bulk) && pod_turn_.take(context_.loop.uptime());
                              }};

  const Duration began = context_.loop.uptime();
  stepping_ = true;
  BOOST_SCOPE_EXIT_ALL(this) { stepping_ = false; };
  pod_writer_.releases().send_overdue();
  while (const std::optional<plan::Action> action = planner_.next_action(clocks(), traffic)) carry_out(*action);

  // Events and releases take the room that is left.
  std::optional<Duration> delay = planner_.next_alarm(clocks());
  for (kube::Backlog* backlog : {&events_.backlog(), &pod_writer_.releases()}) {
    if (const auto due = backlog->send_due()) delay = earliest(delay, *due - context_.loop.uptime());
  }
  // A turn that was due already and was not taken has no pod, or waits for the client, which says when it has room.
  if (pod_turn_.due() > began) delay = earliest(delay, std::max(*pod_turn_.due() - context_.loop.uptime(), Duration()));
  set_alarm(delay);
}

void Controller::carry_out(const plan::Action& action) {
  const auto for_job = [this](const JobId& job, const auto& work) {
    Record* record = records_.find(job);
    if (record != nullptr && record->exists) requests_.guard(*record, [&] { work(*record); });
  };
  using namespace plan;
  match(
      action,
      [&](const ResolveDefinition& it) { for_job(it.job, [&](Record& record) { resolver_.resolve(record, it); }); },
      [&](const ReadItems& it) { for_job(it.job, [&](Record& record) { items_reader_.read(record, it); }); },
      [&](const StoreStatus& it) { for_job(it.job, [&](Record& record) { status_writer_.store(record, it); }); },
      [&](const StorePage& it) { for_job(it.job, [&](Record& record) { page_writer_.store(record, it); }); },
      [&](const AdoptPage& it) { for_job(it.job, [&](Record& record) { page_writer_.adopt(record, it); }); },
      [&](const ShowSetAside& it) {
        for_job(it.job, [&](Record& record) { status_writer_.show_set_aside(record, it.reason); });
      },
      [&](const CreateJob& it) { for_job(it.job, [&](Record& record) { job_writer_.create(record, it); }); },
      [&](const ChangeJob& it) { for_job(it.job, [&](Record& record) { job_writer_.change(record, it); }); },
      [&](const DeleteBatchJob& it) { for_job(it.job, [&](Record& record) { job_writer_.delete_batch_job(record); }); },
      [&](const TryPod& it) { pod_creator_.dry_run(it.launch); },
      [&](const CreatePod& it) { pod_creator_.create(it.launch); },  //
      [&](const StopPod& it) { pod_writer_.stop(it); },              //
      [&](const EndPack& it) { pod_writer_.end_pack(it); },          //
      [&](const ReleasePod& it) { pod_writer_.release(it); },        //
      [&](const StoreConsumption& it) { consumption_.store(it); },
      [&](const ShowUsage& it) { capacity_.show_usage(it); });
}

// An alarm that comes too early costs only a step, which is less than to move it at every step.
void Controller::set_alarm(std::optional<Duration> delay) {
  if (!delay) return;
  const Duration at = context_.loop.uptime() + *delay;
  if (alarm_at_ && *alarm_at_ <= at) return;
  alarm_at_ = at;
  alarm_ = context_.loop.after(*delay, [this] {
    alarm_at_.reset();
    step_soon();
  });
}

}  // namespace batchjob::control
