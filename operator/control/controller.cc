#include "control/controller.h"

#include <spdlog/spdlog.h>

#include "control/mirror.h"
#include "model/make_pod.h"
#include "model/read_pod.h"

namespace batchjob::control {

Controller::Controller(kube::Client& client, const std::vector<std::string>& namespaces, plan::Limits limits,
                       std::function<void(const Launch&)> on_pod_created)
    : planner_(limits),
      events_(client, "batchjob-operator"),
      context_{client.loop(), client, events_, planner_, [this] { wake(); }},
      status_writer_(context_, [this](const Json& batch_job) { intake_.observe_job(batch_job); }),
      expander_(context_, capacity_.queues,
                [this](const Json& indexed_job) {
                  intake_.observe_run(indexed_job);
                  expect(kube::kJobs, kube::ref_of(indexed_job), kube::version_of(indexed_job));
                }),
      pod_writer_(context_, [this, tell = std::move(on_pod_created)](const Launch& launch, const Json& pod) {
        expect(kube::kPods, kube::ref_of(pod), kube::version_of(pod));
        tell(launch);
      }) {
  client.on_room([this] { wake(); });
  for (const std::string& ns : namespaces.empty() ? std::vector<std::string>{""} : namespaces) {
    follow(kBatchJobs, ns, {}, std::bind_front(&Intake::observe_job, &intake_),
           std::bind_front(&Intake::forget_job, &intake_));
    follow(kube::kJobs, ns, {.labels = label::kJobName}, std::bind_front(&Intake::observe_run, &intake_),
           std::bind_front(&Intake::forget_run, &intake_));
    follow(
        kube::kPods, ns, {.labels = label::kTracked},
        [this](const Json& pod) {
          if (auto seen = read_pod(pod))
            planner_.observe_pod(seen->job, seen->id, std::move(seen->state), seen->tracked);
        },
        [this](const kube::ObjectRef& pod) { planner_.forget_pod(pod.uid); });
    follow(kube::kEvents, ns, {.fields = KubeletEvents::kSelector},
           std::bind_front(&KubeletEvents::observe, &kubelet_events_),
           [this](const kube::ObjectRef& event) { kubelet_events_.forget(event.uid); });
    follow(kDefinitions, ns, resolver_.definitions);
    follow(kQueues, ns, capacity_.queues);
    follow(kEnvironments, ns, capacity_.environments);
  }
}

void Controller::follow(const Resource& resource, const std::string& ns, const kube::Selector& selector,
                        kube::OnObject changed, std::function<void(const kube::ObjectRef&)> gone) {
  const auto then_wake = [this](auto handler) {
    return [this, handler = std::move(handler)](const auto& object) {
      handler(object);
      wake();
    };
  };
  watchers_.try_emplace(
      {resource.kind, ns}, context_.client, resource, ns, selector,
      kube::Watcher::Handlers{then_wake(std::move(changed)), then_wake(std::move(gone)), context_.wake});
}

void Controller::follow(const Resource& resource, const std::string& ns, Catalog& catalog) {
  follow(resource, ns, {}, std::bind_front(&Catalog::put, &catalog),
         [&catalog](const kube::ObjectRef& object) { catalog.erase(object.uid); });
}

void Controller::expect(const Resource& resource, const kube::ObjectRef& object, kube::ResourceVersion version) {
  const bool everywhere = watchers_.contains({resource.kind, ""});
  watchers_.at({resource.kind, everywhere ? "" : object.ns}).expect(object, version);
}

void Controller::wake() {
  if (std::exchange(step_posted_, true)) return;
  context_.loop.post([this] {
    step_posted_ = false;
    step();
  });
}

void Controller::step() {
  if (!std::ranges::all_of(watchers_, [](const auto& entry) { return entry.second.synced(); })) return;
  if (!std::exchange(started_, true)) {
    intake_.find_wiped();
    spdlog::info("Caught up with the cluster");
  }
  // A status that needs no write counts as stored at once, which may give the planner more to do.
  for (bool settled = false; !settled; settled = planner_.settled()) {
    for (Record* record : plan()) {
      status_writer_.consider(*record);
      mirror_to_jobs(context_, *record);
      expire(context_, *record);
    }
  }
  fill_request_slots();

  const std::optional<Time> next = planner_.next_wake();
  if (!next || std::exchange(alarm_time_, next) == next) return;
  alarm_ = context_.loop.after(*next - context_.loop.now(), [this] {
    alarm_time_.reset();
    wake();
  });
}

std::vector<Record*> Controller::plan() {
  plan::JobSet touched;
  for (bool settled = false; !settled; settled = planner_.settled()) {
    plan::Actions actions = planner_.step(context_.loop.now());
    for (const plan::StopPod& stop : actions.stops) pod_writer_.stop(stop);
    for (plan::ReleasePod& release : actions.releases) pod_writer_.queue_release(std::move(release));
    for (const std::string& ns : actions.namespaces) capacity_.note_activity(ns);
    for (plan::Job* job : actions.touched) {
      touched.insert(job);
      Record& record = intake_.record_of(job->id);
      if (!job->finished() && resolver_.resolve(record)) expander_.expand(record);
    }
  }
  std::vector<Record*> records;
  for (const plan::Job* job : touched) records.push_back(&intake_.record_of(job->id));
  return records;
}

void Controller::fill_request_slots() {
  const kube::Client& client = context_.client;
  while (client.has_room() && pod_writer_.release_overdue()) pod_writer_.send_release(kube::Lane::Bulk);
  while (client.has_room() && launch()) {
  }
  while (client.has_room(kube::Lane::Spare)) {
    const Duration now = context_.loop.uptime();
    const Duration event = events_.due().value_or(Duration::max());
    const Duration release = pod_writer_.release_due().value_or(Duration::max());
    if (event <= now) {
      events_.send_next();
    } else if (release <= now) {
      pod_writer_.send_release(kube::Lane::Spare);
    } else {
      if (std::min(event, release) < Duration::max()) await_lull(std::min(event, release) - now);
      return;
    }
  }
}

void Controller::await_lull(Duration wait) {
  if (lull_) return;
  lull_ = context_.loop.after(wait, [this] {
    lull_.reset();
    wake();
  });
}

bool Controller::launch() {
  const std::optional<Launch> next = planner_.next_launch(context_.loop.now());
  if (!next) return false;
  const Run& run = intake_.record_of(next->job).runs.at(next->run);
  pod_writer_.create(*next, make_pod(*next, run.uid, run.pod_template,
                                     capacity_.environments.spec(next->job.ns, next->claim.environment)));
  return true;
}

}  // namespace batchjob::control
