#include "plan/pod_tracker.h"

#include <utility>

#include "model/names.h"
#include "plan/admission.h"
#include "plan/child_review.h"

namespace batchjob::plan {
namespace {

/// How long after a pod's terminal phase the event of its eviction may still come.
constexpr Duration kEvictionEventGrace = 2s;
/// The same while events are being listed again, or cannot be watched.
constexpr Duration kEvictionEventPatience = 1min;

PodRef ref_of(const Job& job, PodId id, const Attempt& attempt) {
  return {job.id.ns, pod_name(job.id, id), attempt.pod.uid};
}

void review_child_of(Job& job, PodId id) {
  if (job.readable() && id.index < job.spec.size) job.children_to_review.insert(id.index);
}

void set_counted(bool& counted, bool wanted, size_t& count) {
  if (std::exchange(counted, wanted) != wanted) wanted ? ++count : --count;
}

void set_live(Job& job, Attempt& attempt, bool live, Scheduler& scheduler, Time now) {
  if (live && !attempt.live) {
    attempt.held = attempt.pod.claim;
    scheduler.hold(attempt.held, now);
    attempt.live_since = attempt.pod.started.value_or(now);
  } else if (!live && attempt.live) {
    scheduler.free(attempt.held, attempt.seen ? std::optional(now - attempt.live_since) : std::nullopt, now);
    if (attempt.seen) job.throttle.pod_ended(now);
  } else if (live && attempt.held.millicpus != attempt.pod.claim.millicpus) {  // by admission, or by a resize
    scheduler.free(attempt.held, std::nullopt, now);
    attempt.held.millicpus = attempt.pod.claim.millicpus;
    scheduler.hold(attempt.held, now);
  }
  set_counted(attempt.live, live, job.live);
  set_counted(attempt.unscheduled, live && attempt.pod.node.empty() && !attempt.pod.running, job.unscheduled);
}

}  // namespace

void PodTracker::begin(Job& job, PodId id, Claim claim, Time now) {
  job.pods[id] = {.pod = {.run = job.progress.run, .claim = claim},
                  .creating = true,
                  .live = true,
                  .unscheduled = true,
                  .held = std::move(claim),
                  .live_since = now,
                  .requested = now};
  ++job.live;
  ++job.unscheduled;
}

void PodTracker::drop(Job& job, PodId id, Scheduler& scheduler, Time now) {
  set_live(job, job.pods.at(id), false, scheduler, now);
  erase(job, id);
}

void PodTracker::erase(Job& job, PodId id) {
  Attempt& attempt = job.pods.at(id);
  set_alarm(job, id, attempt, std::nullopt);
  by_uid_.erase(attempt.pod.uid);
  job.obstructed.erase(id);
  job.pods.erase(id);
  job.pods_to_review.erase(id);
  review_child_of(job, id);
}

void PodTracker::identify(Job& job, PodId id, const std::string& uid) {
  Attempt& attempt = job.pods[id];
  by_uid_.erase(attempt.pod.uid);
  by_uid_[uid] = {&job, id};
  attempt.pod.uid = uid;
}

void PodTracker::observe(Job& job, PodId id, PodState state) {
  if (const auto done = released_.find(state.uid); done != released_.end()) {
    if (state.deleted && !std::exchange(done->second, true)) {
      releases.push_back({.pod = {job.id.ns, pod_name(job.id, id), state.uid}, .urgent = true});
    }
    return;
  }
  Attempt& attempt = job.pods[id];
  const bool older_than_asked_for = attempt.requested && state.run < attempt.pod.run;
  if (attempt.pod.uid != state.uid) {
    // If the name had another holder, nothing that we learnt of it or did to it applies.
    attempt = {.pod = {.uid = attempt.pod.uid},
               .creating = attempt.creating,
               .live = attempt.live,
               .unscheduled = attempt.unscheduled,
               .held = attempt.held,
               .live_since = attempt.live_since,
               .requested = attempt.requested,
               .wake = attempt.wake};
    identify(job, id, state.uid);
  }
  attempt.ended_before_rerun |= older_than_asked_for && state.terminal && state.run < job.run_of_last_rerun;
  restore_stop_cause(state, attempt.stop_sent, job.spec);
  update(attempt.pod, std::move(state));
  attempt.seen = true;
  job.pods_to_review.insert(id);
}

std::pair<Job*, Attempt*> PodTracker::look_at(const std::string& uid) {
  const auto found = by_uid_.find(uid);
  if (found == by_uid_.end()) return {};
  const auto [job, id] = found->second;
  job->pods_to_review.insert(id);
  return {job, &job->pods.at(id)};
}

Job* PodTracker::forget(const std::string& uid) {
  released_.erase(uid);
  const auto [job, attempt] = look_at(uid);
  if (attempt != nullptr) attempt->gone = true;
  return job;
}

const Job* PodTracker::job_of(const std::string& uid) const {
  const auto found = by_uid_.find(uid);
  return found == by_uid_.end() ? nullptr : found->second.first;
}

Job* PodTracker::observe(const PodEvent& event) {
  events_[{event.ns, event.pod_uid, event.uid}] = event;
  return look_at(event.pod_uid).first;
}

void PodTracker::apply_events(const std::string& ns, Attempt& attempt) const {
  PodState& pod = attempt.pod;
  for (auto entry = events_.lower_bound({ns, pod.uid, ""}); entry != events_.end(); ++entry) {
    const PodEvent& event = entry->second;
    if (event.ns != ns || event.pod_uid != pod.uid) return;
    if (event.kind != PodEvent::Kind::Evicted) {
      attempt.trouble.note_event(event);
    } else if (!pod.stop || pod.stop->cause == Stop::Cause::Deletion) {  // which may be only its collection
      pod.stop = {.reason = event.reason, .at = event.first};
    }
  }
}

void PodTracker::review(Job& job, PodId id, Scheduler& scheduler, Time now) {
  Attempt& attempt = job.pods.at(id);
  if (!attempt.seen && !attempt.gone) return;
  PodState& pod = attempt.pod;
  apply_events(job.id.ns, attempt);
  if (pod.terminal && !attempt.terminal_since) attempt.terminal_since = now;
  attempt.trouble.note_status(pod, now);
  if (const auto requested = std::exchange(attempt.requested, std::nullopt); requested && attempt.seen) {
    note_admission(job, pod.run, {attempt.held.environment, pod.claim.millicpus, *requested}, scheduler, now);
  }
  const std::optional<Time> end = end_time(attempt, limits_);
  set_live(job, attempt, !attempt.released && (!end || now < *end), scheduler, now);

  std::optional<Time> wake = attempt.live ? end : std::nullopt;
  if (job.is_current(id)) wake = earliest(wake, follow_current(job, id, attempt, now));
  if (!job.is_current(id)) let_go(job, id, attempt, now);
  set_alarm(job, id, attempt, earliest(wake, insist(job, id, attempt, now)));

  if (attempt.live && (!attempt.obstacle().empty() || pod.stop || attempt.stop_sent)) {
    job.obstructed.insert(id);
  } else {
    job.obstructed.erase(id);
  }
  review_child_of(job, id);
  if (!attempt.released || attempt.creating) return;
  if (!attempt.gone) released_.emplace(pod.uid, pod.deleted.has_value());
  erase(job, id);
}

std::optional<Time> PodTracker::follow_current(Job& job, PodId id, Attempt& attempt, Time now) {
  const PodState& pod = attempt.pod;
  if (pod.any_started) job.throttle.pod_started();
  if (pod.running && !job.progress.started) job.progress.started = pod.started.value_or(now);
  if (const auto again = await_eviction_event(attempt, now)) return again;
  if (const auto result = judge(pod, !attempt.live)) {
    record_result(job, id, attempt, *result, now);
    if (pod.deleted || (attempt.live && !pod.containers_done)) job.ask_for_write(Urgency::Now);
    return std::nullopt;
  }
  if (attempt.stop_sent) return std::nullopt;
  if (pod.stop && pod.stop->ours()) {
    stop(job, id, attempt, *pod.stop);  // an unscheduled pod takes two writes, and a restart may have come between
  } else if (const auto next = next_stop(job, id.index, attempt, limits_, now)) {
    if (now < next->at) return next->at;
    stop(job, id, attempt, {next->cause, next->reason, now, job.progress.rerun});
  }
  return std::nullopt;
}

std::optional<Time> PodTracker::await_eviction_event(const Attempt& attempt, Time now) const {
  const PodState& pod = attempt.pod;
  if (!attempt.terminal_since || pod.sandbox != Sandbox::Down || !pod.any_started || pod.stop) return std::nullopt;
  const Duration waited = now - *attempt.terminal_since;
  if (waited < kEvictionEventGrace) return *attempt.terminal_since + kEvictionEventGrace;
  if (!events_are_current && waited < kEvictionEventPatience) return now + 1s;
  return std::nullopt;
}

void PodTracker::let_go(const Job& job, PodId id, Attempt& attempt, Time now) {
  const PodState& pod = attempt.pod;
  const bool owned = job.state == Job::State::Live;
  if (attempt.released || (owned && id.index < job.spec.size && !job.children.stored(id.index))) return;
  // Its result may be needed once the status is repaired.
  if (job.state == Job::State::Unreadable && !pod.deleted && !attempt.gone) return;

  const bool may_be_running = !pod.terminal && !pod.containers_done && !pod.deleted;
  if (owned && may_be_running) stop(job, id, attempt, {Stop::Cause::Cleanup, "Its attempt is over", now});
  if (!attempt.live) {
    attempt.released = true;
    releases.push_back({.pod = ref_of(job, id, attempt), .urgent = pod.deleted.has_value()});
  } else if (!owned && !std::exchange(attempt.finalizer_dropped, true)) {
    releases.push_back({.pod = ref_of(job, id, attempt), .watched = true, .urgent = true});
  }
}

void PodTracker::stop(const Job& job, PodId id, Attempt& attempt, Stop why) {
  if (attempt.stop_sent) return;
  attempt.stop_sent = why;
  // A kubelet that is waiting for a volume heeds no deadline, and such a pod has no logs to keep.
  const bool by_deletion = attempt.pod.node.empty() || !attempt.trouble.setup_failure().empty();
  stops.push_back({.pod = ref_of(job, id, attempt), .stop = std::move(why), .by_deletion = by_deletion});
}

std::optional<Time> PodTracker::insist(const Job& job, PodId id, Attempt& attempt, Time now) {
  if (!attempt.live || !attempt.stop_sent || attempt.pod.deleted || attempt.deletion_sent) return std::nullopt;
  const Time due = attempt.stop_sent->at.value_or(now) + attempt.pod.grace_period + limits_.lost_timeout;
  if (now < due) return due;
  attempt.deletion_sent = true;
  stops.push_back({.pod = ref_of(job, id, attempt), .stop = *attempt.stop_sent, .by_deletion = true});
  return std::nullopt;
}

void PodTracker::set_alarm(Job& job, PodId id, Attempt& attempt, std::optional<Time> at) {
  if (attempt.wake) alarms_.erase({*attempt.wake, job.arrival, id});
  attempt.wake = at;
  if (at) alarms_[{*at, job.arrival, id}] = &job;
}

void PodTracker::wake(JobSet& dirty, Time now) {
  for (const auto& [alarm, job] : alarms_) {
    if (std::get<Time>(alarm) > now) return;
    job->pods_to_review.insert(std::get<PodId>(alarm));
    dirty.insert(job);
  }
}

std::optional<Time> PodTracker::next_wake() const {
  return alarms_.empty() ? std::nullopt : std::optional(std::get<Time>(alarms_.begin()->first));
}

}  // namespace batchjob::plan
