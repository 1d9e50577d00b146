#include "plan/pod_tracker.h"

#include <utility>

#include "model/names.h"
#include "plan/child_review.h"

namespace batchjob::plan {
namespace {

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
    scheduler.hold(attempt.pod.claim, now);
    attempt.live_since = attempt.pod.started.value_or(now);
  } else if (!live && attempt.live) {
    scheduler.free(attempt.pod.claim, attempt.seen ? std::optional(now - attempt.live_since) : std::nullopt, now);
    if (attempt.seen) job.throttle.pod_ended(now);
  }
  set_counted(attempt.live, live, job.live);
  set_counted(attempt.unscheduled, live && attempt.pod.node.empty() && !attempt.pod.running, job.unscheduled);
}

}  // namespace

void PodTracker::begin(Job& job, PodId id, Claim claim, Time now) {
  job.pods[id] = {.pod = {.run = job.progress.run, .claim = std::move(claim)},
                  .creating = true,
                  .live = true,
                  .unscheduled = true,
                  .live_since = now};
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
  if (attempt.live) state.claim = attempt.pod.claim;  // what was taken is what must be given back
  if (attempt.pod.uid != state.uid) {
    // If the name had another holder, nothing that we learnt of it or did to it applies.
    attempt = {.pod = {.uid = attempt.pod.uid},
               .creating = attempt.creating,
               .live = attempt.live,
               .unscheduled = attempt.unscheduled,
               .live_since = attempt.live_since,
               .wake = attempt.wake};
    identify(job, id, state.uid);
  }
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

Job* PodTracker::warn(const StartWarning& warning) {
  const auto [job, attempt] = look_at(warning.pod_uid);
  if (attempt == nullptr) return nullptr;
  const Time first = attempt->warning ? std::min(attempt->warning->first, warning.first) : warning.first;
  if (!attempt->warning || attempt->warning->last <= warning.last) attempt->warning = warning;
  attempt->warning->first = first;
  return job;
}

Job* PodTracker::set_eviction(const std::string& uid, std::optional<Stop> eviction) {
  evictions_.erase(uid);
  if (eviction) evictions_.emplace(uid, std::move(*eviction));
  return look_at(uid).first;
}

void PodTracker::review(Job& job, PodId id, Scheduler& scheduler, Time now) {
  Attempt& attempt = job.pods.at(id);
  if (!attempt.seen && !attempt.gone) return;
  PodState& pod = attempt.pod;
  if (const auto eviction = evictions_.find(pod.uid); eviction != evictions_.end() && !pod.stop)
    pod.stop = eviction->second;
  const std::optional<Time> end = end_time(attempt, limits_);
  set_live(job, attempt, !attempt.released && (!end || now < *end), scheduler, now);

  std::optional<Time> wake = attempt.live ? end : std::nullopt;
  if (job.is_current(id)) wake = earliest(wake, follow_current(job, id, attempt, now));
  if (!job.is_current(id)) let_go(job, id, attempt, now);
  set_alarm(job, id, attempt, earliest(wake, insist(job, id, attempt, now)));

  if (pod.any_started) attempt.warning.reset();
  if (attempt.live && (!pod.obstacle.empty() || attempt.warning || pod.stop || attempt.stop_sent)) {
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
  if (const auto result = judge(pod, !attempt.live)) {
    record_result(job, id, pod, *result, now);
    if (pod.deleted || (attempt.live && !pod.containers_done)) job.ask_for_write(Urgency::Now);
    return std::nullopt;
  }
  const bool failing = !pod.node.empty() && !pod.obstacle.empty();
  attempt.failing_since = failing ? std::optional(attempt.failing_since.value_or(now)) : std::nullopt;

  if (attempt.stop_sent) return std::nullopt;
  if (pod.stop && pod.stop->cause != Stop::Cause::Disruption) {
    stop(job, id, attempt, *pod.stop);  // an unscheduled pod takes two writes, and a restart may have come between
  } else if (const auto next = next_stop(job, id.index, attempt, limits_, now)) {
    if (now < next->at) return next->at;
    stop(job, id, attempt, {next->cause, next->reason, now});
  }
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
  const bool by_deletion = attempt.pod.node.empty() || (!attempt.pod.any_started && attempt.warning);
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
