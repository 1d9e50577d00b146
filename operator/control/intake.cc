#include "control/intake.h"

#include "base/text.h"
#include "model/checkpoint_codec.h"
#include "model/indexed_job.h"
#include "model/names.h"
#include "model/node_templates.h"
#include "model/read_spec.h"

namespace batchjob::control {
namespace {

constexpr Duration kWaitForRestoredStatus = 30s;

bool is_being_deleted(const Json& object) { return at(object, "metadata").contains("deletionTimestamp"); }

size_t bytes_of_annotations(const Json& object) {
  size_t bytes = 0;
  for (const Json& value : at(object, "metadata", "annotations")) bytes += as_text(value).size();
  return bytes;
}

/// Velero creates an object first, and puts its status back with a second request.
bool may_yet_get_its_status(const Json& batch_job) {
  return at(batch_job, "metadata", "labels").contains(label::kRestoredBy) && !has_checkpoint(at(batch_job, "status"));
}

JobRequest read_request(Record& record, const Json& batch_job) {
  JobRequest request = read_job_request(batch_job);
  record.spec_bytes = request.json.size();
  return request;
}

void read_templates(JobRecord& record, const Json& of_job) {
  record.pod_template = of_job;
  record.template_bytes = serialize(of_job).size();
  record.own_containers = own_containers(of_job);
  record.node_templates.clear();
  Needs& needs = record.seen.needs = {read_needs(at(of_job, "spec"))};
  std::optional<NodeTemplates> others = take_node_templates(record.pod_template);
  if (!others) return;
  needs.nodes = others->layout;
  for (NodeTemplate& group : others->groups) {
    needs.groups.push_back({group.nodes, read_needs(at(group.pod_template, "spec"))});
    record.node_templates.push_back(std::move(group.pod_template));
  }
}

void read_job(JobRecord& record, const Json& indexed_job, Time now) {
  ObservedJob& seen = record.seen;
  const bool suspended = flag(indexed_job, "spec", "suspend");
  if (suspended != seen.activity.suspended) seen.activity = {suspended, now};
  const std::optional<Time> started = timestamp(indexed_job, "status", "startTime");
  if (started && !suspended) seen.activity.since = *started;
  seen.parallelism = integer(indexed_job, "spec", "parallelism").value_or(0);

  // The template may change while the Job is suspended, as when Kueue places it.
  const int64_t generation = integer(indexed_job, "metadata", "generation").value_or(1);
  if (generation != record.generation) {
    record.generation = generation;
    read_templates(record, at(indexed_job, "spec", "template"));
  }
  if (indexed_job_ended(at(indexed_job, "status"))) {
    seen.state = ObservedJob::State::Ended;
    record.pod_template = nullptr;
    record.node_templates.clear();
  }
  if (is_being_deleted(indexed_job)) seen.state = ObservedJob::State::Deleting;
}

}  // namespace

bool Intake::observe_batch_job(const Json& batch_job) {
  const kube::ObjectRef ref = kube::ref_of(batch_job);
  Record& record = records_.find_or_add({ref.ns, ref.name, ref.uid});
  if (kube::version_of(batch_job) <= record.version) return false;
  record.version = kube::version_of(batch_job);
  const int64_t generation = integer(batch_job, "metadata", "generation").value_or(0);
  const bool edited = record.exists && generation != record.generation;
  record.generation = generation;
  record.annotation_bytes = bytes_of_annotations(batch_job);
  record.awaited_status.reset();
  requests_.guard(record, [&] { translate(record, batch_job, edited); });
  return edited;
}

void Intake::translate(Record& record, const Json& batch_job, bool edited) {
  const Json& status = at(batch_job, "status");
  const bool is_managed = context_.planner.is_managed(record.id);
  if (is_being_deleted(batch_job)) {
    if (is_managed) status_writer_.observe(record, status);  // its dependents may yet act on what that stored
    note_deletion(record);
  } else if (!record.exists && may_yet_get_its_status(batch_job)) {
    await_status(record, batch_job);
  } else if (!is_managed || status_writer_.written_by_another(record, status) || later_format_of(status)) {
    load(record, batch_job);
  } else {
    status_writer_.observe(record, status);
    if (edited) context_.observe(plan::BatchJobEdited{record.id, read_request(record, batch_job)});
  }
}

// To take the job for a new one would run its finished children again.
void Intake::await_status(Record& record, const Json& batch_job) {
  context_.record_event(kBatchJobs, record.ref(), {false, "Waiting", "Waiting for the restore to put its status back"});
  record.awaited_status = context_.loop.after(kWaitForRestoredStatus, [this, &record, batch_job] {
    requests_.guard(record, [&] { load(record, batch_job); });
  });
}

void Intake::load(Record& record, const Json& batch_job) {
  const Json& status = at(batch_job, "status");
  record.exists = true;
  ++record.loads;
  requests_.forget(record);
  StatusWriter::start_from(record, status);
  plan::BatchJobLoaded loaded{
      .job = record.id,
      .created = timestamp(batch_job, "metadata", "creationTimestamp").value_or(context_.loop.now()),
      .request = read_request(record, batch_job)};
  if (const auto format = later_format_of(status)) {
    const SetAsideReason reason{SetAsideReason::Kind::LaterFormat, describe_later_format(*format)};
    context_.observe(plan::BatchJobUnreadable{record.id, reason, record.generation});
    return;
  }
  try {
    loaded.checkpoint = read_checkpoint(loaded.request.spec, status);
  } catch (const InputError& error) {
    context_.observe(
        plan::BatchJobUnreadable{record.id, {SetAsideReason::Kind::StatusDamaged, error.what()}, record.generation});
    return;
  }
  if (loaded.checkpoint) {
    record.stored.shown.run = loaded.checkpoint->run;
    record.stored.shown.end = loaded.checkpoint->end;
  }
  context_.observe(std::move(loaded));
}

void Intake::note_deletion(Record& record) {
  record.awaited_status.reset();
  if (!record.exists) return;
  record.exists = false;
  requests_.forget(record);
  context_.observe(plan::BatchJobDeleted{record.id});
}

void Intake::forget_batch_job(const kube::ObjectRef& batch_job) {
  Record* record = records_.find({batch_job.ns, batch_job.name, batch_job.uid});
  if (record == nullptr) return;
  note_deletion(*record);
  records_.erase_if_unused(*record);
}

void Intake::observe_job(const Json& indexed_job) {
  const kube::ObjectRef ref = kube::ref_of(indexed_job);
  const auto owner = indexed_job_owner(indexed_job);
  if (!owner) {
    forget_job(ref);
    return;
  }
  Record& record = records_.find_or_add(owner->job);
  JobRecord& job = record.jobs[owner->run];
  if (kube::version_of(indexed_job) <= job.version) return;
  if (job.seen.uid != ref.uid) {
    runs_.erase(job.seen.uid);
    runs_[ref.uid] = {&record, owner->run};
    job = {};
    job.seen.uid = ref.uid;
    job.seen.activity.since = timestamp(indexed_job, "metadata", "creationTimestamp").value_or(Time());
  }
  job.version = kube::version_of(indexed_job);
  read_job(job, indexed_job, context_.loop.now());
  context_.observe(plan::JobSeen{record.id, owner->run, job.seen});
}

void Intake::forget_job(const kube::ObjectRef& indexed_job) {
  const auto known = runs_.extract(indexed_job.uid);
  if (known.empty()) return;
  const auto [record, run] = known.mapped();
  record->jobs.erase(run);
  context_.observe(plan::JobGone{record->id, run});
  records_.erase_if_unused(*record);
}

}  // namespace batchjob::control
