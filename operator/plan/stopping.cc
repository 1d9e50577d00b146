#include "plan/stopping.h"

namespace batchjob::plan {

const StopOrder* order_for(const JobSpec& spec, Index index, bool has_node) {
  if (spec.terminate && spec.terminate->covers(index)) return &*spec.terminate;
  return spec.cancel && spec.cancel->covers(index) && !has_node ? &*spec.cancel : nullptr;
}

std::optional<Stop> next_stop(const Job& job, Index index, const Attempt& attempt, const Limits& limits, Time now) {
  const JobSpec& spec = job.spec;
  const PodState& pod = attempt.pod;
  if (const StopOrder* order = order_for(spec, index, !pod.node.empty()))
    return Stop{Stop::Cause::Order, order->reason, now};

  // The rerun may have mended what keeps this pod from starting.
  if (pod.run < job.run_of_last_rerun && !pod.any_started && (!pod.obstacle.empty() || attempt.warning)) {
    return Stop{Stop::Cause::Cleanup, "A rerun replaced it", now};
  }

  std::optional<Stop> stop;
  if (attempt.failing_since) {
    stop = {Stop::Cause::CannotStart, pod.obstacle, pod.hopeless ? now : *attempt.failing_since + limits.start_timeout};
  }
  if (!pod.any_started && attempt.warning && attempt.warning->last - attempt.warning->first >= limits.start_timeout) {
    stop = {Stop::Cause::CannotStart, attempt.warning->reason, now};
  }
  if (const auto started = pod.started ? pod.started : pod.init_started; spec.timeout && started) {
    const Time due = *started + *spec.timeout + 1s;  // the start was rounded down to a second
    if (!stop || due < stop->at) stop = {Stop::Cause::Timeout, std::string(kTimedOut), due};
  }
  return stop;
}

std::optional<Time> end_time(const Attempt& attempt, const Limits& limits) {
  const PodState& pod = attempt.pod;
  // A deleted pod is never given a node.
  if (attempt.gone || pod.terminal || (pod.deleted && pod.node.empty())) return Time();
  return pod.deleted ? std::optional(*pod.deleted + limits.lost_timeout) : std::nullopt;
}

}  // namespace batchjob::plan
