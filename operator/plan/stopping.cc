#include "plan/stopping.h"

namespace batchjob::plan {
namespace {

std::optional<Stop> timeout_of(const ObservedPod& pod, const JobSpec& spec) {
  const auto started = pod.started ? pod.started : pod.init_started;
  if (!spec.timeout || !started) return std::nullopt;
  // The start was rounded down to a second.
  return Stop{Stop::Kind::Timeout, {Cause::Kind::TimedOut}, *started + *spec.timeout + 1s};
}

}  // namespace

const StopOrder* order_for(const JobSpec& spec, Index index, bool has_node) {
  if (spec.terminate && spec.terminate->covers(index)) return &spec.terminate->first_for(index);
  if (spec.cancel && spec.cancel->covers(index) && !has_node) return &spec.cancel->first_for(index);
  return nullptr;
}

std::optional<Stop> next_stop(const Job& job, Index index, const Pod& pod, const Limits& limits, Time now) {
  const bool has_node = !pod.seen.node.empty();
  if (const StopOrder* order = order_for(job.spec(), index, has_node)) {
    return Stop{Stop::Kind::Order, {Cause::Kind::Order, order->reason}, now};
  }

  // What kept this pod from starting may have been mended.
  if (!pod.seen.any_started && pod.obstacle()) {
    if (pod.seen.run < job.run_of_last_rerun) {
      return Stop{Stop::Kind::Cleanup, {Cause::Kind::Unwanted, "A rerun replaced it"}, now};
    }
    if (pod.misplaced && !has_node) {
      return Stop{Stop::Kind::Cleanup, {Cause::Kind::Unwanted, "Its compute environment changed"}, now};
    }
  }

  const std::optional<Stop> cannot_start = pod.trouble.stop(limits.start_timeout, now);
  const std::optional<Stop> timeout = timeout_of(pod.seen, job.spec());
  return timeout && (!cannot_start || timeout->at < cannot_start->at) ? timeout : cannot_start;
}

void restore_stop_cause(ObservedPod& pod, const Stop* sent, const JobSpec& spec) {
  if (pod.stop && (pod.stop->ours() || pod.stop->kind == Stop::Kind::Disruption)) return;
  const std::optional<Time> shown_at = pod.stop ? pod.stop->at : std::nullopt;
  if (sent != nullptr && (pod.stop || pod.has_our_deadline)) {
    // Our deadline had passed long before we set it, so its time says nothing.
    const bool only_ours = pod.has_our_deadline && (!pod.stop || pod.stop->kind == Stop::Kind::Deadline);
    pod.stop = *sent;
    pod.stop->at = earliest(sent->at, only_ours ? pod.deletion_asked : shown_at);
  } else if (const auto timeout = timeout_of(pod, spec); timeout && shown_at >= timeout->at) {
    pod.stop = {Stop::Kind::Deadline, timeout->cause, shown_at};
  }
}

std::optional<Time> end_time(const ObservedPod& pod, const Limits& limits) {
  if (pod.terminal) return Time();
  if (!pod.deleted) return std::nullopt;
  if (pod.node.empty()) return Time();  // a deleted pod is never given one
  return *pod.deleted + limits.lost_timeout;
}

}  // namespace batchjob::plan
