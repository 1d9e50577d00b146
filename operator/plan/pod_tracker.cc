#include "plan/pod_tracker.h"

#include "model/names.h"
#include "plan/pack_results.h"
#include "plan/pages.h"
#include "plan/recording.h"
#include "plan/stopping.h"

namespace batchjob::plan {
namespace {

/// How long after a pod's terminal phase the event of its eviction may still come.
constexpr Duration kEvictionEventGrace = 2s;
/// The same while events are being listed again, or cannot be watched.
constexpr Duration kLongestWaitForEvents = 1min;

/// A pod's variables do not tell a queue or an environment named "default" from none, and do not name its share.
void complete_claim(ObservedPod& pod, const JobSpec& spec) {
  Claim& claim = pod.claim;
  if (claim.queue.empty() && spec.queue == kDefaultName) claim.queue = kDefaultName;
  if (claim.queue.empty()) return;
  if (claim.environment.empty() && !pod.claim_is_noted) claim.environment = kDefaultName;
  claim.share = spec.share;
}

/// Whether the pod is the only place where its result can be read after a crash.
bool holds_result(const Job& job, PodId id, const Pod& pod) {
  if (is_managed(job.stage())) return !results_are_stored(job, id);
  // Its result may be needed once the job's status is repaired. A job of a later format is not ours to touch at all.
  const auto* aside = std::get_if<stage::SetAside>(&job.stage());
  if (aside == nullptr || is<pod_state::Gone>(pod.state)) return false;
  return !pod.seen.deleted || aside->why == SetAsideReason::Kind::LaterFormat;
}

Consumables::Fate fate_of(const Pod& pod) {
  // One that went in a gap of the watch may have run in that gap.
  const bool went_unseen = is<pod_state::Gone>(pod.state) && !pod.seen.deleted && !pod.seen.terminal;
  if (pod.seen.any_started || went_unseen) return Consumables::Fate::Started;
  return is_live(pod.state) ? Consumables::Fate::Open : Consumables::Fate::NeverStarted;
}

void follow_charges(const Job& job, PodId id, const Pod& pod, Consumables& consumables) {
  const Quantities& quantities = pod.seen.claim.consumables;
  // A create that was given up, and so refunded, may have landed after all.
  if (fate_of(pod) == Consumables::Fate::Open) consumables.charge(job.id, id, quantities);
  consumables.settle(job.id, id, quantities, fate_of(pod));
}

}  // namespace

// ---- Creating

void PodTracker::begin(Job& job, const Launch& launch, Time now) {
  Pod& pod = job.pods.pods_[launch.pod];
  pod.state = pod_state::Creating{now};
  pod.seen = {.run = launch.run, .claim = launch.claim};
  if (launch.node) pod.seen.nodes = launch.node->layout;
  set_pack(job, launch.pod, launch.pack);
  set_holding(job, pod, Pod::Holding{launch.claim, now, true});
}

void PodTracker::set_pack(Job& job, PodId id, std::shared_ptr<const Pack> pack) {
  Pod& pod = job.pods.pods_.at(id);
  if (pod.seen.pack) review_children_in(job, id);
  job.pods.packs_.remove(id, pod.seen);
  pod.seen.pack = std::move(pack);
  pod.shown.reset();
  job.pods.packs_.add(id, pod.seen);
}

bool PodTracker::is_creating(const Job& job, PodId id) {
  const auto found = job.pods.pods_.find(id);
  return found != job.pods.pods_.end() && is<pod_state::Creating>(found->second.state);
}

void PodTracker::identify(Job& job, PodId id, const std::string& uid) {
  Pod& pod = job.pods.pods_.at(id);
  by_uid_.erase(pod.seen.uid);
  by_uid_[uid] = {&job, id};
  pod.seen.uid = uid;
}

void PodTracker::abandon(Job& job, PodId id, Scheduler& scheduler, Time now) {
  Pod& pod = job.pods.pods_.at(id);
  const Claim& claim = pod.holding.value().claim;
  scheduler.consumables.settle(job.id, id, claim.consumables, Consumables::Fate::NeverStarted);
  scheduler.free(claim, std::nullopt, now);
  set_holding(job, pod, std::nullopt);
  erase(job, id);
}

void PodTracker::erase(Job& job, PodId id) {
  alarms_.set({&job, id}, std::nullopt);
  by_uid_.erase(job.pods.pods_.at(id).seen.uid);
  job.pods.obstructed_.erase(id);
  job.pods.to_review_.erase(id);
  review_children_in(job, id);
  set_pack(job, id, nullptr);
  job.pods.pods_.erase(id);
}

// ---- Observing

void PodTracker::observe(Job& job, PodId id, ObservedPod&& seen, Scheduler& scheduler, Time now) {
  to_review_.insert(&job);
  if (const auto released = released_.find(seen.uid); released != released_.end()) {
    if (seen.deleted && released->second == ReleasePod::Kind::Ended) {
      released->second = ReleasePod::Kind::Deleted;
      actions_.emplace_back(ReleasePod{{job.id, id, seen.uid}, released->second});
    }
    return;
  }
  if (is_managed(job.stage())) complete_claim(seen, job.spec());

  Pod& pod = job.pods.pods_[id];
  // A pod of an earlier run may have had the name that we asked for, and shows only now that our create has met it.
  bool met_by_create = false;
  if (const auto* creating = std::get_if<pod_state::Creating>(&pod.state)) {
    met_by_create = seen.run < pod.seen.run;
    scheduler.note_admission(job, seen.run, id, {pod.seen.claim.environment, seen.claim.millicpus, creating->requested},
                             now);
  }
  if (pod.seen.uid != seen.uid) {
    pod = {.state = transition(std::move(pod.state), pod_event::Replaced{}),
           .seen = {.uid = std::move(pod.seen.uid), .pack = std::move(pod.seen.pack)},
           .holding = std::move(pod.holding)};
    identify(job, id, seen.uid);
  }
  pod.apply(pod_event::Seen{});
  // The pack may be that of an earlier create. If admission has spoilt its variable, only we know what it was for.
  if (seen.pack && (!pod.seen.pack || (!seen.pack->children.empty() && *seen.pack != *pod.seen.pack))) {
    set_pack(job, id, seen.pack);
  }
  seen.pack = pod.seen.pack;
  if (met_by_create && seen.terminal && seen.run < job.run_of_last_rerun) pod.ended_before_rerun = true;
  restore_stop_cause(seen, our_stop(pod.state), job.spec());
  merge_sighting(pod.seen, std::move(seen));
  job.pods.review(id);
}

Pod* PodTracker::look_at(const std::string& uid) {
  const auto found = by_uid_.find(uid);
  if (found == by_uid_.end()) return nullptr;
  const auto [job, id] = found->second;
  job->pods.review(id);
  to_review_.insert(job);
  return &job->pods.pods_.at(id);
}

void PodTracker::observe(const PodGone& gone) {
  released_.erase(gone.uid);
  if (Pod* pod = look_at(gone.uid)) pod->apply(pod_event::Gone{});
}

void PodTracker::observe(const PodEventSeen& seen) {
  const PodEvent& event = seen.event;
  events_[{event.ns, event.pod_uid, event.uid}] = event;
  look_at(event.pod_uid);
}

void PodTracker::note_new_placement(Job& job, const std::string& environment) {
  for (auto& [id, pod] : job.pods.pods_) {
    if (!pod.holding || !pod.holding->unscheduled || pod.holding->claim.environment != environment) continue;
    pod.misplaced = true;
    job.pods.review(id);
    to_review_.insert(&job);
  }
}

void PodTracker::ring_alarms(Time now) {
  while (const std::optional<Place> due = alarms_.take_due(now)) {
    const auto [job, id] = *due;
    job->pods.review(id);
    to_review_.insert(job);
  }
}

Consumables::Fate PodTracker::fate_of_charge(const Job* job, PodId id) {
  if (job == nullptr) return Consumables::Fate::Started;
  if (const auto pod = job->pods.all().find(id); pod != job->pods.all().end()) return fate_of(pod->second);
  // A pod is released only after its child has moved on to the next name.
  const bool was_never_created = is_managed(job->stage()) && is_unused_name(*job, id);
  return was_never_created ? Consumables::Fate::NeverStarted : Consumables::Fate::Started;
}

const Job* PodTracker::job_of(const std::string& uid) const {
  const auto found = by_uid_.find(uid);
  if (found == by_uid_.end()) return nullptr;
  return found->second.first;
}

// ---- Reviewing

void PodTracker::review(Job& job, Scheduler& scheduler, Time now) {
  std::set<PodId>& ids = job.pods.to_review_;
  while (!ids.empty()) review_pod(job, ids.extract(ids.begin()).value(), scheduler, now);
}

void PodTracker::review_pod(Job& job, PodId id, Scheduler& scheduler, Time now) {
  Pod& pod = job.pods.pods_.at(id);
  if (is<pod_state::Creating>(pod.state)) return;

  // 1. What it shows.
  apply_events(job.id.ns, pod);
  pod.trouble.note_status(pod.seen, now);
  if (pod.seen.terminal && !pod.terminal_since) pod.terminal_since = now;
  if (has_ended(pod.seen, limits_, now)) pod.apply(pod_event::Ended{});
  count_vcpus(job, pod, scheduler, now);
  follow_charges(job, id, pod, scheduler.consumables);
  const Pod::Showing showing{phase_of(pod.seen), is_live(pod.state)};
  if (std::exchange(pod.shown, showing) != showing) review_children_in(job, id);

  // 2. Its attempts, if it has any.
  std::optional<Time> alarm = is_live(pod.state) ? lost_at(pod.seen, limits_) : std::nullopt;
  if (holds_attempt(job, id)) alarm = earliest(alarm, follow_attempts(job, id, pod, now));

  // 3. The pod itself, once it has none. Step 2 may just have ended them.
  const bool is_spent = !holds_attempt(job, id);
  if (is_spent && id.is_pack() && is_managed(job.stage())) job.progress.spend_pack(id.pack_number());
  if (is_spent && !holds_result(job, id, pod)) {
    if (!is_live(pod.state)) {
      release(job, id, pod);
      return;
    }
    wind_up(job, id, pod, now);
  }
  alarms_.set({&job, id}, earliest(alarm, delete_if_overdue(job, id, pod, now)));
  if (is_live(pod.state) && (pod.obstacle() || pod.seen.stop || our_stop(pod.state) != nullptr)) {
    job.pods.obstructed_.insert(id);
  } else {
    job.pods.obstructed_.erase(id);
  }
}

void PodTracker::apply_events(const std::string& ns, Pod& pod) const {
  ObservedPod& seen = pod.seen;
  if (events_.empty()) return;
  for (auto entry = events_.lower_bound({ns, seen.uid, ""}); entry != events_.end(); ++entry) {
    const PodEvent& event = entry->second;
    if (event.ns != ns || event.pod_uid != seen.uid) return;
    if (event.kind != PodEvent::Kind::Evicted) {
      pod.trouble.note_event(event);
    } else if (!seen.stop || seen.stop->kind == Stop::Kind::Deletion) {  // which may be only its collection
      seen.stop = {.cause = event.cause, .at = event.first};
    }
  }
}

void PodTracker::set_holding(Job& job, Pod& pod, std::optional<Pod::Holding> holding) {
  Pods& pods = job.pods;
  if (pod.holding) --pods.live_;
  if (pod.holding && pod.holding->unscheduled) --pods.unscheduled_;
  pod.holding = std::move(holding);
  if (pod.holding) ++pods.live_;
  if (pod.holding && pod.holding->unscheduled) ++pods.unscheduled_;
}

void PodTracker::count_vcpus(Job& job, Pod& pod, Scheduler& scheduler, Time now) {
  const ObservedPod& seen = pod.seen;
  if (!is_live(pod.state)) {
    if (!pod.holding) return;
    scheduler.free(pod.holding->claim, now - pod.holding->since, now);
    job.throttle.pod_ended(now);
    set_holding(job, pod, std::nullopt);
    return;
  }
  const bool unscheduled = seen.node.empty() && !seen.running;
  if (!pod.holding) {
    scheduler.hold(seen.claim, now);
    set_holding(job, pod, Pod::Holding{seen.claim, seen.started.value_or(now), unscheduled});
  }
  Claim& held = pod.holding->claim;
  // Admission or a resize may change the first. The second differs if our create has met the pod of an earlier run.
  if (held.millicpus != seen.claim.millicpus || held.consumables != seen.claim.consumables) {
    scheduler.free(held, std::nullopt, now);
    held.consumables = seen.claim.consumables;
    held.millicpus = seen.claim.millicpus;
    scheduler.hold(held, now);
  }
  if (pod.holding->unscheduled != unscheduled) {
    set_holding(job, pod, Pod::Holding{held, pod.holding->since, unscheduled});
  }
}

std::optional<Time> PodTracker::follow_attempts(Job& job, PodId id, Pod& pod, Time now) {
  const ObservedPod& seen = pod.seen;
  if (seen.any_started) job.throttle.pod_started();
  if (seen.running) job.progress.note_start(seen.started.value_or(now));
  std::optional<AttemptResult> result;
  if (report_tells_all(seen)) {
    result.emplace();
  } else if (const auto again = await_eviction_event(pod, now)) {
    return again;
  } else {
    result = judge(seen, !is_live(pod.state));
  }
  if (result && !history_is_full(job, limits_)) {
    record_results(job, id, pod, *result, now);
    // The pod's deletion, or the stop of its other containers, waits for the result to be stored.
    if (seen.deleted || (is_live(pod.state) && !seen.containers_done)) job.progress.ask_for_write(Urgency::Now);
    return std::nullopt;
  }
  if (result) {
    // The next page puts it up for review again. Until then an order or a timeout still stops its other containers.
    if (!pod.rerun_at_end) pod.rerun_at_end = job.checkpoint().rerun;
    if (!is_live(pod.state) || seen.containers_done) return std::nullopt;
  }
  return stop_if_due(job, id, pod, now);
}

std::optional<Time> PodTracker::stop_if_due(const Job& job, PodId id, Pod& pod, Time now) {
  if (our_stop(pod.state) != nullptr) return std::nullopt;
  if (pod.seen.stop && pod.seen.stop->ours()) {
    stop(job, id, pod, *pod.seen.stop);  // an unscheduled pod takes two writes, and a restart may come between
    return std::nullopt;
  }
  if (id.is_pack()) send_end_note(job, id, pod, now);
  const std::optional<Stop> next = next_stop(job, id, pod, limits_, now);
  if (!next) return std::nullopt;
  if (now < next->at) return next->at;
  stop(job, id, pod, {next->kind, next->cause, now, job.checkpoint().rerun});
  return std::nullopt;
}

void PodTracker::send_end_note(const Job& job, PodId id, Pod& pod, Time now) {
  if (pod.seen.containers_done) return;
  const std::string note = end_note_for(job, *pod.seen.pack);
  if (note.empty() || (pod.sent_note && pod.sent_note->text == note)) return;
  pod.sent_note = {note, now};
  if (note != pod.seen.end_note) actions_.emplace_back(EndPack{{job.id, id, pod.seen.uid}, note});
}

std::optional<Time> PodTracker::await_eviction_event(const Pod& pod, Time now) const {
  const ObservedPod& seen = pod.seen;
  if (!pod.terminal_since || seen.sandbox != Sandbox::Down || !seen.any_started || seen.stop) return std::nullopt;
  const Duration waited = now - *pod.terminal_since;
  if (waited < kEvictionEventGrace) return *pod.terminal_since + kEvictionEventGrace;
  if (!events_are_current_ && waited < kLongestWaitForEvents) return now + 1s;
  return std::nullopt;
}

void PodTracker::release(Job& job, PodId id, const Pod& pod) {
  const ObservedPod& seen = pod.seen;
  const auto kind = seen.deleted ? ReleasePod::Kind::Deleted : ReleasePod::Kind::Ended;
  actions_.emplace_back(ReleasePod{{job.id, id, seen.uid}, kind, seen.exit ? seen.exit->at : std::nullopt});
  if (!is<pod_state::Gone>(pod.state)) released_.emplace(seen.uid, kind);
  erase(job, id);
}

void PodTracker::wind_up(const Job& job, PodId id, Pod& pod, Time now) {
  const ObservedPod& seen = pod.seen;
  if (is_managed(job.stage())) {
    if (!seen.containers_done && !seen.deleted) {
      stop(job, id, pod, {Stop::Kind::Cleanup, {Cause::Kind::Unwanted, "Its attempt is over"}, now});
    }
  } else if (!is<pod_state::Disowned>(pod.state)) {
    pod.apply(pod_event::JobDeleted{});
    actions_.emplace_back(ReleasePod{{job.id, id, seen.uid}, ReleasePod::Kind::StillRunning});
  }
}

void PodTracker::stop(const Job& job, PodId id, Pod& pod, const Stop& why) {
  if (our_stop(pod.state) != nullptr) return;
  pod.apply(pod_event::ToldToStop{why});
  // A kubelet that is waiting for a volume heeds no deadline, and such a pod has no logs to keep.
  const bool heeds_deadline = !pod.seen.node.empty() && !pod.trouble.setup_failure();
  const auto by = heeds_deadline ? StopPod::By::Deadline : StopPod::By::Deletion;
  actions_.emplace_back(StopPod{{job.id, id, pod.seen.uid}, why, by});
}

std::optional<Time> PodTracker::delete_if_overdue(const Job& job, PodId id, Pod& pod, Time now) {
  const auto* stopping = std::get_if<pod_state::Stopping>(&pod.state);
  if (stopping == nullptr || pod.seen.deleted) return std::nullopt;
  const Time due = stopping->stop.at.value_or(now) + pod.seen.grace_period + limits_.lost_timeout;
  if (now < due) return due;
  actions_.emplace_back(StopPod{{job.id, id, pod.seen.uid}, stopping->stop, StopPod::By::Deletion});
  pod.apply(pod_event::StopOverdue{});
  return std::nullopt;
}

}  // namespace batchjob::plan
