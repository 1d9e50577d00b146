#include "plan/stopping.h"

namespace batchjob::plan {

namespace {

std::optional<Stop> timeout_of(const PodState& pod, const JobSpec& spec) {
  const auto started = pod.started ? pod.started : pod.init_started;
  if (!spec.timeout || !started) return std::nullopt;
  // The start was rounded down to a second.
  return Stop{Stop::Cause::Timeout, std::string(kTimedOut), *started + *spec.timeout + 1s};
}

}  // namespace

const StopOrder* order_for(const JobSpec& spec, Index index, bool has_node) {
  if (spec.terminate && spec.terminate->covers(index)) return &spec.terminate->first_for(index);
  return spec.cancel && spec.cancel->covers(index) && !has_node ? &spec.cancel->first_for(index) : nullptr;
}

std::optional<Stop> next_stop(const Job& job, Index index, const Attempt& attempt, const Limits& limits, Time now) {
  const PodState& pod = attempt.pod;
  if (const StopOrder* order = order_for(job.spec, index, !pod.node.empty())) {
    return Stop{Stop::Cause::Order, order->reason, now};
  }

  // What kept this pod from starting may have been mended.
  if (!pod.any_started && !attempt.obstacle().empty()) {
    if (pod.run < job.run_of_last_rerun) return Stop{Stop::Cause::Cleanup, "A rerun replaced it", now};
    if (attempt.misplaced && pod.node.empty())
      return Stop{Stop::Cause::Cleanup, "Its compute environment changed", now};
  }

  const std::optional<Stop> cannot_start = attempt.trouble.stop(limits.start_timeout, now);
  const std::optional<Stop> timeout = timeout_of(pod, job.spec);
  return timeout && (!cannot_start || timeout->at < cannot_start->at) ? timeout : cannot_start;
}

void restore_stop_cause(PodState& pod, const std::optional<Stop>& sent, const JobSpec& spec) {
  if (pod.stop && (pod.stop->ours() || pod.stop->cause == Stop::Cause::Disruption)) return;
  const std::optional<Time> shown_at = pod.stop ? pod.stop->at : std::nullopt;
  if (sent && (pod.stop || pod.has_our_deadline)) {
    // Our deadline had passed long before we set it, so its time says nothing.
    const bool only_ours = pod.has_our_deadline && (!pod.stop || pod.stop->cause == Stop::Cause::Deadline);
    pod.stop = sent;
    pod.stop->at = earliest(sent->at, only_ours ? pod.deletion_asked : shown_at);
  } else if (const auto timeout = timeout_of(pod, spec); timeout && shown_at >= timeout->at) {
    pod.stop = {Stop::Cause::Deadline, timeout->reason, shown_at};
  }
}

std::optional<Time> end_time(const Attempt& attempt, const Limits& limits) {
  const PodState& pod = attempt.pod;
  // A deleted pod is never given a node.
  if (attempt.gone || pod.terminal || (pod.deleted && pod.node.empty())) return Time();
  return pod.deleted ? std::optional(*pod.deleted + limits.lost_timeout) : std::nullopt;
}

}  // namespace batchjob::plan
