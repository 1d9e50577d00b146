#include "control/intake.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/ignored_fields.h"
#include "model/indexed_job.h"
#include "model/read_spec.h"
#include "model/status.h"

namespace batchjob::control {
namespace {

JobSpec take_spec(Record& record, const Json& batch_job) {
  record.generation = integer(batch_job, "metadata", "generation").value_or(0);
  record.spec = serialize(at(batch_job, "spec"));
  record.definition_reference = text(batch_job, "spec", "jobDefinition");
  if (record.definition_reference.empty()) record.definition = nullptr;
  const Json spec = with_definition(at(batch_job, "spec"), at(record.definition, "spec"));
  record.ignored_fields = ignored_job_fields(spec);
  return read_job_spec(spec);
}

}  // namespace

Record& Intake::record_of(const JobId& job) {
  auto& record = records_[{job.ns, job.uid}];
  if (!record) {
    record = std::make_shared<Record>();
    record->id = job;
  }
  return *record;
}

void Intake::observe_job(const Json& batch_job) {
  const kube::ObjectRef ref = kube::ref_of(batch_job);
  Record& record = record_of({ref.ns, ref.name, ref.uid});
  if (kube::version_of(batch_job) <= record.version) return;
  record.version = kube::version_of(batch_job);
  record.id.name = ref.name;

  const Json& status = at(batch_job, "status");
  if (at(batch_job, "metadata").contains("deletionTimestamp")) {
    if (record.live()) status_writer_.observed(record, status);
    remove(record);
  } else if (!record.live() || status_writer_.written_by_another(record, status)) {
    load(record, batch_job);
  } else {
    status_writer_.observed(record, status);
    if (integer(batch_job, "metadata", "generation") != record.generation) {
      context_.planner.update(*record.job, take_spec(record, batch_job));
    }
  }
}

void Intake::load(Record& record, const Json& batch_job) {
  const Json& status = at(batch_job, "status");
  try {
    auto progress = read_progress(read_job_spec(at(batch_job, "spec")), status);
    if (!progress && record.job != nullptr) throw InputError("it was erased");
    record.definition = at(status, "checkpoint", "definition");
    const Time created = timestamp(batch_job, "metadata", "creationTimestamp").value_or(context_.loop.now());
    record.job = &context_.planner.load(record.id, created, take_spec(record, batch_job), std::move(progress));
    StatusWriter::loaded(record, status);
  } catch (const InputError& error) {
    set_aside(record, error.what(), text(status, "statusReason"));
  }
}

void Intake::set_aside(Record& record, const std::string& why, const std::string& shown) {
  record.job = &context_.planner.load_unreadable(record.id);
  record.sent.reset();
  const std::string reason = fmt::format(
      "Stopped, so that no child runs twice: the status cannot be read ({}). Delete the job, or repair its status",
      why);
  if (reason == shown) return;
  context_.events.record(kBatchJobs, record.ref(), {true, "Unreadable", reason});
  const Json patch = {{"metadata", {{"resourceVersion", std::to_string(record.version)}}},
                      {"status", stalled_status(reason, context_.loop.now())}};
  context_.client.send(kube::Lane::Prompt,
                       kube::merge_patch(kBatchJobs.path(record.id.ns, record.id.name) + "/status", patch),
                       [](const kube::Response&) {});
}

void Intake::find_wiped() {
  for (const auto& [key, record] : records_) {
    if (record->live() && record->status_id.empty() && !record->runs.empty()) set_aside(*record, "it was erased", "");
  }
}

void Intake::remove(Record& record) {
  if (record.job != nullptr) context_.planner.remove(*std::exchange(record.job, nullptr));
}

void Intake::forget_job(const kube::ObjectRef& batch_job) {
  Record& record = record_of({batch_job.ns, batch_job.name, batch_job.uid});
  remove(record);
  discard_if_empty(record);
}

void Intake::discard_if_empty(const Record& record) {
  if (record.job == nullptr && record.runs.empty()) records_.erase({record.id.ns, record.id.uid});
}

void Intake::observe_run(const Json& indexed_job) {
  const kube::ObjectRef ref = kube::ref_of(indexed_job);
  const auto owner = indexed_job_owner(indexed_job);
  if (!owner) {
    forget_run(ref);
    return;
  }
  Record& record = record_of(owner->job);
  Run& run = record.runs[owner->run];
  if (kube::version_of(indexed_job) <= run.version) return;
  bool changed = run.uid != ref.uid;
  if (changed) {
    runs_.erase(run.uid);
    runs_[ref.uid] = {&record, owner->run};
    run = {};
    run.uid = ref.uid;
    run.created = timestamp(indexed_job, "metadata", "creationTimestamp").value_or(Time());
    run.mirrored_at = context_.loop.uptime();
    run.pod_template = at(indexed_job, "spec", "template");
    run.needs = read_needs(at(run.pod_template, "spec"));
  }
  const auto note = [&](bool& known, bool seen) { changed |= seen && !std::exchange(known, true); };
  note(run.deleting, at(indexed_job, "metadata").contains("deletionTimestamp"));
  note(run.ended, indexed_job_ended(at(indexed_job, "status")));
  run.version = kube::version_of(indexed_job);
  run.parallelism = integer(indexed_job, "spec", "parallelism").value_or(0);
  if (run.ended) run.pod_template = nullptr;
  if (changed) context_.touch(record);
}

void Intake::forget_run(const kube::ObjectRef& indexed_job) {
  const auto known = runs_.extract(indexed_job.uid);
  if (known.empty()) return;
  const auto [record, number] = known.mapped();
  record->runs.erase(number);
  context_.touch(*record);
  discard_if_empty(*record);
}

}  // namespace batchjob::control
