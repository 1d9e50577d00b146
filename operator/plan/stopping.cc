#include "plan/stopping.h"

#include "plan/attempts.h"
#include "plan/nodes.h"

#include <fmt/format.h>

namespace batchjob::plan {
namespace {

/// How long a pack may take to show a note, before we take it that admission has refused or erased that.
constexpr Duration kNoteShowsWithin = 10s;

/// A runner times each child by itself. This is for one that has failed to, and for a timeout that a rerun has brought.
Duration allowance_for(const ObservedPod& pod) {
  return pod.pack && pod.started ? pod.pack->max_seconds + pod.pack->grace_period + 5s : 0s;
}

std::optional<Stop> timeout_of(const ObservedPod& pod, const JobSpec& spec) {
  const auto started = pod.started ? pod.started : pod.init_started;
  if (!spec.timeout || !started) return std::nullopt;
  // The start was rounded down to a second.
  return Stop{Stop::Kind::Timeout, {Cause::Kind::TimedOut}, *started + allowance_for(pod) + *spec.timeout + 1s};
}

/// Our deadline has passed long before we set it, so its time is no sign of when the pod was told to stop.
std::optional<Time> first_sign_of_stop(const ObservedPod& pod) {
  const bool shows_only_our_deadline = pod.has_our_deadline && (!pod.stop || pod.stop->kind == Stop::Kind::Deadline);
  if (shows_only_our_deadline) return pod.deletion_asked;
  return pod.stop.value().at;
}

Stop stop_by(const StopOrder& order, Time at) { return {Stop::Kind::Order, {Cause::Kind::Order, order.reason}, at}; }

/// A pack whose runner has started is stopped only if a note cannot spare its other children.
std::optional<Stop> ordered_stop_of_pack(const Job& job, const Pod& pod, Time now) {
  const StopOrder* first = nullptr;
  bool covers_all = true;
  for (const Pack::Child& child : pod.seen.pack->children) {
    const StopOrder* order = order_for(job, child.index, !pod.seen.node.empty());
    if (first == nullptr) first = order;
    covers_all &= order != nullptr;
  }
  if (first == nullptr) return std::nullopt;
  const bool cannot_read_note = pod.seen.node.empty() || (!pod.seen.running && pod.obstacle());
  if (covers_all || cannot_read_note) return stop_by(*first, now);
  if (!pod.sent_note || pod.sent_note->text == pod.seen.end_note) return std::nullopt;
  return stop_by(*first, pod.sent_note->at + kNoteShowsWithin);
}

std::optional<Stop> ordered_stop(const Job& job, PodId id, const Pod& pod, Time now) {
  if (id.is_pack()) return ordered_stop_of_pack(job, pod, now);
  const StopOrder* order = order_for(job, id.attempt().index, !pod.seen.node.empty());
  return order == nullptr ? std::nullopt : std::optional(stop_by(*order, now));
}

/// The job's timeout and `cancel` reach such a node only through its main one.
std::optional<Stop> next_stop_of_other_node(const Job& job, PodId id, const Pod& pod, const Limits& limits, Time now) {
  if (const StopOrder* order = order_for(job, 0, true)) return stop_by(*order, now);
  if (!has_main_node(job, id)) {
    return Stop{Stop::Kind::Cleanup, {Cause::Kind::Unwanted, "Its main node has ended"}, now};
  }
  return pod.trouble.stop(limits.start_timeout, now);
}

std::optional<StopOrder> early_stop_due(const Job& job) {
  if (const std::optional<Blocked>& blocked = job.checkpoint().blocked; blocked && blocked->expired) {
    // These are AWS's words.
    return StopOrder{fmt::format("Canceled by JobStateTimeLimit action due to reason: {}", name_of(blocked->by))};
  }
  const std::optional<FailureLimit>& limit = job.spec().stop_after_failures;
  const size_t most = limit ? std::max<size_t>(limit->rounded_up(job.spec().size), 1) : SIZE_MAX;
  if (job.checkpoint().own_failures < most) return std::nullopt;
  return StopOrder{
      fmt::format("Cancelled by stopAfterFailures, since {} {} failed", most, most == 1 ? "child" : "children")};
}

std::optional<Stop> sooner(const std::optional<Stop>& a, const std::optional<Stop>& b) {
  return b && (!a || b->at < a->at) ? b : a;
}

}  // namespace

const StopOrder* order_for(const Job& job, Index index, bool has_node) {
  const JobSpec& spec = job.spec();
  // An order for some children is not for the stand-in of all.
  const auto applies = [&](const std::optional<StopOrder>& order) {
    return order && order->covers(index) && (!order->indexes || spec.sizing == Sizing::Known);
  };
  if (applies(spec.terminate)) return &spec.terminate->first_for(index);
  if (has_node) return nullptr;
  if (applies(spec.cancel)) return &spec.cancel->first_for(index);
  return job.early_stop ? &*job.early_stop : nullptr;
}

void follow_early_stop(Job& job) {
  std::optional<StopOrder> order = early_stop_due(job);
  if (order && !job.early_stop) {
    job.children.review_all();
    job.pods.review_all();
  }
  job.early_stop = std::move(order);
}

std::string end_note_for(const Job& job, const Pack& pack) {
  const JobSpec& spec = job.spec();
  // After a rerun, the children that have not started are to run what the spec says now.
  bool must_end = spec.suspend || pack.rerun < job.checkpoint().rerun;
  std::vector<Index> to_stop;
  for (const Pack::Child& child : pack.children) {
    const bool is_unwanted = !is_current(job, {child.index, child.ordinal});
    if (is_unwanted || order_for(job, child.index, true) != nullptr) to_stop.push_back(child.index);
    must_end |= is_unwanted || order_for(job, child.index, false) != nullptr;
  }
  return must_end ? end_note(to_stop) : "";
}

std::optional<Stop> next_stop(const Job& job, PodId id, const Pod& pod, const Limits& limits, Time now) {
  if (must_give_up(job, id.attempt())) {
    return Stop{Stop::Kind::Cleanup, {Cause::Kind::Unwanted, std::string(kNodesGivenUp)}, now};
  }
  if (id.is_other_node()) return next_stop_of_other_node(job, id, pod, limits, now);
  const bool has_node = !pod.seen.node.empty();
  std::optional<Stop> ordered = ordered_stop(job, id, pod, now);
  if (ordered && ordered->at <= now) return ordered;

  if (!pod.seen.any_started && !id.is_pack() && must_run_again(job, id.attempt().index, pod)) {
    return Stop{Stop::Kind::Cleanup, {Cause::Kind::Unwanted, "A rerun replaced it"}, now};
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

  return sooner(ordered, sooner(pod.trouble.stop(limits.start_timeout, now), timeout_of(pod.seen, job.spec())));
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
