#include "control/pod_writer.h"

#include <spdlog/spdlog.h>

#include "model/make_pod.h"
#include "model/read_pod.h"

namespace batchjob::control {
namespace {

using Kind = plan::Created::Kind;

constexpr Duration kReleaseWithin = 50s;

/// The template was checked with its Job, so the server is spared a second look for unknown fields.
constexpr const char* kUnchecked = "?fieldValidation=Ignore";

std::string path_of(const plan::PodRef& pod) { return kube::kPods.path(pod.ns, pod.name); }

/// Each write names the pod's UID, which another pod of that name refuses.
bool pod_is_gone(const kube::Response& response) {
  if (response.status != 409 && response.status != 422) return response.status == 404;
  const std::string message = kube::message_of(response);
  return message.find("metadata.uid") != std::string::npos || message.find("UID in") != std::string::npos;
}

}  // namespace

void PodWriter::create(const Launch& launch, const Json& pod) {
  context_.client.send(kube::Lane::Bulk,
                       kube::metadata_only(kube::post(kube::kPods.path(launch.job.ns) + kUnchecked, pod)),
                       [this, launch](const kube::Response& response) { answered(launch, response); });
}

void PodWriter::answered(const Launch& launch, const kube::Response& response) {
  if (const Json pod = response.ok() ? parse_json(response.body) : Json(); kube::version_of(pod) > 0) {
    accept(launch, pod);
  } else if (response.ok() || response.status == 409 || kube::outcome_unknown(response)) {
    read_back(launch, kube::message_of(response));
  } else {
    conclude(launch, {is_invalid(response) ? Kind::Invalid : Kind::Refused, kube::message_of(response)});
  }
}

// The pod may exist, so it keeps its vCPUs until the server says.
void PodWriter::read_back(const Launch& launch, const std::string& failure, Backoff backoff) {
  const std::string path = kube::kPods.path(launch.job.ns, pod_name(launch.job, launch.pod));
  context_.client.send(kube::Lane::Prompt, kube::get(path), [=, this](const kube::Response& response) mutable {
    const Json pod = response.ok() ? parse_json(response.body) : Json();
    if (const auto sighting = read_pod(pod); sighting && sighting->tracked) {
      accept(launch, pod);
    } else if (kube::version_of(pod) > 0) {
      conclude(launch, {Kind::NameTaken});
    } else if (response.status == 404) {
      conclude(launch, {Kind::Refused, failure});  // if it turns up after all, the watch brings it
    } else {
      const Duration delay = backoff.next();
      later(delay, [=, this] { read_back(launch, failure, backoff); });
    }
  });
}

void PodWriter::accept(const Launch& launch, const Json& pod) {
  conclude(launch, {Kind::Yes, text(pod, "metadata", "uid")});
  on_created_(launch, pod);
}

void PodWriter::conclude(const Launch& launch, const plan::Created& result) {
  context_.planner.created(launch, result, context_.loop.now());
  context_.wake();
}

void PodWriter::stop(const plan::StopPod& stop) {
  if (stop.by_deletion) {
    note_and_delete(stop);
    return;
  }
  persist(kube::Lane::Prompt, kube::merge_patch(path_of(stop.pod), stop_patch(stop.pod.uid, stop.stop, true)), {},
          [this, stop](const kube::Response& response) {
            const bool refused = response.status == 403 || response.status == 422;  // as by a quota with scopes
            if (refused) note_and_delete(stop);
            return refused;
          });
}

void PodWriter::note_and_delete(const plan::StopPod& stop) {
  persist(kube::Lane::Prompt, kube::merge_patch(path_of(stop.pod), stop_patch(stop.pod.uid, stop.stop, false)),
          [this, pod = stop.pod] { persist(kube::Lane::Prompt, kube::remove(path_of(pod), {{"uid", pod.uid}}), {}); });
}

void PodWriter::queue_release(plan::ReleasePod release) {
  if (release.urgent) {
    releases_.emplace_front(-kReleaseWithin, std::move(release));
  } else {
    releases_.emplace_back(context_.loop.uptime(), std::move(release));
  }
}

std::optional<Duration> PodWriter::release_due() const {
  if (releases_.empty()) return std::nullopt;
  return context_.client.lull(releases_.front().first, kReleaseWithin);
}

bool PodWriter::release_overdue() const {
  return !releases_.empty() && context_.loop.uptime() >= releases_.front().first + kReleaseWithin;
}

void PodWriter::send_release(kube::Lane lane) {
  const plan::ReleasePod& release = releases_.front().second;
  persist(lane, kube::strategic_patch(path_of(release.pod), release_patch(release.pod.uid, release.watched)), {});
  releases_.pop_front();
}

void PodWriter::persist(kube::Lane lane, const kube::Request& request, const kube::Loop::Task& on_success,
                        const std::function<bool(const kube::Response&)>& conclusive, Backoff backoff) {
  context_.client.send(lane, kube::metadata_only(request), [=, this](const kube::Response& response) mutable {
    if (response.ok() && on_success) on_success();
    if (response.ok() || pod_is_gone(response) || (conclusive && conclusive(response))) return;
    spdlog::warn("{} {}: {}", request.method, request.target, kube::message_of(response));
    const Duration delay = backoff.next();
    later(delay, [=, this] { persist(lane, request, on_success, conclusive, backoff); });
  });
}

void PodWriter::later(Duration delay, kube::Loop::Task task) {
  const auto retry = retries_.emplace(retries_.end());
  *retry = context_.loop.after(context_.loop.jitter(delay), [this, retry, task = std::move(task)] {
    task();
    retries_.erase(retry);
  });
}

}  // namespace batchjob::control
