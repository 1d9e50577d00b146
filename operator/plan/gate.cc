#include "plan/gate.h"

#include "plan/offered_items.h"

namespace batchjob::plan {
namespace {

/// With the prerequisite out of reach, only the binding is left to go by.
Verdict verdict_from_binding(const Job& job, size_t entry, Index index) {
  const Binding& binding = job.checkpoint().bindings[entry];
  if (!binding.is_bound()) return Verdict::Wait;
  if (job.progress.child(index).outcome == Outcome::DependencyFailed) {
    return binding.was_met() ? Verdict::Met : Verdict::Failed;
  }
  if (binding.end) return Verdict::Met;
  const Job* prerequisite = job.links.prerequisites()[entry];
  const bool may_be_repaired = prerequisite != nullptr && is<stage::SetAside>(prerequisite->stage());
  return may_be_repaired || binding.awaits_restore ? Verdict::Wait : Verdict::Failed;
}

Verdict verdict_by_outcome(const Job& job, size_t entry, Index index) {
  const Dependency& dependency = job.spec().dependencies[entry];
  const Awaited awaited = awaited_by(index, dependency);
  if (awaited.kind == Awaited::Kind::Nothing) return Verdict::Met;
  if (awaited.kind == Awaited::Kind::Sibling) {
    // Unstored outcomes count here, since one write stores them with all that follows from them.
    return verdict_on(job.progress.child(awaited.child).outcome, dependency.condition);
  }
  const Job* prerequisite = job.links.prerequisites()[entry];
  if (prerequisite == nullptr || !is_readable(prerequisite->stage())) return verdict_from_binding(job, entry, index);
  const bool is_deleted = is<stage::Deleted>(prerequisite->stage());
  // A stand-in's outcome is that of all the children that it stands for.
  const bool is_whole = awaited.kind == Awaited::Kind::Prerequisite || prerequisite->spec().sizing == Sizing::Unknown;
  if (!is_whole && !can_pair(job, entry, *prerequisite)) {
    if (is_deleted) return Verdict::Failed;
    // A job that never gets its items must still come to an end.
    const bool has_no_say =
        job.spec().sizing == Sizing::Unknown && prerequisite->progress.stored_outcome() != Outcome::Open;
    return has_no_say && differs_by_child(dependency) ? Verdict::Met : Verdict::Wait;
  }
  const Outcome outcome =
      is_whole ? prerequisite->progress.stored_outcome() : prerequisite->progress.stored_outcome(awaited.child);
  if (outcome == Outcome::Open && is_deleted) return Verdict::Failed;
  return verdict_on(outcome, dependency.condition);
}

/// Of the entry that the items were to come from, when its condition holds and there are none.
Verdict verdict_without_items(const Job& job) {
  const Job* source = source_of_items(job);
  if (source == nullptr) return job.progress.child(0).outcome == Outcome::Skipping ? Verdict::Skip : Verdict::Failed;
  const Verdict verdict = verdict_on(source->progress.stored_outcome(), Dependency::Condition::Succeeded);
  return verdict == Verdict::Met ? Verdict::Wait : verdict;  // `find_misfit` says what is wrong with its output
}

}  // namespace

Verdict verdict_of(const Job& job, size_t entry, Index index) {
  if (entry != job.spec().items_entry) return verdict_by_outcome(job, entry, index);
  if (items_are_due(job)) return Verdict::Wait;
  const Verdict verdict = verdict_by_outcome(job, entry, index);
  return verdict == Verdict::Met && job.spec().sizing == Sizing::Unknown ? verdict_without_items(job) : verdict;
}

Gate gate_of(const Job& job, Index index) {
  Gate gate{.waits = job.spec().sizing == Sizing::Unknown && !job.spec().items_entry};
  for (size_t entry = 0; entry < job.spec().dependencies.size() && !gate.failed; ++entry) {
    const Awaited awaited = awaited_by(index, job.spec().dependencies[entry]);
    if (!still_applies(awaited, job.progress.child(index).attempts)) continue;
    const Verdict verdict = verdict_of(job, entry, index);
    gate.waits |= verdict == Verdict::Wait;
    gate.skips |= verdict == Verdict::Skip;
    gate.failed |= verdict == Verdict::Failed;
    gate.sibling_unstored |= awaited.kind == Awaited::Kind::Sibling && !job.progress.stored(awaited.child);
  }
  return gate;
}

bool other_jobs_let_run(const Job& job, Index index) {
  for (size_t entry = 0; entry < job.spec().dependencies.size(); ++entry) {
    const bool is_sequential = job.spec().dependencies[entry].type == Dependency::Type::Sequential;
    if (!is_sequential && verdict_of(job, entry, index) != Verdict::Met) return false;
  }
  return true;
}

bool waits_as_a_whole(const Job& job) {
  for (size_t entry = 0; entry < job.links.prerequisites().size(); ++entry) {
    if (!differs_by_child(job.spec().dependencies[entry]) && verdict_of(job, entry, 0) == Verdict::Wait) return true;
  }
  return false;
}

bool all_wait(const Job& job) {
  if (job.progress.count(Outcome::DependencyFailed) > 0) return false;
  for (size_t entry = 0; entry < job.links.prerequisites().size(); ++entry) {
    if (differs_by_child(job.spec().dependencies[entry])) continue;
    const Verdict verdict = verdict_of(job, entry, 0);
    if (verdict == Verdict::Failed || verdict == Verdict::Skip) return false;
  }
  return waits_as_a_whole(job);
}

}  // namespace batchjob::plan
