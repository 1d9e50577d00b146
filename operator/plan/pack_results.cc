#include "plan/pack_results.h"

#include "base/text.h"
#include "model/failures.h"

namespace batchjob::plan {
namespace {

using End = PackReport::End;
using Kind = AttemptResult::Kind;

/// Nothing had told the pod to stop.
bool ended_by_itself(const AttemptResult& of_pod) {
  return of_pod.kind == Kind::Succeeded || of_pod.kind == Kind::Failed;
}

AttemptResult given_back() { return {Kind::NeverStarted, {Cause::Kind::Unwanted, "Its pack ended before its turn"}}; }

/// Of a child that may have run, where the runner has not said how it ended.
AttemptResult unreported(AttemptResult of_pod) {
  of_pod.exit.log.clear();  // it is the report, or what is left of it
  if (of_pod.exit.code == 0) of_pod.exit.code.reset();
  if (ended_by_itself(of_pod)) return {Kind::Failed, {Cause::Kind::NoReport}, std::move(of_pod.exit)};
  return of_pod;
}

AttemptResult result_of(const PackReport::Result& reported, Time end, const AttemptResult& of_pod) {
  Exit exit{.code = reported.code, .log = reported.line, .at = end};
  switch (reported.end) {
    case End::Exited:
      return {reported.code == 0 ? Kind::Succeeded : Kind::Failed, {Cause::Kind::ContainerExited}, exit};
    case End::OutOfMemory:
      exit.cause = {Cause::Kind::OutOfMemory};
      return {Kind::Failed, {Cause::Kind::ContainerExited}, exit};
    case End::NotExecuted:
      exit.cause = {Cause::Kind::CannotStart, head(std::exchange(exit.log, ""), kMaxCauseBytes)};
      return {Kind::Failed, {Cause::Kind::FailedToStart}, exit};
    case End::TimedOut:
      return {Kind::Stopped, {Cause::Kind::TimedOut}, exit};
    case End::Terminated:
      return {Kind::Stopped, {Cause::Kind::Order}, exit};
    case End::Interrupted:
      if (!ended_by_itself(of_pod)) return {of_pod.kind, of_pod.status_reason, exit};
      return {Kind::Disrupted, {Cause::Kind::Disruption, "The pack's runner was sent a signal"}, exit};
    case End::Running:
      break;
  }
  // The child was killed together with the runner, as when the whole container runs out of memory.
  AttemptResult result = unreported(of_pod);
  if (ended_by_itself(of_pod) && result.exit.code) result.status_reason = {Cause::Kind::ContainerExited};
  return result;
}

void read_report(std::vector<EndedAttempt>& attempts, const PackReport& report, const AttemptResult& of_pod) {
  Time start = report.start();
  auto attempt = attempts.begin();
  for (const auto& [count, reported] : report.rows()) {
    for (size_t i = 0; i < count; ++i, ++attempt) {
      if (reported.end != End::NotExecuted) attempt->started = start;
      start += reported.took;
      attempt->result = result_of(reported, start, of_pod);
    }
  }
}

/// The runner has started, and any child may have run.
void read_lack_of_report(std::vector<EndedAttempt>& attempts, const ObservedPod& pod, AttemptResult of_pod) {
  // A pack outlasts its timeout when its node is lost. No child is known to have, so each may be retried.
  if (of_pod.status_reason.kind == Cause::Kind::TimedOut) {
    of_pod = {Kind::Disrupted, {Cause::Kind::Disruption, "The pack ran out of time and left no report"}, of_pod.exit};
  }
  for (EndedAttempt& attempt : attempts) attempt.result = unreported(of_pod);
  // Only the first is known to have started, so the pod's time is put down to that one.
  attempts.front().started = pod.started;
}

/// No child has run.
void read_failure_to_start(std::vector<EndedAttempt>& attempts, const ObservedPod& pod, AttemptResult of_pod) {
  if (of_pod.cause().kind == Cause::Kind::Order) return;  // each child that it is meant for fails at its next review
  if (of_pod.kind == Kind::Disrupted) of_pod.kind = Kind::NeverStarted;
  if (of_pod.kind == Kind::Succeeded) of_pod = unreported(of_pod);
  // An init container may fail or hang by chance, which costs one child an attempt when each has a pod of its own. An
  // image that cannot be pulled would fail them all.
  const bool may_be_chance = of_pod.kind != Kind::NeverStarted && (of_pod.exit.code || of_pod.kind == Kind::Stopped);
  for (EndedAttempt& attempt : attempts) {
    attempt.result = of_pod;
    if (may_be_chance || pod.pack->after_failure == Pack::AfterFailure::Stop) return;
  }
}

}  // namespace

bool report_tells_all(const ObservedPod& pod) {
  if (!pod.report || pod.report->rows().empty()) return false;
  const End last = pod.report->rows().back().result.end;
  return last != End::Interrupted && last != End::Running;
}

std::vector<EndedAttempt> attempts_in_pack(PodId id, const ObservedPod& pod, const AttemptResult& of_pod) {
  std::vector<EndedAttempt> attempts;
  attempts.reserve(pod.pack->children.size());
  for (const Pack::Child& child : pod.pack->children) {
    attempts.push_back(
        {.pod = id, .id = {child.index, child.ordinal}, .number = child.attempt, .result = given_back()});
  }
  if (pod.report) {
    read_report(attempts, *pod.report, of_pod);
  } else if (pod.running) {
    read_lack_of_report(attempts, pod, of_pod);
  } else {
    read_failure_to_start(attempts, pod, of_pod);
  }
  return attempts;
}

}  // namespace batchjob::plan
