#include "plan/pack_results.h"

#include "base/text.h"
#include "model/failures.h"

namespace batchjob::plan {
namespace {

using End = PackReport::End;
using Kind = AttemptResult::Kind;

/// Nothing had told the pod to stop.
bool ended_by_itself(const AttemptResult& whole) { return whole.kind == Kind::Succeeded || whole.kind == Kind::Failed; }

AttemptResult given_back() { return {Kind::NeverStarted, {Cause::Kind::Unwanted, "Its pack ended before its turn"}}; }

/// Of a child that may have run, where the runner has not said how it ended.
AttemptResult unreported(AttemptResult whole) {
  whole.exit.log.clear();  // it is the report, or what is left of it
  if (whole.exit.code == 0) whole.exit.code.reset();
  if (ended_by_itself(whole)) return {Kind::Failed, {Cause::Kind::NoReport}, std::move(whole.exit)};
  return whole;
}

AttemptResult result_of(const PackReport::Result& reported, Time end, const AttemptResult& whole) {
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
      if (!ended_by_itself(whole)) return {whole.kind, whole.status_reason, exit};
      return {Kind::Disrupted, {Cause::Kind::Disruption, "The pack's runner was sent a signal"}, exit};
    case End::Running:
      break;
  }
  // The child was killed together with the runner, as when the whole container runs out of memory.
  AttemptResult result = unreported(whole);
  if (ended_by_itself(whole) && result.exit.code) result.status_reason = {Cause::Kind::ContainerExited};
  return result;
}

void read_report(std::vector<EndedAttempt>& attempts, const PackReport& report, const AttemptResult& whole) {
  Time start = report.start();
  auto attempt = attempts.begin();
  for (const auto& [count, reported] : report.rows()) {
    for (size_t i = 0; i < count; ++i, ++attempt) {
      if (reported.end != End::NotExecuted) attempt->started = start;
      start += reported.took;
      attempt->result = result_of(reported, start, whole);
    }
  }
}

/// The runner has started, and any child may have run.
void read_lack_of_report(std::vector<EndedAttempt>& attempts, const ObservedPod& pod, AttemptResult whole) {
  // A pack outlasts its timeout when its node is lost. No child is known to have, so each may be retried.
  if (whole.status_reason.kind == Cause::Kind::TimedOut) {
    whole = {Kind::Disrupted, {Cause::Kind::Disruption, "The pack ran out of time and left no report"}, whole.exit};
  }
  for (EndedAttempt& attempt : attempts) attempt.result = unreported(whole);
  // Only the first is known to have started, so the pod's time is put down to that one.
  attempts.front().started = pod.started;
}

/// No child has run.
void read_failure_to_start(std::vector<EndedAttempt>& attempts, const ObservedPod& pod, AttemptResult whole) {
  if (whole.cause().kind == Cause::Kind::Order) return;  // each child that it is meant for fails at its next review
  if (whole.kind == Kind::Disrupted) whole.kind = Kind::NeverStarted;
  if (whole.kind == Kind::Succeeded) whole = unreported(whole);
  // An init container may fail by chance, which costs one child an attempt when each has a pod of its own. An image
  // that cannot be pulled would fail them all.
  const bool may_be_chance = whole.kind != Kind::NeverStarted && (pod.any_started || whole.exit.code);
  for (EndedAttempt& attempt : attempts) {
    attempt.result = whole;
    if (may_be_chance || pod.pack->after_failure == Pack::AfterFailure::Stop) return;
  }
}

}  // namespace

bool report_tells_all(const ObservedPod& pod) {
  if (!pod.report || pod.report->rows().empty()) return false;
  const End last = pod.report->rows().back().result.end;
  return last != End::Interrupted && last != End::Running;
}

std::vector<EndedAttempt> attempts_in_pack(PodId id, const ObservedPod& pod, const AttemptResult& whole) {
  std::vector<EndedAttempt> attempts;
  attempts.reserve(pod.pack->children.size());
  for (const Pack::Child& child : pod.pack->children) {
    attempts.push_back(
        {.pod = id, .id = {child.index, child.ordinal}, .number = child.attempt, .result = given_back()});
  }
  if (pod.report) {
    read_report(attempts, *pod.report, whole);
  } else if (pod.running) {
    read_lack_of_report(attempts, pod, whole);
  } else {
    read_failure_to_start(attempts, pod, whole);
  }
  return attempts;
}

}  // namespace batchjob::plan
