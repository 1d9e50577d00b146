#include "plan/core.h"

#include "model/names.h"
#include "plan/attempts.h"
#include "plan/child_review.h"
#include "plan/explain.h"
#include "plan/job_items.h"
#include "plan/job_upkeep.h"
#include "plan/nodes.h"
#include "plan/pages.h"
#include "plan/rerun.h"
#include "plan/setup.h"
#include "plan/time_limits.h"

namespace batchjob::plan {
namespace {

constexpr Duration kShowUsageEvery = 2s;

}  // namespace

std::optional<Action> Core::next_action(Clocks now, const Traffic& traffic) {
  if (handed_out_ == actions_.size()) {
    actions_.clear();
    handed_out_ = 0;
    ring_alarms(now);
  }
  while (actions_.empty()) {
    const bool had_work = work(now, traffic);
    if (!had_work) return std::nullopt;
  }
  return std::move(actions_[handed_out_++]);
}

// Each kind of work waits until none is left of the kinds above it. So vCPUs are granted only when every job has said
// what it wants, a status holds all that follows from what was observed, and no pod is launched on an old review.
bool Core::work(Clocks now, const Traffic& traffic) {
  if (!to_rerun_.empty()) {
    guard(to_rerun_, [&](Job& job) { start_rerun(job); });
  } else if (graph_.has_jobs_to_bind()) {
    graph_.bind();
  } else if (!to_review_.empty()) {
    guard(to_review_, [&](Job& job) { review(job, now.time); });
  } else if (!spaces_to_grant_in_.empty()) {
    grant_vcpus(now);
  } else if (!to_write_.empty()) {
    guard(to_write_, [&](Job& job) { write(job, now, traffic); });
  } else {
    return launch_next(now.time, traffic);
  }
  return true;
}

template <typename Decide>
void Core::guard(JobSet& jobs, const Decide& decide) {
  Job& job = *jobs.extract(jobs.begin()).value();
  try {
    decide(job);
  } catch (const std::exception& error) {
    if (!is_managed(job.stage())) return;
    set_aside(job, {SetAsideReason::Kind::OperatorFailed, error.what()}, job.request.generation);
  }
}

void Core::ring_alarms(Clocks now) {
  pods_.ring_alarms(now.time);
  while (const std::optional<JobKey> due = reviews_due_.take_due(now.time)) {
    Job& job = **due;
    while (const auto child = job.children.backoff.take_due(now.time)) job.children.review(*child);
    job.space.launcher.end_pause_if_due(job, now.time);
    if (job.space.launcher.line_due()) spaces_with_lines_.insert(&job.space);
    to_review_.insert(&job);
  }
  for (Namespace* waiting : NamespaceSet(spaces_with_lines_)) {
    waiting->launcher.advance_line(std::bind_front(&Namespace::find, waiting), now.time);
    if (!waiting->launcher.line_due()) spaces_with_lines_.erase(waiting);
  }
  while (const std::optional<JobKey> due = writes_due_.take_due(now.uptime)) to_write_.insert(*due);
  while (const auto ns = usage_due_.take_due(now.uptime)) space(*ns).scheduler.show_usage(*ns, actions_);
}

std::optional<Duration> Core::next_alarm(Clocks now) const {
  std::optional<Time> time = earliest(pods_.next_alarm(), reviews_due_.next());
  for (const Namespace* waiting : spaces_with_lines_) time = earliest(time, waiting->launcher.line_due());
  std::optional<Duration> delay;
  if (time) delay = *time - now.time;
  if (const auto uptime = earliest(writes_due_.next(), usage_due_.next())) {
    delay = earliest(delay, *uptime - now.uptime);
  }
  if (!delay) return std::nullopt;
  return std::max(*delay, Duration());
}

void Core::start_rerun(Job& job) {
  if (!wants_rerun(job)) return;
  rerun(job);
  if (!job.progress.finished() || job.progress.failed() > 0) graph_.rebind(job);
}

void Core::review(Job& job, Time now) {
  pods_.review(job, job.space.scheduler, now);
  if (is_managed(job.stage())) review_managed(job, now);
  job.space.scheduler.follow_stage(job, now);
  std::optional<Time> again = follow_nodes(job, job.space.scheduler, limits_, now);
  job.space.launcher.ask_for_vcpus(job, now);

  if (is_unfinished(job.stage())) {
    again = earliest(again, earliest(job.throttle.paused_until(), job.children.backoff.next_due()));
    again = earliest(again, follow_time_limits(job, job.space.scheduler, now));
  }
  reviews_due_.set(&job, again);
  spaces_to_grant_in_.insert(&job.space);
  to_write_.insert(&job);
}

void Core::review_managed(Job& job, Time now) {
  const bool had_ended = has_ended(job.stage());
  follow_items(job, graph_, actions_);
  Graph::check_fit(job);
  const bool was_failing = is<stage::Failing>(job.stage());
  review_children(job);
  graph_.review(job);
  advance_stage(job, job.space.scheduler, now);
  if (needs_new_run(job)) {
    begin_run(job);
    to_review_.insert(&job);
  } else if (is<stage::Failing>(job.stage()) && !was_failing) {
    to_review_.insert(&job);  // to fail its children
  } else {
    ask_for_setup(job, actions_);
  }
  job.progress.ask_for_write(Urgency::Soon);  // what it reports may have changed

  // A prerequisite whose TTL has passed is kept until its dependents have ended.
  if (had_ended || !has_ended(job.stage())) return;
  for (Job* prerequisite : job.links.prerequisites()) {
    if (prerequisite != nullptr && prerequisite->spec().delete_after_ttl) to_write_.insert(prerequisite);
  }
}

void Core::grant_vcpus(Clocks now) {
  Namespace& granting = **spaces_to_grant_in_.begin();
  granting.scheduler.consumables.settle_found(
      [&](const std::string& job_uid, PodId pod) { return PodTracker::fate_of_charge(granting.find(job_uid), pod); });
  const bool jobs_must_ask_first = granting.scheduler.follow_consumables(now.time);
  if (jobs_must_ask_first) return;
  spaces_to_grant_in_.erase(&granting);
  granting.launcher.grant(now.time);
  if (granting.launcher.has_grants()) spaces_with_grants_.insert(&granting);
  if (granting.scheduler.has_outdated_usage()) usage_due_.set_if_earlier(granting.name, now.uptime + kShowUsageEvery);
}

void Core::write(Job& job, Clocks now, const Traffic& traffic) {
  if (!is_managed(job.stage())) {
    writes_due_.set(&job, std::nullopt);
    discard_if_done(job);
    return;
  }
  if (job.children.ready().empty()) job.handoff.set_unblocked(std::nullopt);
  // StoreStatus refers to the job's checkpoint. It goes first, since carrying out another action may send an
  // observation that changes the checkpoint.
  std::optional<Duration> again = store_status(job, now, traffic);
  again = earliest(again, mirror_to_jobs(job, now, traffic, actions_));
  again = earliest(again, expire(job, now, actions_));
  ask_for_pages(job, limits_, actions_);
  if (again) writes_due_.set_if_earlier(&job, *again);  // one that comes too early costs less than to move it
}

std::optional<Duration> Core::store_status(Job& job, Clocks now, const Traffic& traffic) {
  if (job.outstanding.contains(StoreStatus::request())) return std::nullopt;
  const std::optional<Duration> due = job.status.schedule(job.progress, now.uptime, traffic);
  if (!due || now.uptime < *due) return due;

  Report report = explain(job, graph_, job.space.scheduler, limits_);
  job.progress.begin_write();
  job.status.sent(job.checkpoint(), now.uptime);
  job.handoff.status_sent();
  ask_once(job, StoreStatus{job.id, job.spec(), job.checkpoint(), std::move(report)}, actions_);
  return std::nullopt;
}

void Core::discard_if_done(Job& job) {
  const bool is_needed = is<stage::SetAside>(job.stage()) || !job.pods.all().empty() || !job.runs.all().empty() ||
                         !job.links.dependents().empty() || job.throttle.has_creates_in_flight();
  if (!is_needed) job.space.jobs.erase(std::string(job.id.uid));
}

// Namespaces that have room take turns.
bool Core::launch_next(Time now, const Traffic& traffic) {
  for (size_t left = spaces_with_grants_.size(); left > 0; --left) {
    Namespace* turn = *spaces_with_grants_.begin();
    if (last_space_launched_ != nullptr) turn = *next_turn(spaces_with_grants_, last_space_launched_);
    last_space_launched_ = turn;
    if (!traffic.has_room(turn->name)) continue;
    turn->launcher.launch_next(now);
    if (!turn->launcher.has_grants()) spaces_with_grants_.erase(turn);
    if (turn->launcher.line_due()) spaces_with_lines_.insert(turn);
    return true;
  }
  return false;
}

Namespace& Core::space(const std::string& ns) {
  return spaces_.try_emplace(ns, ns, limits_, pods_, to_review_, actions_).first->second;
}

Job* Core::find_managed(const JobId& id) {
  Job* job = space(id.ns).find(id.uid);
  return job != nullptr && is_managed(job->stage()) ? job : nullptr;
}

bool Core::manages(const JobId& id) const {
  const auto its_space = spaces_.find(id.ns);
  if (its_space == spaces_.end()) return false;
  const auto job = its_space->second.jobs.find(id.uid);
  return job != its_space->second.jobs.end() && is_managed(job->second.stage());
}

std::optional<JobId> Core::job_of_pod(const std::string& uid) const {
  const Job* job = pods_.job_of(uid);
  if (job == nullptr) return std::nullopt;
  return job->id;
}

std::vector<std::pair<std::string, std::string>> Core::pods_to_look_up() const {
  std::set<std::pair<std::string, std::string>> pods;
  for (const auto& [ns, space] : spaces_) {
    for (const std::string& name : space.scheduler.consumables.charged_pods()) pods.emplace(ns, name);
    for (const auto& [uid, job] : space.jobs) {
      const bool may_have_nodes = is_unfinished(job.stage()) && job.spec().nodes && job.checkpoint().admitted;
      if (may_have_nodes) pods.emplace(ns, pod_name(job.id, PodId(attempt_of(job, 0))));
    }
  }
  return {pods.begin(), pods.end()};
}

Census Core::census() const {
  Census census;
  for (const auto& [ns, space] : spaces_) {
    for (const auto& [queue, totals] : space.totals) census.totals[{ns, queue}] = totals;
    for (const auto& [uid, job] : space.jobs) {
      if (is<stage::SetAside>(job.stage())) ++census.unreadable;
      if (!is_managed(job.stage())) continue;
      const std::pair queue(ns, space.label_of(job.spec().queue));
      census.totals.try_emplace(queue);  // so that a counter shows 0 before it first rises
      Summary& total = census.children[queue];
      std::ranges::transform(total, summary_of(job), total.begin(), std::plus());
    }
  }
  return census;
}

}  // namespace batchjob::plan
