#include "plan/stopping.h"

namespace batchjob::plan {
namespace {

std::optional<Stop> timeout_of(const ObservedPod& pod, const JobSpec& spec) {
  const auto started = pod.started ? pod.started : pod.init_started;
  if (!spec.timeout || !started) return std::nullopt;
  // The start was rounded down to a second.
  return Stop{Stop::Kind::Timeout, {Cause::Kind::TimedOut}, *started + *spec.timeout + 1s};
}

/// Our deadline has passed long before we set it, so its time is no sign of when the pod was told to stop.
std::optional<Time> first_sign_of_stop(const ObservedPod& pod) {
  const bool shows_only_our_deadline = pod.has_our_deadline && (!pod.stop || pod.stop->kind == Stop::Kind::Deadline);
  if (shows_only_our_deadline) return pod.deletion_asked;
  return pod.stop.value().at;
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
  const bool shows_its_cause = pod.stop && (pod.stop->ours() || pod.stop->kind == Stop::Kind::Disruption);
  if (shows_its_cause) return;

  const bool shows_a_stop = pod.stop || pod.has_our_deadline;
  if (sent != nullptr && shows_a_stop) {
    const std::optional<Time> first_sign = first_sign_of_stop(pod);
    pod.stop = *sent;
    pod.stop->at = earliest(sent->at, first_sign);
    return;
  }
  // We may have sent it before a restart. A stop that came after the timeout is put down to that.
  const std::optional<Stop> timeout = timeout_of(pod, spec);
  if (timeout && pod.stop && pod.stop->at >= timeout->at) {
    pod.stop = {Stop::Kind::Deadline, timeout->cause, pod.stop->at};
  }
}

std::optional<Time> lost_at(const ObservedPod& pod, const Limits& limits) {
  if (!pod.deleted) return std::nullopt;
  return *pod.deleted + limits.lost_timeout;
}

bool has_ended(const ObservedPod& pod, const Limits& limits, Time now) {
  if (pod.terminal) return true;
  if (pod.deleted && pod.node.empty()) return true;  // a deleted pod is never given one
  const std::optional<Time> lost = lost_at(pod, limits);
  return lost && *lost <= now;
}

}  // namespace batchjob::plan
