#include "control/controller.h"

#include <spdlog/spdlog.h>

#include "control/mirror.h"

namespace batchjob::control {

Controller::Controller(kube::Client& client, std::string ns, plan::Limits limits, PodCreator::OnCreated on_pod_created)
    : ns_(std::move(ns)),
      planner_(limits),
      events_(client, "batchjob-operator"),
      retries_(client.loop()),
      context_{client.loop(),
               client,
               events_,
               planner_,
               retries_,
               [this] { wake(); },
               [this](Record& record, const std::string& error) { intake_.fault(record, error); }},
      status_writer_(context_, [this](const Json& batch_job) { intake_.observe_job(batch_job); }),
      pod_intake_(context_, intake_,
                  [this](const Json& pod) { pod_watcher_->expect(kube::ref_of(pod), kube::version_of(pod)); }),
      expander_(context_, capacity_.queues,
                [this](const Json& indexed_job) {
                  intake_.observe_run(indexed_job);
                  job_watcher_->expect(kube::ref_of(indexed_job), kube::version_of(indexed_job));
                }),
      pod_creator_(context_, intake_, pod_intake_, capacity_, std::move(on_pod_created)) {
  client.on_room([this] {
    if (planner_.has_launches() || pod_writer_.releases().size() > 0 || events_.backlog().size() > 0) wake();
  });
  follow(kBatchJobs, {}, std::bind_front(&Controller::observe_job, this),
         std::bind_front(&Intake::forget_job, &intake_), watchers_);
  job_watcher_ = &follow(kube::kJobs, {.labels = label::kJobName}, std::bind_front(&Intake::observe_run, &intake_),
                         std::bind_front(&Intake::forget_run, &intake_), watchers_);
  follow(kDefinitions, resolver_.definitions);
  follow(kQueues, capacity_.queues);
  follow(kEnvironments, capacity_.environments);
  for (const std::string_view fields : {PodIntake::kWarnings, PodIntake::kAttachments}) {
    follow(kube::kEvents, {.fields = fields}, std::bind_front(&PodIntake::observe_event, &pod_intake_),
           std::bind_front(&PodIntake::forget_event, &pod_intake_), event_watchers_);
  }
}

kube::Watcher& Controller::follow(const Resource& resource, const kube::Selector& selector, kube::OnObject changed,
                                  std::function<void(const kube::ObjectRef&)> gone, std::list<kube::Watcher>& among) {
  const auto with_wake = [this](auto handler) {
    return [this, handler = std::move(handler)](const auto& object) {
      wake();
      handler(object);
    };
  };
  return among.emplace_back(
      context_.client, resource, ns_, selector,
      kube::Watcher::Handlers{with_wake(std::move(changed)), with_wake(std::move(gone)), context_.wake, context_.wake});
}

void Controller::follow(const Resource& resource, Catalog& catalog) {
  follow(
      resource, {}, std::bind_front(&Catalog::put, &catalog),
      [&catalog](const kube::ObjectRef& object) { catalog.erase(object.uid); }, watchers_);
}

void Controller::observe_job(const Json& batch_job) {
  const bool edited = intake_.observe_job(batch_job);
  // The next edit may be in the same read from the socket, and take back an order that this one gave.
  if (edited && watchers_.front().synced()) step();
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
    follow(
        kube::kPods, PodIntake::kUnwatched, std::bind_front(&PodIntake::observe_unwatched, &pod_intake_),
        [](const kube::ObjectRef&) {}, watchers_);
    return;
  }
  const auto has_answered = [](const kube::Watcher& events) { return events.listed() || !events.failure().empty(); };
  if (!std::ranges::all_of(event_watchers_, has_answered) || !watchers_.back().synced()) return;
  stage_ = Stage::Working;
  watchers_.pop_back();  // from now on, a pod that loses its label is seen to leave the other watch
  intake_.find_wiped();
  spdlog::info("Caught up with {}", ns_.empty() ? "the cluster" : "namespace " + ns_);
}

void Controller::wake() {
  if (std::exchange(step_posted_, true)) return;
  context_.loop.post([this] {
    step_posted_ = false;
    step();
  });
}

void Controller::step() {
  if (stage_ != Stage::Working) advance_start();
  if (stage_ != Stage::Working) return;
  const kube::Watcher& warnings = event_watchers_.front();
  planner_.set_events_current(warnings.synced() && warnings.failure().empty());

  // A status that needs no write counts as stored at once, which may give the planner more to do.
  for (bool settled = false; !settled; settled = planner_.settled()) {
    for (Record* record : plan()) {
      if (!record->live()) continue;
      context_.guard(*record, [&] {
        status_writer_.consider(*record);
        mirror_to_jobs(context_, *record);
        expire(context_, *record);
      });
    }
  }
  fill_request_slots();
  if (!planner_.settled()) wake();

  const std::optional<Time> next = planner_.next_wake();
  if (!next || std::exchange(alarm_time_, next) == next) return;
  alarm_ = context_.loop.after(std::max(*next - context_.loop.now(), Duration()), [this] {
    alarm_time_.reset();
    wake();
  });
}

std::vector<Record*> Controller::plan() {
  std::map<uint64_t, Record*> touched;  // by arrival
  for (bool settled = false; !settled; settled = planner_.settled()) {
    const plan::Actions actions = planner_.step(context_.loop.now());
    for (const auto& [job, error] : actions.faults) intake_.fault(intake_.record_of(job), error);
    for (const plan::StopPod& stop : actions.stops) pod_writer_.stop(stop);
    for (const plan::ReleasePod& release : actions.releases) pod_writer_.release(release);
    for (const auto& [ns, names] : actions.capacity) capacity_.note_changes(ns, names);
    for (const plan::Job* job : actions.touched) {
      Record& record = intake_.record_of(job->id);
      touched[job->arrival] = &record;
      context_.guard(record, [&] {
        if (!job->finished() && resolver_.resolve(record)) expander_.expand(record);
      });
    }
  }
  std::vector<Record*> records;
  records.reserve(touched.size());
  for (const auto& [arrival, record] : touched) records.push_back(record);
  return records;
}

void Controller::fill_request_slots() {
  pod_writer_.releases().send_overdue();
  const auto has_room = [this](const std::string& ns) { return context_.client.has_room(ns, kube::Lane::Bulk); };
  while (planner_.settled()) {
    const std::optional<Launch> launch = planner_.next_launch(context_.loop.now(), has_room);
    if (!launch) break;
    pod_creator_.create(*launch);
  }
  const std::optional<Duration> event_due = events_.backlog().send_due();
  if (const auto due = earliest(event_due, pod_writer_.releases().send_due()))
    await_lull(*due - context_.loop.uptime());
}

void Controller::await_lull(Duration wait) {
  if (lull_) return;
  lull_ = context_.loop.after(wait, [this] {
    lull_.reset();
    wake();
  });
}

}  // namespace batchjob::control
