#include "control/pod_intake.h"

#include "model/make_pod.h"
#include "model/read_event.h"
#include "model/read_pod.h"

namespace batchjob::control {
namespace {

/// A pod's variables do not tell a queue or an environment named "default" from none, and do not name its share.
void complete_claim(Claim& claim, const Json& pod, const JobSpec& spec) {
  const bool has_notes = at(pod, "metadata", "annotations").contains(annotation::kEnvironment);
  if (claim.queue.empty() && spec.queue == kDefaultName) claim.queue = kDefaultName;
  if (claim.queue.empty()) return;
  if (claim.environment.empty() && !has_notes) claim.environment = kDefaultName;
  claim.share = spec.share;
}

}  // namespace

std::optional<JobId> PodIntake::job_of(const Json& pod, const PodIdentity& identity) const {
  if (const plan::Job* known = context_.planner.job_of_pod(text(pod, "metadata", "uid"))) return known->id;
  if (!identity.run) return std::nullopt;
  if (auto named = job_named_by(pod, identity)) return named;
  const Record* record = intake_.find_by_stem(text(pod, "metadata", "namespace"), identity.stem);
  return record == nullptr ? std::nullopt : std::optional(record->id);
}

void PodIntake::observe(const Json& pod) {
  const auto identity = identify_pod(pod);
  const auto job = identity ? job_of(pod, *identity) : std::nullopt;
  if (!job) return;
  const Record* record = intake_.find(*job);
  const bool has_run = record != nullptr && identity->run && record->runs.contains(*identity->run);
  PodState state = read_pod(pod, *identity, has_run ? record->runs.at(*identity->run).own_containers : "");
  if (record != nullptr && record->live()) complete_claim(state.claim, pod, record->job->spec);
  context_.planner.observe_pod(*job, identity->id, std::move(state));
}

void PodIntake::observe_unwatched(const Json& pod) {
  observe(pod);
  left_watch(kube::ref_of(pod));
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
  const plan::Job* job = context_.planner.job_of_pod(pod.uid);
  if (job == nullptr || job->state != plan::Job::State::Live) {
    forget(pod.uid);
  } else if (unwatched_.try_emplace(pod.uid).second) {
    read(pod);
  }
}

void PodIntake::read(const kube::ObjectRef& pod) {
  context_.client.send(kube::Lane::Bulk, kube::get(kube::kPods.path(pod.ns, pod.name)),
                       [this, pod](const kube::Response& response) {
                         take_read(pod, response);
                         context_.wake();
                       });
}

void PodIntake::take_read(const kube::ObjectRef& ref, const kube::Response& response) {
  if (!unwatched_.contains(ref.uid)) return;
  const Json pod = response.ok() ? parse_json(response.body) : Json();
  const bool was_read = kube::version_of(pod) > 0;
  const plan::Job* job = context_.planner.job_of_pod(ref.uid);
  if (job == nullptr || response.status == 404 || (was_read && kube::ref_of(pod).uid != ref.uid)) {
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
                                                               relabel_patch(pod, job->id, identity->id))),
                         [](const kube::Response&) {});
    observe(pod);
  }
  Unwatched& unwatched = unwatched_.at(ref.uid);
  unwatched.next_read = context_.loop.after(context_.loop.jitter(unwatched.backoff.next()), [this, ref] { read(ref); });
}

void PodIntake::forget(const std::string& uid) {
  context_.planner.forget_pod(uid);
  unwatched_.erase(uid);
}

void PodIntake::observe_event(const Json& event) {
  const auto news = read_pod_event(event);
  if (!news) return;
  pods_of_events_[news->uid] = news->pod_uid;
  context_.planner.observe_event(*news);
}

void PodIntake::forget_event(const kube::ObjectRef& event) {
  if (const auto pod = pods_of_events_.extract(event.uid)) {
    context_.planner.forget_event({.ns = event.ns, .uid = event.uid, .pod_uid = pod.mapped()});
  }
}

}  // namespace batchjob::control
