#include "control/expander.h"

#include <fmt/format.h>

#include "base/text.h"
#include "control/refusals.h"
#include "model/indexed_job.h"
#include "model/pod_draft.h"
#include "model/pod_template.h"

namespace batchjob::control {
namespace {

bool belongs_to(const Record& record, const Json& indexed_job) {
  const auto owner = indexed_job_owner(indexed_job);
  return owner && owner->job.uid == record.id.uid;
}

std::string lines_to_add(const UnmappedResource& missing, const std::string& queue) {
  constexpr size_t kBytesThatFit = 1450;  // in statusReason
  const std::string where =
      queue.empty() ? "a job queue, and name it in jobQueue while raising rerun" : "job queue " + queue;
  std::string advice = fmt::format("Waiting: add {} to awsResources of {}", missing.what(), where);
  for (size_t shown = 0; shown < missing.others.size(); ++shown) {
    const std::string& line = missing.others[shown];
    if (advice.size() + line.size() > kBytesThatFit)
      return fmt::format("{}, and {} more", advice, missing.others.size() - shown);
    advice += (shown == 0 ? "; also add " : ", ") + line;
  }
  return advice;
}

}  // namespace

void Expander::expand(Record& record) {
  plan::Job& job = *record.job;
  plan::Planner& planner = context_.planner;
  const auto found = record.runs.find(job.progress.run);
  const Run* run = found == record.runs.end() ? nullptr : &found->second;
  const bool usable = run != nullptr && !run->deleting && !run->ended && !run->activity.suspended;
  planner.set_needs(job, usable ? std::optional(run->needs) : std::nullopt, context_.loop.now());

  const bool has_queue = job.spec.queue.empty() || queues_.find(job.id.ns, job.spec.queue).size() == 1;
  if (usable || !job.setup_stored() || !has_queue) {
    planner.set_hold(job, true, "");  // the planner has the reason, if there is one
  } else if (run != nullptr && run->ended) {
    planner.replace_run(job);
  } else if (run != nullptr) {
    const std::string name = indexed_job_name(job.id, job.progress.run);
    planner.set_hold(job, true,
                     run->deleting
                         ? fmt::format("Waiting for Job {} to be deleted", name)
                         : fmt::format("Waiting: Job {} is suspended, as Kueue keeps one until it admits it", name));
  } else if (job.fatal.empty() && record.expansion.ready()) {
    create(record);
  }
}

void Expander::create(Record& record) {
  plan::Job& job = *record.job;
  Json pod_template;
  try {
    pod_template =
        build_pod_template(record.effective_spec(), at(queues_.spec(job.id.ns, job.spec.queue), "awsResources"));
  } catch (const InputError& error) {
    context_.planner.fail(job, error.what());
    return;
  } catch (const UnmappedResource& missing) {
    context_.planner.set_hold(job, true, lines_to_add(missing, job.spec.queue));
    return;
  }
  record.expansion.busy = true;
  const int64_t run = job.progress.run;
  // Strict, because a typing mistake in podTemplate passes the CRD's validation.
  context_.send(record, kube::Lane::Prompt,
                kube::post(kube::kJobs.path(job.id.ns) + "?fieldValidation=Strict",
                           make_indexed_job(job.id, run, job.spec, std::move(pod_template))),
                [this, run](Record& sender, const kube::Response& response) { created(sender, run, response); });
}

void Expander::created(Record& record, int64_t run, const kube::Response& response) {
  if (response.status == 409) {
    context_.send(record, kube::Lane::Prompt,
                  kube::get(kube::kJobs.path(record.id.ns, indexed_job_name(record.id, run))),
                  [this, run](Record& sender, const kube::Response& reply) { found(sender, run, reply); });
    return;
  }
  record.expansion.busy = false;
  context_.touch(record);
  const Json indexed_job = response.ok() ? parse_json(response.body) : Json();
  if (belongs_to(record, indexed_job)) {
    context_.succeeded(record, record.expansion);
    on_created_(indexed_job);
    context_.events.record(kBatchJobs, record.ref(),
                           {false, "Expanded", "Created Job " + indexed_job_name(record.id, run)});
  } else if (is_set(indexed_job)) {
    // Kubernetes' own controller would start every index at once.
    const kube::ObjectRef stray = kube::ref_of(indexed_job);
    context_.client.send(kube::Lane::Prompt, kube::remove(kube::kJobs.path(stray.ns, stray.name), {{"uid", stray.uid}}),
                         [](const kube::Response&) {});
    context_.planner.fail(*record.job,
                          "The cluster changed the Job's managedBy, owner or metadata, so the Job was deleted");
  } else if (!is_invalid(response)) {
    postpone(record, response);
  } else if (run == record.job->progress.run && record.job->spec.rerun <= record.job->progress.rerun) {
    context_.planner.fail(*record.job, kube::message_of(response));
  }
}

void Expander::found(Record& record, int64_t run, const kube::Response& response) {
  if (!response.ok()) {
    postpone(record, response);
    return;
  }
  record.expansion.busy = false;
  context_.touch(record);
  if (const Json indexed_job = parse_json(response.body); belongs_to(record, indexed_job)) {
    on_created_(indexed_job);
  } else if (run == record.job->progress.run) {
    context_.planner.replace_run(*record.job);  // which gives it another name
  }
}

void Expander::postpone(Record& record, const kube::Response& response) {
  context_.planner.set_hold(*record.job, true, "The Job cannot be created: " + kube::message_of(response));
  context_.failed(record, record.expansion, response);
}

}  // namespace batchjob::control
