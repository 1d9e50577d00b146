#include "plan/outdated.h"

#include "plan/attempts.h"

namespace batchjob::plan {
namespace {

/// Whether it has passed its prerequisites, and so will not look at them again.
bool has_begun(const Job& job, Index index) {
  const ChildRecord record = job.progress.child(index);
  if (is_final(record.outcome)) return !is_failure(record.outcome);
  const Pod* pod = pod_of_attempt(job, index);
  return pod == nullptr ? record.attempts > 0 : !must_run_again(job, index, *pod);
}

/// The children of a pack all have their pod before any has had its turn.
bool has_had_its_turn(const Job& job, Index index) {
  const Pod* pod = pod_of_attempt(job, index);
  return is_final(job.progress.child(index).outcome) || (pod != nullptr && !pod->seen.pack);
}

/// Stored or not.
Outcome present_outcome(const Job& job, Awaited awaited) {
  if (awaited.kind == Awaited::Kind::Prerequisite || job.spec().sizing == Sizing::Unknown) {
    return job.progress.outcome();
  }
  return awaited.child < job.spec().size ? job.progress.child(awaited.child).outcome : Outcome::Open;
}

/// The job whose result the child went by, if that result has been taken back; or else null.
const Job* job_rerun_since(const Job& job, size_t entry, Index index) {
  const Dependency& dependency = job.spec().dependencies[entry];
  const Awaited awaited = awaited_by(index, dependency);
  const bool is_sibling = awaited.kind == Awaited::Kind::Sibling;
  const Job* other = is_sibling ? &job : job.links.prerequisites()[entry];
  if (other == nullptr || !is_managed(other->stage()) || other->checkpoint().run == 0) return nullptr;
  if (is_sibling && !has_had_its_turn(job, index)) return nullptr;
  const Verdict verdict = verdict_on(present_outcome(*other, awaited), dependency.condition);
  const bool was_skipped = job.progress.child(index).outcome == Outcome::Skipped;
  const bool was_taken_back = was_skipped ? verdict == Verdict::Wait : verdict != Verdict::Met;
  return was_taken_back ? other : nullptr;
}

}  // namespace

void review_outdated(Job& job, Index index) {
  if (job.spec().dependencies.empty()) return;
  if (!has_begun(job, index)) {
    job.progress.unmark_outdated(index);
    return;
  }
  for (size_t entry = 0; entry < job.spec().dependencies.size(); ++entry) {
    if (const Job* rerun = job_rerun_since(job, entry, index)) job.progress.mark_outdated(index, rerun->id.name);
  }
}

void note_unseen_rerun(Job& job, size_t entry) {
  const Dependency& dependency = job.spec().dependencies[entry];
  // Nothing tells which of its children were rerun.
  if (dependency.type != Dependency::Type::Standard) return;
  for (Index index = 0; index < job.spec().size; ++index) {
    if (has_begun(job, index)) job.progress.mark_outdated(index, dependency.job);
  }
}

}  // namespace batchjob::plan
