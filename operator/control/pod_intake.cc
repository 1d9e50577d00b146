#include "control/pod_intake.h"

#include "model/make_pod.h"
#include "model/names.h"
#include "model/read_event.h"
#include "model/read_pod.h"

namespace batchjob::control {

std::optional<JobId> PodIntake::job_of(const Json& pod, const PodIdentity& identity) const {
  if (auto known = context_.planner.job_of_pod(text(pod, "metadata", "uid"))) return known;
  if (!identity.run) return std::nullopt;
  if (auto named = job_named_by(pod, identity)) return named;
  const Record* record = records_.find_by_stem(text(pod, "metadata", "namespace"), identity.stem);
  if (record != nullptr) return record->id;
  if (!is_watched(pod)) return std::nullopt;
  // Its BatchJob is deleted, and admission erased the note of that job's UID. The pod holds vCPUs until it has stopped,
  // so its stem stands in for the UID.
  return JobId{text(pod, "metadata", "namespace"), text(pod, "metadata", "labels", label::kJobName), identity.stem};
}

void PodIntake::observe(const Json& pod) {
  const auto identity = identify_pod(pod);
  const auto job = identity ? job_of(pod, *identity) : std::nullopt;
  if (!job) return;
  const JobRecord* owner =
      identity->run && !identity->id.is_other_node() ? records_.find_job(*job, *identity->run) : nullptr;
  const std::string own_containers = owner == nullptr ? "" : owner->own_containers;
  context_.observe(plan::PodSeen{*job, identity->id, read_pod(pod, *identity, own_containers)});
}

void PodIntake::observe_unwatched(const Json& pod) {
  observe(pod);
  left_watch(kube::ref_of(pod));
}

void PodIntake::look_up(const kube::ObjectRef& pod, const kube::Loop::Task& done, Backoff backoff) {
  const std::string path = kube::kPods.path(pod.ns, pod.name);
  look_ups_.try_emplace(path);
  context_.client.send(kube::Lane::Bulk, kube::get(path), [=, this](const kube::Response& response) mutable {
    if (kube::outcome_unknown(response) || response.status == 429) {
      const Duration delay = context_.loop.jitter(backoff.next());
      look_ups_[path] = context_.loop.after(delay, [=, this] { look_up(pod, done, backoff); });
      return;
    }
    const Json found = response.ok() ? parse_json(response.body) : Json();
    if (is_set(found) && !is_watched(found) && !is_released(found)) observe_unwatched(found);
    look_ups_.erase(path);
    done();
  });
}

bool PodIntake::is_attempt(const Launch& launch, const Json& pod) const {
  const auto identity = identify_pod(pod);
  const auto job = identity ? job_of(pod, *identity) : std::nullopt;
  return job && job->uid == launch.job.uid && !is_released(pod);
}

void PodIntake::created(const Json& pod) {
  if (is_watched(pod)) {
    expect_(pod);
  } else {
    left_watch(kube::ref_of(pod));
  }
}

void PodIntake::left_watch(const kube::ObjectRef& pod) {
  // To take a running pod for gone would give its child a second one.
  const std::optional<JobId> job = context_.planner.job_of_pod(pod.uid);
  if (!job || !context_.planner.is_managed(*job)) {
    forget(pod.uid);
  } else if (!unwatched_.contains(pod.uid)) {
    unwatched_[pod.uid] = {};
    read(pod);
  }
}

void PodIntake::read(const kube::ObjectRef& pod) {
  context_.client.send(kube::Lane::Bulk, kube::get(kube::kPods.path(pod.ns, pod.name)),
                       [this, pod](const kube::Response& response) { take_read(pod, response); });
}

void PodIntake::take_read(const kube::ObjectRef& ref, const kube::Response& response) {
  if (!unwatched_.contains(ref.uid)) return;
  const Json pod = response.ok() ? parse_json(response.body) : Json();
  const bool was_read = kube::version_of(pod) > 0;
  const std::optional<JobId> job = context_.planner.job_of_pod(ref.uid);
  if (!job || response.status == 404 || (was_read && kube::ref_of(pod).uid != ref.uid)) {
    forget(ref.uid);
    return;
  }
  if (is_watched(pod)) {
    unwatched_.erase(ref.uid);
    expect_(pod);
    return;
  }
  if (const auto identity = identify_pod(pod)) {
    context_.client.send(kube::Lane::Spare,
                         kube::metadata_only(kube::merge_patch(kube::kPods.path(ref.ns, ref.name),
                                                               relabel_patch(pod, *job, identity->id))),
                         [](const kube::Response&) {});
    observe(pod);
  }
  Unwatched& unwatched = unwatched_.at(ref.uid);
  unwatched.next_read = context_.loop.after(context_.loop.jitter(unwatched.backoff.next()), [this, ref] { read(ref); });
}

void PodIntake::forget(const std::string& uid) {
  context_.observe(plan::PodGone{uid});
  unwatched_.erase(uid);
}

void PodIntake::observe_event(const Json& event) {
  const auto news = read_pod_event(event);
  if (!news) return;
  pods_of_events_[news->uid] = news->pod_uid;
  context_.observe(plan::PodEventSeen{*news});
}

void PodIntake::forget_event(const kube::ObjectRef& event) {
  if (const auto pod = pods_of_events_.extract(event.uid)) {
    context_.observe(plan::PodEventGone{event.ns, pod.mapped(), event.uid});
  }
}

}  // namespace batchjob::control
