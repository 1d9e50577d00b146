#include "control/pod_writer.h"

#include <spdlog/spdlog.h>

#include "control/refusals.h"
#include "model/make_pod.h"
#include "model/names.h"

namespace batchjob::control {
namespace {

std::string path_of(const plan::PodRef& pod) { return kube::kPods.path(pod.job.ns, pod_name(pod.job, pod.id)); }

/// Each write names the pod's UID, which another pod of that name refuses.
bool pod_is_gone(const kube::Response& response) {
  if (kube::from_admission(response)) return false;
  if (response.status != 409 && response.status != 422) return response.status == 404;
  const std::string message = kube::message_of(response);
  return message.find("metadata.uid") != std::string::npos || message.find("UID in") != std::string::npos;
}

}  // namespace

void PodWriter::stop(const plan::StopPod& stop) {
  if (stop.by == plan::StopPod::By::Deletion) {
    note_and_delete(stop);
    return;
  }
  // A quota with scopes may refuse the deadline, and a webhook any update.
  send({.ns = stop.pod.job.ns,
        .kind = Retries::PodWrite::Stop,
        .lane = kube::Lane::Prompt,
        .request = kube::merge_patch(path_of(stop.pod), stop_patch(stop.pod.uid, stop.stop)),
        .on_refusal = [this, stop] { note_and_delete(stop); }});
}

void PodWriter::note_and_delete(const plan::StopPod& stop) {
  const auto remove = [this, pod = stop.pod] {
    send({pod.job.ns, Retries::PodWrite::Stop, kube::Lane::Prompt, kube::remove(path_of(pod), {{"uid", pod.uid}})});
  };
  send({.ns = stop.pod.job.ns,
        .kind = Retries::PodWrite::Stop,
        .lane = kube::Lane::Prompt,
        .request = kube::merge_patch(path_of(stop.pod), stop_note_patch(stop.pod.uid, stop.stop)),
        .on_success = remove,
        .on_refusal = remove});
}

void PodWriter::end_pack(const plan::EndPack& end) {
  send({.ns = end.pod.job.ns,
        .kind = Retries::PodWrite::Stop,
        .lane = kube::Lane::Prompt,
        .request = kube::merge_patch(path_of(end.pod), end_pack_patch(end.pod.uid, end.note)),
        .on_refusal = [] {}});  // the planner stops the pod, if it must
}

void PodWriter::release(const plan::ReleasePod& release) {
  using Kind = plan::ReleasePod::Kind;
  auto write = [this, release](kube::Lane lane) {
    const plan::PodRef& pod = release.pod;
    const Json patch = release.kind == Kind::StillRunning ? finalizer_patch(pod.uid) : release_patch(pod.uid);
    send({pod.job.ns, Retries::PodWrite::Release, lane, kube::strategic_patch(path_of(pod), patch)});
  };
  // Each restart would otherwise put it off anew, and the pods that a process must load would pile up.
  const bool has_waited_long = release.exited && *release.exited + kReleaseWithin < context_.loop.now();
  if (release.kind == Kind::Ended && !has_waited_long) {
    releases_.add(release.pod.job.ns, std::move(write));
  } else {
    releases_.add_overdue(release.pod.job.ns, std::move(write));
    releases_.send_overdue();
  }
}

void PodWriter::send(Write write) {
  kube::Request request = kube::metadata_only(write.request);
  const kube::Lane lane = write.lane;
  context_.client.send(
      lane, std::move(request), [this, write = std::move(write)](const kube::Response& response) mutable {
        if (response.ok() || pod_is_gone(response)) {
          if (write.was_refused) context_.retries.succeeded(write.ns, write.kind);
          if (response.ok() && write.on_success) write.on_success();
          return;
        }
        spdlog::warn("{} {}: {}", write.request.method, write.request.target, kube::message_of(response));
        write.was_refused = kube::is_refusal(response);
        if (write.was_refused && write.on_refusal) {
          write.on_refusal();
        } else {
          try_again(std::move(write), how_it_failed(response));
        }
      });
}

void PodWriter::try_again(Write write, plan::Failed how) {
  const auto retry = retries_.emplace(retries_.end());
  retry->write = std::move(write);
  retry->timer = context_.retries.after(how, retry->write.backoff, retry->write.ns, retry->write.kind, [this, retry] {
    send(std::move(retry->write));
    retries_.erase(retry);
  });
}

}  // namespace batchjob::control
