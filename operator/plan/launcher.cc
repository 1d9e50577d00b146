#include "plan/launcher.h"

#include "plan/nodes.h"
#include "plan/packing.h"
#include "plan/pages.h"
#include "plan/pod_variables.h"

#include <fmt/format.h>

namespace batchjob::plan {
namespace {

size_t room(size_t limit, size_t used) { return limit - std::min(limit, used); }

bool pods_are_limited(const Job& job, const Scheduler& scheduler) {
  return job.spec().parallelism || scheduler.limits_vcpus(job);
}

size_t pods_wanted(const Job& job, const Scheduler& scheduler, const Limits& limits) {
  const JobSpec& spec = job.spec();
  if (!is<stage::Running>(job.stage()) || spec.suspend || !job.throttle.open() || history_is_full(job, limits)) {
    return 0;
  }
  const size_t pods = spec.packing ? packs_wanted(job, pods_are_limited(job, scheduler)) : job.children.ready().size();
  return std::min({pods, room(spec.parallelism.value_or(spec.size), job.pods.live()),
                   room(limits.max_pending_pods, job.pods.unscheduled())});
}

size_t quota_digest(const Job& job) { return job.place.needs() ? job.place.needs()->pod.quota_digest : 0; }

/// Not if the job has moved on since.
bool is_still_wanted(const Job& job, const Launch& launch) {
  if (launch.run != job.checkpoint().run) return false;
  if (!launch.pack) return is_current(job, launch.pod.attempt());
  return std::ranges::all_of(launch.pack->children,
                             [&](const Pack::Child& child) { return is_current(job, {child.index, child.ordinal}); });
}

std::vector<Index> children_in(const Launch& launch) {
  if (!launch.pack) return {launch.pod.attempt().index};
  std::vector<Index> children;
  std::ranges::transform(launch.pack->children, std::back_inserter(children), &Pack::Child::index);
  return children;
}

/// Takes them off the ready ones.
void take_children(Launch& launch, Job& job, const Scheduler& scheduler, Time now) {
  if (const std::optional<Packing>& packing = job.spec().packing) {
    launch.pod = name_next_pack(job);
    launch.pack = std::make_shared<const Pack>(take_pack(job, pods_are_limited(job, scheduler), now));
    if (packing->entrypoint) launch.entrypoint = *packing->entrypoint;
    return;
  }
  const Index child = job.children.ready().front();
  launch.pod = PodId(attempt_of(job, child));
  launch.attempt = attempt_number_of(job, child);
  job.children.set_ready(child, false);
  if (const std::optional<NodeLayout>& layout = job.place.needs().value().nodes) launch.node = {*layout, layout->main};
}

/// Takes it off the missing ones.
void take_node(Launch& launch, Job& job) {
  const Index node = job.nodes.missing.front();
  const ObservedPod& main = main_node_of(job)->seen;
  job.nodes.missing.erase(node);
  launch.pod = PodId::of_node(node, attempt_of(job, 0).ordinal);
  launch.attempt = main.attempt;
  launch.node = {main.nodes.value(), node, job.place.group_of(launch.pod), main.address};
}

}  // namespace

void Launcher::ask_for_vcpus(Job& job, Time now) {
  // A pod that admission makes too large counts as refused, since admission's rules may change and only another try
  // would tell.
  if (std::vector<Unusable> obstacles = scheduler_.obstacles_from_admission(job); !obstacles.empty()) {
    Scheduler::forget_admission(job);
    job.throttle.refused(waiting::SmallerPods{std::move(obstacles)}, now);
  }
  scheduler_.ask(job, pods_wanted(job, scheduler_, limits_), now);
  if (has_pod_to_launch(job)) {
    granted_.insert(&job);
  } else {
    granted_.erase(&job);
  }
  if (!scheduler_.has_unfinished_jobs()) over_quota_.clear();
}

bool Launcher::has_pod_to_launch(const Job& job) const {
  return job.place.has_grant() || may_launch_node(job, scheduler_, limits_);
}

void Launcher::launch_next(Time now) {
  while (!granted_.empty()) {
    Job& job = **next_turn(granted_, last_launched_);
    last_launched_ = &job;
    if (has_pod_to_launch(job) && job.throttle.open() && job.throttle.has_room() && !awaits_last_pack(job)) {
      const auto refusal = over_quota_.find(quota_digest(job));
      if (refusal == over_quota_.end() || job.throttle.state() == Throttle::State::HasTurn) {
        launch(job, now);
        return;
      }
      job.throttle.share_refusal(refusal->second);
      line_.join(quota_digest(job), job.id.uid);
      to_review_.insert(&job);
    }
    granted_.erase(&job);  // its next review puts it back
  }
}

void Launcher::launch(Job& job, Time now) {
  Launch launch{.job = job.id,
                .run = job.checkpoint().run,
                .array_size = job.spec().is_array ? std::optional(job.spec().size) : std::nullopt,
                .job_opened = job.checkpoint().opened,
                .unblocked = job.handoff.take_unblocked()};
  if (job.place.has_grant()) {
    take_children(launch, job, scheduler_, now);
    launch.claim = scheduler_.take_grant(job, now);
  } else {
    take_node(launch, job);
    launch.claim = scheduler_.take_reserved(job, launch.pod, now);
  }
  const std::vector<Index> children = children_in(launch);
  launch.variables = variables_for(job, children);
  launch.memory_factor = job.checkpoint().memory_factor_of(job.progress.child(children.front()));
  scheduler_.consumables.charge(job.id, launch.pod, launch.claim.consumables);
  job.throttle.sent();
  PodTracker::begin(job, launch, now);
  if (scheduler_.needs_dry_run(job, launch, now)) {
    actions_.emplace_back(TryPod{std::move(launch)});
  } else if (!create(launch)) {
    observe(job, PodNotCreated{launch, PodNotCreated::Why::TryAgain}, now);
    to_review_.insert(&job);
  }
}

bool Launcher::create(const Launch& launch) {
  using enum Consumables::Charges;
  const Consumables::Charges charges = scheduler_.consumables.store_charges(launch, actions_);
  if (charges == Stored) actions_.emplace_back(CreatePod{launch});
  if (charges == BeingStored) awaiting_charges_.push_back(launch);
  return charges != Lost;
}

std::vector<PodNotCreated> Launcher::observe(const ConsumptionStored& stored) {
  scheduler_.consumables.note_stored(stored.name);
  std::vector<PodNotCreated> answers;
  for (Launch& launch : std::exchange(awaiting_charges_, {})) {
    if (!create(launch)) answers.push_back({std::move(launch), PodNotCreated::Why::TryAgain});
  }
  return answers;
}

std::vector<PodNotCreated> Launcher::observe(const ConsumptionNotStored& failure) {
  scheduler_.consumables.note_not_stored(failure.name);
  const std::string message =
      fmt::format("the status of consumable resource {} cannot be written: {}", failure.name, failure.message);
  std::vector<PodNotCreated> answers;
  for (Launch& launch : std::exchange(awaiting_charges_, {})) {
    if (launch.claim.consumables.contains(failure.name)) {
      answers.push_back({std::move(launch), PodNotCreated::Why::Refused, message});
    } else {
      awaiting_charges_.push_back(std::move(launch));
    }
  }
  return answers;
}

void Launcher::observe(Job& job, const PodAdmitted& admitted, Time now) {
  const Launch& launch = admitted.launch;
  scheduler_.note_admission(job, launch.run, launch.pod, {launch.claim.environment, admitted.millicpus, now}, now);
  const bool may_be_created = admitted.millicpus <= launch.claim.millicpus && is_still_wanted(job, launch);
  if (!may_be_created || !create(launch)) observe(job, PodNotCreated{launch, PodNotCreated::Why::TryAgain}, now);
}

void Launcher::observe(Job& job, const PodCreated& created, Time /*now*/) {
  if (PodTracker::is_creating(job, created.launch.pod)) pods_.identify(job, created.launch.pod, created.uid);
  note_success(job);
}

void Launcher::note_success(Job& job) {
  job.throttle.answered();
  if (job.throttle.state() == Throttle::State::HasTurn) line_.succeeded(quota_digest(job));
  if (job.throttle.open()) over_quota_.erase(quota_digest(job));
  job.throttle.accepted();
}

void Launcher::observe(Job& job, const PodNotCreated& failure, Time now) {
  using Why = PodNotCreated::Why;
  if (!PodTracker::is_creating(job, failure.launch.pod)) {
    note_success(job);  // the watch has shown the pod, whatever the answer says
    return;
  }
  job.throttle.answered();
  pods_.abandon(job, failure.launch.pod, scheduler_, now);
  if (!is_still_wanted(job, failure.launch)) return;
  // The refusal may be of that memory alone, which must not hold up the job's other children.
  const bool was_refused = failure.why != Why::NameTaken && failure.why != Why::TryAgain;
  if (failure.launch.memory_factor > 1 && was_refused && !failure.launch.pod.is_other_node()) {
    for (const Index child : children_in(failure.launch)) {
      job.children.backoff.lost(child, waiting::MoreMemoryRefused{failure.message}, now);
    }
    return;
  }
  switch (failure.why) {
    case Why::OverQuota:
      over_quota_[quota_digest(job)] = {failure.message};
      [[fallthrough]];
    case Why::Refused:
      job.throttle.refused(waiting::PodsRefused{failure.message}, now);
      break;
    case Why::Invalid:
      give_up_nodes(job, failure.message);  // a main node must not go on to succeed without this one
      job.apply(job_event::NoPodPossible{{Cause::Kind::Invalid, failure.message}});
      break;
    case Why::NameTaken:
      pass_over_name(job, failure.launch.pod);
      break;
    case Why::TryAgain:
      break;
  }
}

void Launcher::end_pause_if_due(Job& job, Time now) {
  const std::optional<Time> pause_end = job.throttle.paused_until();
  if (!pause_end || now < *pause_end) return;
  job.throttle.end_pause();
  if (job.throttle.state() == Throttle::State::InLine) line_.join(quota_digest(job), job.id.uid);
}

void Launcher::advance_line(const std::function<Job*(const std::string&)>& find, Time now) {
  line_.advance(now, [&](const std::string& uid) {
    Job* job = find(uid);
    if (job == nullptr) return false;
    job->throttle.take_turn();
    to_review_.insert(job);
    return is_managed(job->stage()) && (!job->children.ready().empty() || !job->nodes.missing.empty());
  });
}

}  // namespace batchjob::plan
