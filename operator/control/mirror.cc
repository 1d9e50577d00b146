#include "control/mirror.h"

#include <spdlog/spdlog.h>

#include "model/indexed_job.h"
#include "plan/expiry.h"

namespace batchjob::control {
namespace {

constexpr Duration kMirrorEvery = 1s;
constexpr Duration kMirrorPatience = 30s;

PodCounts count_pods(const plan::Job& job, int64_t run) {
  PodCounts counts;
  for (const auto& [id, attempt] : job.pods) {
    if (!attempt.live || attempt.pod.run != run || !job.is_current(id)) continue;
    ++counts.active;
    counts.ready += attempt.pod.running ? 1 : 0;
  }
  return counts;
}

/// Sends one write about a run's Job. `on_success` notes its effect, which the watch may be slow to show.
void write(const Context& context, Record& record, int64_t number, kube::Request request,
           std::function<void(Run&)> on_success) {
  Run& run = record.runs.at(number);
  run.write.busy = true;
  context.send(record, kube::Lane::Spare, kube::metadata_only(std::move(request)),
               [&context, number, uid = run.uid, on_success = std::move(on_success)](Record& sender,
                                                                                     const kube::Response& response) {
                 const auto found = sender.runs.find(number);
                 if (found == sender.runs.end() || found->second.uid != uid) return;
                 Run& written = found->second;
                 if (!response.ok()) {
                   if (response.status != 404) {
                     spdlog::warn("Writing Job {}/{}: {}", sender.id.ns, indexed_job_name(sender.id, number),
                                  kube::message_of(response));
                   }
                   context.failed(sender, written.write, response);
                   return;
                 }
                 context.succeeded(sender, written.write);
                 on_success(written);
                 context.touch(sender);
               });
}

void mirror_to_job(const Context& context, Record& record, int64_t number, Run& run) {
  const plan::Job& job = *record.job;
  const bool current = integer(record.mirrored, "run") == number;
  const bool ended = current && record.mirrored.contains("stoppedAt");
  const Duration due = std::max(ended ? Duration() : run.mirrored_at + kMirrorEvery,
                                context.client.lull(run.mirrored_at, kMirrorPatience));
  if (context.loop.uptime() < due) {
    context.touch_at(record, due);
    return;
  }
  const std::string path = kube::kJobs.path(record.id.ns, indexed_job_name(record.id, number));
  Json patch = {{"metadata", {{"uid", run.uid}}}};
  // Kueue refuses this change to a Job that it has admitted, and the status must not wait for it.
  const int64_t parallelism = indexed_job_parallelism(job.spec);
  if (current && parallelism != run.parallelism && !run.write.refused) {
    patch["spec"]["parallelism"] = parallelism;
    write(context, record, number, kube::merge_patch(path, patch),
          [parallelism](Run& done) { done.parallelism = parallelism; });
    return;
  }
  const PodCounts pods = count_pods(job, number);
  const Json& status = patch["status"] = current ? mirror_status(record.mirrored, pods, run.activity)
                                                 : superseded_status(pods, run.activity, context.loop.now());
  const size_t digest = std::hash<std::string>()(serialize(status));
  if (digest == run.status_digest) return;
  run.status_digest = 0;  // unknown, until the server says
  run.mirrored_at = context.loop.uptime();
  write(context, record, number, kube::merge_patch(path + "/status", patch),
        [digest, ended = indexed_job_ended(status)](Run& done) {
          done.status_digest = digest;
          done.ended |= ended;
        });
}

}  // namespace

void mirror_to_jobs(const Context& context, Record& record) {
  bool all_ended = true;
  for (auto& [number, run] : record.runs) {
    if (run.ended || run.deleting) continue;
    all_ended = false;
    if (integer(record.mirrored, "run") >= number && run.write.ready()) mirror_to_job(context, record, number, run);
  }
  if (all_ended && record.job->finished()) record.mirrored = nullptr;
}

void expire(const Context& context, Record& record) {
  const auto expiry = plan::expiry(*record.job);
  if (!expiry) return;
  if (const Duration left = *expiry - context.loop.now(); left > 0s) {
    context.touch_at(record, context.loop.uptime() + left);
    return;
  }
  if (plan::may_delete(*record.job)) {
    if (!record.removal.ready()) return;
    record.removal.busy = true;
    // With the version, so that an edit that has just asked for a rerun is not lost.
    const Json unchanged = {{"uid", record.id.uid}, {"resourceVersion", std::to_string(record.version)}};
    context.send(record, kube::Lane::Bulk, kube::remove(kBatchJobs.path(record.id.ns, record.id.name), unchanged),
                 [&context](Record& sender, const kube::Response& response) {
                   if (!response.ok()) context.failed(sender, sender.removal, response);
                 });
    return;
  }
  for (auto& [number, run] : record.runs) {
    if (run.deleting || !run.write.ready()) continue;
    write(context, record, number,
          kube::remove(kube::kJobs.path(record.id.ns, indexed_job_name(record.id, number)), {{"uid", run.uid}}),
          [](Run& done) { done.deleting = true; });
  }
}

}  // namespace batchjob::control
