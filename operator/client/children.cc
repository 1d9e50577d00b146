#include "client/children.h"

#include "model/names.h"
#include "model/read_pod.h"
#include "model/read_spec.h"
#include "model/status.h"

namespace batchjob::client {
namespace {

using Result = plan::AttemptResult;

constexpr std::string_view kOneOf = "One of: ";

std::optional<Progress> progress_if_sound(const JobSpec& spec, const Json& status) try {
  return read_progress(spec, status);
} catch (const InputError&) {
  return std::nullopt;
}

/// A group keeps only the more telling of an attempt's two reasons, from which the other follows.
Result result_of(const Failure& failure) {
  Result result{Result::Kind::Failed, failure.reason, {.code = failure.exit_code}};
  if (!failure.sample) return result;  // no pod gave that reason, so it may be a user's words
  if (names_a_disruption(failure.reason)) result.kind = Result::Kind::Disrupted;
  for (const auto& [start, status_reason] : {std::pair("OutOfMemoryError:", kContainerExited),
                                             {"CannotPullContainerError:", kFailedToStart},
                                             {"CannotStartContainerError:", kFailedToStart}}) {
    if (failure.reason.starts_with(start)) result.exit.reason = std::exchange(result.status_reason, status_reason);
  }
  return result;
}

Result success_at(std::optional<Time> time) {
  return {.status_reason = std::string(kContainerExited), .exit = {.code = 0, .at = time}};
}

/// Nothing if it used no attempt, or its end has not been seen yet. `succeeded` is for what the status says:
/// afterwards, a success that was closely followed by a stop cannot be told from an exit that came of it.
std::optional<Result> result_of(const PodState& pod, bool succeeded) {
  const std::optional<Result> result = plan::judge(pod, pod.terminal || pod.deleted);
  if (succeeded || (result && result->kind == Result::Kind::Succeeded))
    return success_at(pod.exit ? pod.exit->at : std::nullopt);
  return result && result->kind != Result::Kind::NeverStarted ? result : std::nullopt;
}

}  // namespace

Pods find_pods(Session& session, const JobId& job, Index index) {
  Pods pods;
  session.list(kube::kPods, job.ns, fmt::format("{}={},{}={}", label::kJobName, job.name, label::kIndex, index),
               [&](const Json& pod) {
                 if (const auto identity = identify_pod(pod); identity && identity->is_of(job)) {
                   pods[identity->id] = read_pod(pod, *identity);
                 }
               });
  return pods;
}

Json effective_spec(const Json& job) {
  return with_definition(at(job, "spec"), at(job, "status", "checkpoint", "definition", "spec"));
}

Children::Children(const Json& object)
    : job(object), progress_(progress_if_sound(job.spec, batchjob::at(object, "status"))) {}

std::optional<Phase> Children::end_of(Index index) const {
  const Outcome outcome = outcome_of(index);
  if (!is_final(outcome)) return std::nullopt;
  return is_failure(outcome) ? Phase::Failed : Phase::Succeeded;
}

Outcome Children::outcome_of(Index index) const {
  if (progress_) return index < job.spec.size ? progress_->children[index].outcome : Outcome::Open;
  if (!job.settled) return Outcome::Open;
  return job.phase == Phase::Succeeded ? Outcome::Succeeded : Outcome::Failed;
}

Outcome Children::outcome_awaited(Index index, const Dependency& entry, const FindPrerequisite& find) const {
  const Awaited awaited = awaited_by(index, entry);
  if (awaited.kind == Awaited::Kind::Nothing) return Outcome::Succeeded;
  if (awaited.kind == Awaited::Kind::Sibling) return outcome_of(awaited.child);
  const auto prerequisite = find(entry.job);
  return prerequisite ? prerequisite->outcome_of(awaited.child) : Outcome::Open;
}

Phase Children::phase_without_pod(Index index, const FindPrerequisite& find) const {
  if (!progress_->admitted) return Phase::Submitted;
  if (job.count(Phase::Pending) == 0 || progress_->children[index].attempts > 0) return Phase::Runnable;
  if (job.count(Phase::Pending) == job.unfinished()) return Phase::Pending;
  // Some children wait and some do not, which only an entry that differs from child to child can bring about.
  for (size_t i = 0; i < job.spec.dependencies.size(); ++i) {
    const Dependency& entry = job.spec.dependencies[i];
    if (!differs_by_child(entry) || job.bindings[i].end) continue;
    if (verdict_on(outcome_awaited(index, entry, find), entry.condition) == Verdict::Wait) return Phase::Pending;
  }
  return Phase::Runnable;
}

Result Children::stored_failure(Index index) const {
  // A long list of indexes is cut short, so a child that is in none belongs to one of those.
  std::vector<const Failure*> possible;
  for (const Failure& failure : progress_->failures) {
    if (failure.indexes.contains(index)) return result_of(failure);
    if (failure.indexes.size() < failure.count && (failure.indexes.empty() || failure.indexes.back() < index))
      possible.push_back(&failure);
  }
  if (possible.size() == 1) return result_of(*possible.front());
  std::vector<std::string> causes;
  causes.reserve(possible.size());
  for (const Failure* failure : possible)
    causes.push_back(failure->reason + (failure->exit_code ? fmt::format(" (exit code {})", *failure->exit_code) : ""));
  return {Result::Kind::Failed, causes.empty() ? job.reason : fmt::format("{}{}", kOneOf, fmt::join(causes, "; "))};
}

Child Children::at(Index index, const Pods& pods, const FindPrerequisite& find) const {
  if (!progress_) return {.phase = job.phase, .end = {.status_reason = job.reason}};
  const ChildRecord record = progress_->children.at(index);
  if (record.outcome == Outcome::Skipping) return {.phase = Phase::Pending};
  if (record.outcome == Outcome::Skipped) return {Phase::Succeeded, {.status_reason = std::string(kSkipped)}};
  if (record.outcome == Outcome::DependencyFailed)
    return {Phase::Failed, {Result::Kind::Failed, std::string(kDependencyFailed)}};

  Child child;
  bool last_is_there = false;
  for (auto pod = pods.lower_bound({index, 0}); pod != pods.end() && pod->first.index == index; ++pod) {
    const auto& [id, state] = *pod;
    Attempt attempt{pod_name(job.id, id), state.node, state.run, state.started};
    const bool last = id.ordinal + 1 == record.ordinal;
    // Only a stored result counts, so a pod is live until its child's record has moved on.
    if (record.outcome == Outcome::Open && id.ordinal >= record.ordinal) {
      child.phase = phase_of(state);
      child.live = std::move(attempt);
    } else if (auto result = result_of(state, last && record.outcome == Outcome::Succeeded)) {
      attempt.result = std::move(*result);
      child.attempts.push_back(std::move(attempt));
      last_is_there = last;
    }
  }
  if (record.outcome == Outcome::Open) {
    if (!child.live) child.phase = phase_without_pod(index, find);
    return child;
  }

  child.phase = end_of(index).value();
  child.end = child.phase == Phase::Succeeded ? success_at(std::nullopt) : stored_failure(index);
  // A child may be failed by an order after its last attempt, so a pod speaks only where the status agrees or is vague.
  const bool vague = child.end.status_reason.starts_with(kOneOf) || child.end.status_reason == kOtherCauses;
  if (last_is_there && (vague || child.attempts.back().result.cause() == child.end.cause())) {
    child.end = child.attempts.back().result;
  } else if (!last_is_there && record.attempts > 0) {
    child.attempts.push_back({.result = child.end});
  }
  return child;
}

}  // namespace batchjob::client
