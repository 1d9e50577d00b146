#include "plan/gate.h"

#include <fmt/format.h>

namespace batchjob::plan {
namespace {

using Type = Dependency::Type;

/// With the prerequisite out of reach, only the binding is left to go by.
Verdict recall(const Job& job, size_t entry, Index index) {
  const Binding& binding = job.progress.bindings[entry];
  if (binding.uid.empty()) return Verdict::Wait;
  if (job.progress.children[index].outcome == Outcome::DependencyFailed) {
    return binding.met ? Verdict::Met : Verdict::Failed;
  }
  if (binding.end) return Verdict::Met;
  const Job* prerequisite = job.prerequisites[entry];
  return prerequisite != nullptr && prerequisite->state == Job::State::Unreadable ? Verdict::Wait : Verdict::Failed;
}

}  // namespace

Verdict verdict_of(const Job& job, size_t entry, Index index) {
  const Dependency& dependency = job.spec.dependencies[entry];
  if (dependency.type == Type::Sequential) {
    // Unstored outcomes count here, since one write stores them with all that follows from them.
    return index == 0 ? Verdict::Met : verdict_on(job.progress.children[index - 1].outcome, dependency.condition);
  }
  const Job* prerequisite = job.prerequisites[entry];
  if (prerequisite == nullptr || !prerequisite->readable()) return recall(job, entry, index);
  if (!fits(dependency, job.spec.size, prerequisite->spec.size)) return Verdict::Wait;

  const Outcome outcome = dependency.type == Type::Standard
                              ? prerequisite->visible_outcome()
                              : prerequisite->visible_outcome(dependency.type == Type::NToN ? index : dependency.child);
  if (outcome == Outcome::Open && prerequisite->state == Job::State::Deleted) return Verdict::Failed;
  return verdict_on(outcome, dependency.condition);
}

Gate gate_of(const Job& job, Index index) {
  Gate gate;
  for (size_t entry = 0; entry < job.spec.dependencies.size() && !gate.failed; ++entry) {
    const Verdict verdict = verdict_of(job, entry, index);
    gate.waits |= verdict == Verdict::Wait;
    gate.skips |= verdict == Verdict::Skip;
    gate.failed |= verdict == Verdict::Failed;
    gate.previous_unstored |=
        job.spec.dependencies[entry].type == Type::Sequential && index > 0 && !job.children.stored(index - 1);
  }
  return gate;
}

bool all_wait(const Job& job) {
  if (job.children.count(Outcome::DependencyFailed) > 0) return false;
  bool waits = false;
  for (size_t entry = 0; entry < job.prerequisites.size(); ++entry) {
    const Type type = job.spec.dependencies[entry].type;
    if (type == Type::NToN || type == Type::Sequential) continue;
    const Verdict verdict = verdict_of(job, entry, 0);
    if (verdict == Verdict::Failed || verdict == Verdict::Skip) return false;
    waits |= verdict == Verdict::Wait;
  }
  return waits;
}

std::string misfit(const Job& job, const Dependency& entry, const Job& prerequisite) {
  if (fits(entry, job.spec.size, prerequisite.spec.size)) return "";
  return describe_misfit(entry, job.spec.size, prerequisite.spec.size);
}

}  // namespace batchjob::plan
