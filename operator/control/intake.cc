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

std::string unreadable(const std::string& why) {
  return fmt::format(
      "Stopped, so that no child runs twice: the status cannot be read ({}). Delete the job, or repair its status",
      why);
}

/// Takes up what may change in a Job. Its template may while it is suspended, as when Kueue places it.
/// Returns whether the job's pods depend on the change.
bool take_job_spec(Run& run, const Json& indexed_job, Time now) {
  const bool suspended = flag(indexed_job, "spec", "suspend");
  const bool toggled = suspended != run.activity.suspended;
  if (toggled) run.activity = {suspended, now};
  if (const auto started = timestamp(indexed_job, "status", "startTime"); started && !suspended) {
    run.activity.since = *started;
  }
  run.parallelism = integer(indexed_job, "spec", "parallelism").value_or(0);
  const int64_t generation = integer(indexed_job, "metadata", "generation").value_or(1);
  if (generation == run.generation) return toggled;
  run.generation = generation;
  run.pod_template = at(indexed_job, "spec", "template");
  run.own_containers = own_containers(run.pod_template);
  run.needs = read_needs(at(run.pod_template, "spec"));
  return true;
}

}  // namespace

Record& Intake::record_of(const JobId& job) {
  auto& record = records_[{job.ns, job.uid}];
  if (!record) {
    record = std::make_shared<Record>();
    record->id = job;
    stems_[{job.ns, name_stem(job)}] = record.get();
  }
  return *record;
}

const Record* Intake::find(const JobId& job) const {
  const auto found = records_.find({job.ns, job.uid});
  return found == records_.end() ? nullptr : found->second.get();
}

const Record* Intake::find_by_stem(const std::string& ns, const std::string& stem) const {
  const auto found = stems_.find({ns, stem});
  return found == stems_.end() ? nullptr : found->second;
}

bool Intake::observe_job(const Json& batch_job) {
  const kube::ObjectRef ref = kube::ref_of(batch_job);
  Record& record = record_of({ref.ns, ref.name, ref.uid});
  if (kube::version_of(batch_job) <= record.version) return false;
  record.version = kube::version_of(batch_job);
  const int64_t generation_before = record.generation;
  context_.guard(record, [&] { take_in(record, batch_job); });
  return generation_before != 0 && record.generation != generation_before;
}

void Intake::take_in(Record& record, const Json& batch_job) {
  const Json& status = at(batch_job, "status");
  const int64_t generation = integer(batch_job, "metadata", "generation").value_or(0);
  if (at(batch_job, "metadata").contains("deletionTimestamp")) {
    if (record.live()) status_writer_.observed(record, status);
    remove(record);
  } else if (!record.live() || status_writer_.written_by_another(record, status)) {
    if (record.faulted && generation == record.generation) return;
    record.faulted = false;
    record.generation = generation;
    load(record, batch_job);
  } else {
    status_writer_.observed(record, status);
    if (generation != record.generation) {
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
    set_aside(record, unreadable(error.what()), text(status, "statusReason"));
  }
}

void Intake::fault(Record& record, const std::string& error) {
  record.faulted = true;
  set_aside(record,
            fmt::format("Stopped by a fault in the operator ({}). Any edit of the job's spec has it try again",
                        head(error, 400)),
            "");
}

void Intake::set_aside(Record& record, const std::string& reason, const std::string& shown) {
  record.job = &context_.planner.load_unreadable(record.id);
  record.sent.reset();
  context_.wake();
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
    if (record->live() && record->status_id.empty() && !record->runs.empty())
      set_aside(*record, unreadable("it was erased"), "");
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
  if (record.job != nullptr || !record.runs.empty()) return;
  if (const std::string stem = name_stem(record.id); find_by_stem(record.id.ns, stem) == &record) {
    stems_.erase({record.id.ns, stem});
  }
  records_.erase({record.id.ns, record.id.uid});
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
    run.activity.since = timestamp(indexed_job, "metadata", "creationTimestamp").value_or(Time());
    run.mirrored_at = context_.loop.uptime();
  }
  changed |= take_job_spec(run, indexed_job, context_.loop.now());
  const auto note = [&](bool& known, bool seen) { changed |= seen && !std::exchange(known, true); };
  note(run.deleting, at(indexed_job, "metadata").contains("deletionTimestamp"));
  note(run.ended, indexed_job_ended(at(indexed_job, "status")));
  run.version = kube::version_of(indexed_job);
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
