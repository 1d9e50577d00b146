#include "client/children.h"

#include "base/variant.h"
#include "model/checkpoint_codec.h"
#include "model/names.h"
#include "model/read_pod.h"
#include "model/read_spec.h"
#include "model/status.h"

namespace batchjob::client {
namespace {

using Result = plan::AttemptResult;

std::optional<Checkpoint> checkpoint_if_sound(const JobSpec& spec, const Json& status) try {
  return read_checkpoint(spec, status);
} catch (const InputError&) {
  return std::nullopt;
}

/// A group keeps only the more telling of an attempt's two reasons, from which the other follows.
Result result_of(const Failure& failure) {
  const Exit with_cause{.code = failure.exit_code, .cause = failure.cause};
  switch (failure.cause.kind) {
    case Cause::Kind::OutOfMemory:
      return {Result::Kind::Failed, {Cause::Kind::ContainerExited}, with_cause};
    case Cause::Kind::CannotPull:
    case Cause::Kind::CannotStart:
      return {Result::Kind::Failed, {Cause::Kind::FailedToStart}, with_cause};
    case Cause::Kind::Disruption:
      return {Result::Kind::Disrupted, failure.cause, {.code = failure.exit_code}};
    default:
      return {Result::Kind::Failed, failure.cause, {.code = failure.exit_code}};
  }
}

Result success_at(std::optional<Time> time) {
  return {Result::Kind::Succeeded, {Cause::Kind::ContainerExited}, {.code = 0, .at = time}};
}

/// Whether a pod's result is what ended its child. An order may fail a child after its last attempt.
bool explains(const Result& result, const Ending& stored) {
  const auto* known = std::get_if<Result>(&stored);
  if (known == nullptr) return is<ending::OneOf>(stored);
  return known->cause().kind == Cause::Kind::Various || known->cause() == result.cause();
}

std::string list_causes(const std::vector<Failure>& groups) {
  std::vector<std::string> causes;
  for (const Failure& group : groups) {
    std::string& cause = causes.emplace_back(to_text(group.cause));
    if (group.exit_code) cause += fmt::format(" (exit code {})", *group.exit_code);
  }
  return fmt::to_string(fmt::join(causes, "; "));
}

/// Nothing if it used no attempt, or its end has not been seen yet. `succeeded` is for what the status says:
/// afterwards, a success that was closely followed by a stop cannot be told from an exit that came of it.
std::optional<Result> result_of(const ObservedPod& pod, bool succeeded) {
  const std::optional<Result> result = plan::judge(pod, pod.terminal || pod.deleted);
  if (succeeded || (result && result->kind == Result::Kind::Succeeded)) {
    return success_at(pod.exit ? pod.exit->at : std::nullopt);
  }
  return result && result->kind != Result::Kind::NeverStarted ? result : std::nullopt;
}

}  // namespace

std::string to_text(const Ending& end) {
  return match(
      end,  //
      [](ending::Unfinished) { return std::string(); },
      [](const Result& result) {
        return result.kind == Result::Kind::Succeeded ? std::string() : to_text(result.cause());
      },
      [](ending::Skipped) { return to_text(Report::Skipped{1, 1}); },
      [](const ending::OneOf& one_of) { return "One of: " + list_causes(one_of.groups); },
      [](const ending::AsJob& as_job) { return as_job.reason; });
}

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
    : job(object), checkpoint_(checkpoint_if_sound(job.spec, batchjob::at(object, "status"))) {}

std::optional<Phase> Children::end_of(Index index) const {
  const Outcome outcome = outcome_of(index);
  if (!is_final(outcome)) return std::nullopt;
  return is_failure(outcome) ? Phase::Failed : Phase::Succeeded;
}

Outcome Children::outcome_of(Index index) const {
  if (checkpoint_) return index < job.spec.size ? checkpoint_->children[index].outcome : Outcome::Open;
  if (!job.has_ended) return Outcome::Open;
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
  if (!checkpoint_->admitted) return Phase::Submitted;
  if (job.count(Phase::Pending) == 0 || checkpoint_->children[index].attempts > 0) return Phase::Runnable;
  if (job.count(Phase::Pending) == job.unfinished()) return Phase::Pending;
  // Some children wait and some do not, which only an entry that differs from child to child can bring about.
  for (size_t i = 0; i < job.spec.dependencies.size(); ++i) {
    const Dependency& entry = job.spec.dependencies[i];
    if (!differs_by_child(entry) || job.bindings[i].end) continue;
    if (verdict_on(outcome_awaited(index, entry, find), entry.condition) == Verdict::Wait) return Phase::Pending;
  }
  return Phase::Runnable;
}

std::vector<Failure> Children::failures() const {
  if (!checkpoint_) return {};
  return shown_failures(*checkpoint_);
}

Ending Children::stored_failure(Index index) const {
  // A long list of indexes is cut short, so a child that is in none belongs to one of those.
  std::vector<const Failure*> possible;
  for (const Failure& group : checkpoint_->failures) {
    if (group.indexes.contains(index)) return result_of(group);
    if (!group.names_all() && (group.indexes.empty() || group.indexes.back() < index)) possible.push_back(&group);
  }
  if (possible.empty()) return ending::AsJob{job.reason};
  if (possible.size() == 1) return result_of(*possible.front());
  ending::OneOf one_of;
  for (const Failure* group : possible) one_of.groups.push_back({group->cause, group->exit_code});
  return one_of;
}

bool Children::add_attempts(Child& child, Index index, const Pods& pods) const {
  const ChildRecord record = checkpoint_->children.at(index);
  bool has_last = false;
  for (auto pod = pods.lower_bound({index, 0}); pod != pods.end() && pod->first.index == index; ++pod) {
    const auto& [id, seen] = *pod;
    Attempt attempt{pod_name(job.id, id), seen.node, seen.run, seen.started};
    const bool is_last = id.ordinal + 1 == record.ordinal;
    // Only a stored result counts, so a pod is live until its child's record has moved on.
    if (record.outcome == Outcome::Open && id.ordinal >= record.ordinal) {
      child.phase = phase_of(seen);
      child.live = std::move(attempt);
    } else if (auto result = result_of(seen, is_last && record.outcome == Outcome::Succeeded)) {
      attempt.result = std::move(*result);
      child.attempts.push_back(std::move(attempt));
      has_last = is_last;
    }
  }
  return has_last;
}

Child Children::at(Index index, const Pods& pods, const FindPrerequisite& find) const {
  if (!checkpoint_) return {job.phase, ending::AsJob{job.reason}};
  const ChildRecord record = checkpoint_->children.at(index);
  if (record.outcome == Outcome::Skipping) return {Phase::Pending};
  if (record.outcome == Outcome::Skipped) return {Phase::Succeeded, ending::Skipped{}};
  if (record.outcome == Outcome::DependencyFailed) {
    return {Phase::Failed, Result{Result::Kind::Failed, {Cause::Kind::DependencyFailed}}};
  }

  Child child;
  const bool has_last_pod = add_attempts(child, index, pods);
  if (record.outcome == Outcome::Open) {
    if (!child.live) child.phase = phase_without_pod(index, find);
    return child;
  }
  child.phase = end_of(index).value();
  child.end = child.phase == Phase::Succeeded ? success_at(std::nullopt) : stored_failure(index);
  if (!has_last_pod) {
    if (record.attempts > 0) child.attempts.push_back({.result = child.end});
  } else if (const auto& last = std::get<Result>(child.attempts.back().result); explains(last, child.end)) {
    child.end = last;
  }
  return child;
}

}  // namespace batchjob::client
