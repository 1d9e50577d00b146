#include "client/pipeline.h"

#include <set>

namespace batchjob::client {
namespace {

using Role = RerunCandidate::Role;
/// By a job's UID: its children whose results the rerun takes back.
using TakenBack = std::map<std::string, IndexSet>;

/// Whether the child waits for any that is taken back. `own` has those of its own job, up to this one.
bool awaits_any(const JobSummary& job, Index index, const TakenBack& others, const IndexSet& own) {
  for (size_t entry = 0; entry < job.spec.dependencies.size(); ++entry) {
    const Dependency& dependency = job.spec.dependencies[entry];
    const Awaited awaited = awaited_by(index, dependency);
    if (awaited.kind == Awaited::Kind::Sibling && own.contains(awaited.child)) return true;
    const auto theirs = others.find(job.bindings[entry].uid);
    if (theirs == others.end()) continue;
    if (awaited.kind == Awaited::Kind::Prerequisite || theirs->second.contains(awaited.child)) return true;
  }
  return false;
}

struct Effect {
  IndexSet taken_back;
  IndexSet to_force;
  bool reaches_own_failure = false;
};

Effect effect_on(const RerunCandidate& candidate, const TakenBack& others, Outdating outdating, bool reruns_failures) {
  const JobSummary& job = candidate.children->job;
  const ChildRecords* records = candidate.children->records();
  const bool has_pods = job.count(Phase::Runnable) + job.count(Phase::Starting) + job.count(Phase::Running) > 0;
  Effect effect{.taken_back = {}, .to_force = candidate.forced};
  for (Index index = 0; records != nullptr && index < records->size(); ++index) {
    const Outcome outcome = (*records)[index].outcome;
    const bool follows = outdating == Outdating::RunAgain && awaits_any(job, index, others, effect.taken_back);
    if (follows || candidate.forced.contains(index) || (reruns_failures && outcome == Outcome::Failed)) {
      effect.taken_back.insert(index);
    }
    if (follows && !is_failure(outcome) && (outcome != Outcome::Open || has_pods)) effect.to_force.insert(index);
    effect.reaches_own_failure |= follows && outcome == Outcome::Failed;
  }
  return effect;
}

bool is_asked_for(const RerunCandidate& candidate, const TakenBack& others) {
  if (candidate.role != Role::Selected) return candidate.role == Role::Named;
  const JobSummary& job = candidate.children->job;
  const ChildRecords* records = candidate.children->records();
  if (!candidate.forced.empty() || (records != nullptr && records->count(Outcome::Failed) > 0)) return true;
  // A prerequisite that has been replaced is bound again only by a rerun.
  const auto is_rerun = [&](const Binding& binding) { return others.contains(binding.uid); };
  return job.phase == Phase::Failed && std::ranges::none_of(job.bindings, is_rerun);
}

}  // namespace

std::vector<size_t> dependency_order(const std::vector<const JobSummary*>& jobs) {
  std::map<std::string_view, size_t> positions;
  for (size_t i = 0; i < jobs.size(); ++i) positions[jobs[i]->id.name] = i;
  std::vector<std::vector<size_t>> dependents(jobs.size());
  std::vector<size_t> unplaced(jobs.size());
  std::set<size_t> free;
  for (size_t i = 0; i < jobs.size(); ++i) {
    for (const Dependency& entry : jobs[i]->spec.dependencies) {
      if (!positions.contains(entry.job)) continue;
      dependents[positions.at(entry.job)].push_back(i);
      ++unplaced[i];
    }
    if (unplaced[i] == 0) free.insert(i);
  }
  std::vector<size_t> order;
  while (!free.empty()) {
    order.push_back(free.extract(free.begin()).value());
    for (const size_t dependent : dependents[order.back()]) {
      --unplaced[dependent];
      if (unplaced[dependent] == 0) free.insert(dependent);
    }
  }
  for (size_t i = 0; i < jobs.size(); ++i) {
    if (unplaced[i] > 0) order.push_back(i);
  }
  return order;
}

std::vector<RerunStep> plan_rerun(const std::vector<RerunCandidate>& candidates, Outdating outdating) {
  std::vector<const JobSummary*> jobs;
  jobs.reserve(candidates.size());
  for (const RerunCandidate& candidate : candidates) jobs.push_back(&candidate.children->job);
  std::vector<RerunStep> steps;
  TakenBack taken_back;
  for (const size_t position : dependency_order(jobs)) {
    const RerunCandidate& candidate = candidates[position];
    const bool is_asked = is_asked_for(candidate, taken_back);
    Effect effect = effect_on(candidate, taken_back, outdating, is_asked);
    if (is_asked || effect.reaches_own_failure || !effect.to_force.empty()) {
      // Any rerun of a job gives all its failed children fresh attempts.
      if (!is_asked) effect = effect_on(candidate, taken_back, outdating, true);
      steps.push_back({position, std::move(effect.to_force), is_asked});
    }
    if (!effect.taken_back.empty()) taken_back[jobs[position]->id.uid] = std::move(effect.taken_back);
  }
  return steps;
}

}  // namespace batchjob::client
