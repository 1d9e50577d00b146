#include "plan/planner.h"

#include <utility>

#include "plan/child_review.h"
#include "plan/explain.h"
#include "plan/rerun.h"

namespace batchjob::plan {
namespace {

void review_all_pods(Job& job) {
  for (const auto& [id, attempt] : job.pods) job.pods_to_review.insert(job.pods_to_review.end(), id);
}

/// Notes, on each job that may have been waiting for nothing else, when the results now stored were seen.
void note_unblocked(Job& job) {
  const auto seen = std::exchange(job.sent_result, std::nullopt);
  if (job.sequential()) job.unblocked = seen;
  for (Job* dependent : job.finished() ? job.dependents : job.n_to_n_dependents) {
    if (dependent->runnable.empty()) dependent->unblocked = seen;
  }
}

size_t room(size_t limit, size_t used) { return limit - std::min(limit, used); }

}  // namespace

Job& Planner::find_or_add(const JobId& id) {
  auto& jobs = spaces_[id.ns].jobs;
  auto found = jobs.find(id.uid);
  if (found == jobs.end()) found = jobs.emplace(id.uid, Job{.id = id, .arrival = ++arrivals_}).first;
  dirty_.insert(&found->second);
  return found->second;
}

Job& Planner::load(const JobId& id, Time created, JobSpec spec, std::optional<Progress> stored) {
  Job& job = find_or_add(id);
  graph_.remove(job);
  job.id = id;
  job.state = Job::State::Live;
  job.created = created;
  job.progress = stored ? std::move(*stored)
                        : Progress{.children = std::vector<ChildRecord>(spec.size),
                                   .bindings = std::vector<Binding>(spec.dependencies.size()),
                                   .rerun = spec.rerun,
                                   .opened = created};
  job.children = Children(job.progress.children);
  job.versions = {};
  job.runnable = {};
  job.fatal.clear();
  job.needs.reset();
  job.published = job.visible_outcome();
  job.spec = std::move(spec);
  graph_.add(job);
  job.review_all_children();
  review_all_pods(job);
  return job;
}

Job& Planner::load_unreadable(const JobId& id) {
  Job& job = find_or_add(id);
  job.id = id;
  job.state = Job::State::Unreadable;
  graph_.add(job);
  return job;
}

void Planner::update(Job& job, JobSpec spec) {
  if (spec.cancel != job.spec.cancel || spec.terminate != job.spec.terminate || spec.timeout != job.spec.timeout) {
    job.review_all_children();
    review_all_pods(job);
  }
  // The API server refuses such edits; the records are laid out by these two.
  spec.size = job.spec.size;
  spec.dependencies = job.spec.dependencies;
  job.spec = std::move(spec);
  job.ask_for_write(Urgency::Now);
  dirty_.insert(&job);
}

void Planner::remove(Job& job) {
  job.state = job.readable() ? Job::State::Deleted : Job::State::Unknown;
  graph_.remove(job);
  review_all_pods(job);
  dirty_.insert(&job);
}

Planner::Namespace& Planner::reconfigure(const std::string& ns) {
  spaces_to_schedule_.insert(ns);
  Namespace& space = spaces_[ns];
  space.reconfigured = true;
  return space;
}

void Planner::set_queue(const std::string& ns, const std::string& name, Known<QueueSpec> queue) {
  reconfigure(ns).scheduler.set_queue(name, std::move(queue));
}

void Planner::set_environment(const std::string& ns, const std::string& name, Known<EnvironmentSpec> environment) {
  reconfigure(ns).scheduler.set_environment(name, std::move(environment));
}

void Planner::set_hold(Job& job, bool resolved, std::string hold) {
  if (resolved == job.resolved && hold == job.hold) return;
  job.resolved = resolved;
  job.hold = std::move(hold);
  dirty_.insert(&job);
}

void Planner::set_needs(Job& job, std::optional<Needs> needs, Time now) {
  if (needs == job.needs) return;
  spaces_[job.id.ns].scheduler.ask(job, 0, now);
  job.needs = std::move(needs);
  dirty_.insert(&job);
}

void Planner::fail(Job& job, std::string reason) {
  job.fatal = std::move(reason);
  job.review_all_children();
  dirty_.insert(&job);
}

void Planner::replace_run(Job& job) {
  begin_run(job);
  dirty_.insert(&job);
}

void Planner::observe_pod(const JobId& owner, PodId id, PodState state, bool tracked) {
  if (tracked || pods_.knows(state.uid)) pods_.observe(find_or_add(owner), id, std::move(state));
}

void Planner::forget_pod(const std::string& uid) {
  if (Job* job = pods_.forget(uid)) dirty_.insert(job);
}

void Planner::observe_warning(const StartWarning& warning) {
  if (Job* job = pods_.warn(warning)) dirty_.insert(job);
}

void Planner::set_eviction(const std::string& pod_uid, std::optional<Stop> eviction) {
  if (Job* job = pods_.set_eviction(pod_uid, std::move(eviction))) dirty_.insert(job);
}

Report Planner::begin_write(Job& job) {
  job.children.begin_write();
  job.versions.sent = job.versions.latest;
  job.urgency = Urgency::None;
  job.sent_result = earliest(job.sent_result, std::exchange(job.unsent_result, std::nullopt));
  return explain(job, graph_, spaces_[job.id.ns].scheduler, limits_);
}

void Planner::end_write(Job& job) {
  if (job.versions.stored == job.versions.sent) return;
  job.versions.stored = job.versions.sent;
  const std::vector<Index> landed = job.children.end_write();
  const bool sequential = job.sequential();
  for (const Index index : landed) {
    job.children_to_review.insert(index, sequential ? std::min(index + 1, job.spec.size - 1) : index);
    for (auto pod = job.pods.lower_bound({index, 0}); pod != job.pods.end() && pod->first.index == index; ++pod) {
      job.pods_to_review.insert(pod->first);
    }
  }
  note_unblocked(job);
  graph_.publish(job, landed);
  dirty_.insert(&job);
}

Actions Planner::step(Time now) {
  // 1. What time and changed queues have brought.
  pods_.wake(dirty_, now);
  for (Job* job : paused_) {
    if (job->throttle.paused_until() <= now) dirty_.insert(job);
  }
  for (const std::string& ns : spaces_to_schedule_) {
    Namespace& space = spaces_[ns];
    if (!std::exchange(space.reconfigured, false)) continue;
    for (Job* job : space.unfinished) space.scheduler.ask(*job, 0, now);
    dirty_.insert(space.unfinished.begin(), space.unfinished.end());
  }

  // 2. Reruns, and then the edges that they and new jobs need.
  for (Job* job : JobSet(dirty_)) {
    if (job->state != Job::State::Live || job->spec.rerun <= job->progress.rerun) continue;
    rerun(*job);
    if (!job->finished() || job->children.failed() > 0) graph_.unbind_gone(*job);
  }
  graph_.bind();

  // 3. Each affected job, until no review affects another.
  JobSet reviewed;
  while (!dirty_.empty()) {
    Job& job = *dirty_.extract(dirty_.begin()).value();
    review(job, now);
    reviewed.insert(&job);
  }

  // 4. vCPUs, now that every job has said what it wants.
  Actions actions{.touched = {},
                  .stops = std::exchange(pods_.stops, {}),
                  .releases = std::exchange(pods_.releases, {}),
                  .namespaces = std::exchange(spaces_to_schedule_, {})};
  JobSet served;
  for (const std::string& ns : actions.namespaces) spaces_[ns].scheduler.grant(served, now);
  granted_.insert(served.begin(), served.end());

  for (Job* job : reviewed) {
    if (job->state == Job::State::Live) actions.touched.push_back(job);
    if (job->runnable.empty()) job->unblocked.reset();
    discard_if_done(*job);
  }
  return actions;
}

void Planner::review(Job& job, Time now) {
  Namespace& space = spaces_[job.id.ns];
  spaces_to_schedule_.insert(job.id.ns);
  while (!job.pods_to_review.empty()) {
    pods_.review(job, job.pods_to_review.extract(job.pods_to_review.begin()).value(), space.scheduler, now);
  }
  if (job.state == Job::State::Live) {
    while (!job.children_to_review.empty()) {
      const Index index = job.children_to_review.front();
      job.children_to_review.erase(index);
      review_child(job, index);
    }
    graph_.settle(job);
    graph_.inform(job);
    graph_.publish(job);
    review_whole(job, now);
  }
  ask_for_vcpus(job, now);
}

void Planner::review_whole(Job& job, Time now) {
  Progress& progress = job.progress;
  job.ask_for_write(Urgency::Soon);
  if (job.finished() != progress.finished.has_value()) {
    progress.finished = job.finished() ? std::optional(now) : std::nullopt;
    progress.announced = false;
    if (!job.finished()) progress.opened = now;
    for (Job* prerequisite : job.prerequisites) {
      if (prerequisite != nullptr && prerequisite->spec.delete_after_ttl) dirty_.insert(prerequisite);
    }
  }
  // Whoever sees Complete or Failed may delete the job, so its dependents store its result first.
  const bool informed = job.dependents.empty() || (job.children.all_stored() && job.uninformed.empty());
  if (job.finished() && informed && !std::exchange(progress.announced, true)) {
    ++job.versions.latest;
    job.ask_for_write(Urgency::Now);
  }
  if (!progress.admitted && !job.finished() && job.resolved && spaces_[job.id.ns].scheduler.refusal(job).empty()) {
    progress.admitted = true;
    job.change_setup();
  }
}

void Planner::ask_for_vcpus(Job& job, Time now) {
  Namespace& space = spaces_[job.id.ns];
  const bool unfinished = job.state == Job::State::Live && !job.finished();
  const auto keep_in = [&](JobSet& set, bool member) { member ? void(set.insert(&job)) : void(set.erase(&job)); };
  job.throttle.tick(now);
  keep_in(space.unfinished, unfinished);
  keep_in(paused_, unfinished && job.throttle.paused_until());

  size_t wanted = 0;
  if (unfinished && job.needs && job.setup_stored() && !job.spec.suspend && !job.throttle.paused_until()) {
    wanted = std::min({job.runnable.size(), room(job.spec.parallelism.value_or(job.spec.size), job.live),
                       room(limits_.max_pending_pods, job.unscheduled)});
  }
  space.scheduler.ask(job, wanted, now);
  keep_in(granted_, !job.grants.empty());
}

void Planner::discard_if_done(Job& job) {
  const bool exists = job.state == Job::State::Live || job.state == Job::State::Unreadable;
  if (!exists && job.pods.empty() && job.dependents.empty()) spaces_[job.id.ns].jobs.erase(std::string(job.id.uid));
}

Census Planner::census() const {
  Census census;
  for (const auto& [ns, space] : spaces_) {
    for (const auto& [uid, job] : space.jobs) {
      if (job.state == Job::State::Unreadable) ++census.unreadable;
      if (job.state != Job::State::Live) continue;
      // A name that no queue has could differ from job to job.
      Summary& total = census.children[{ns, space.scheduler.has_queue(job.spec.queue) ? job.spec.queue : ""}];
      std::ranges::transform(total, job.summary(), total.begin(), std::plus());
    }
  }
  return census;
}

std::optional<Time> Planner::next_wake() const {
  std::optional<Time> wake = pods_.next_wake();
  for (const Job* job : paused_) wake = earliest(wake, job->throttle.paused_until());
  return wake;
}

std::optional<Launch> Planner::next_launch(Time now) {
  Job* job = nullptr;
  while (job == nullptr && !granted_.empty()) {
    auto turn = granted_.upper_bound(last_launched_);
    if (turn == granted_.end()) turn = granted_.begin();
    last_launched_ = (*turn)->arrival;
    if (!(*turn)->grants.empty() && (*turn)->throttle.has_room()) {
      job = *turn;
    } else {
      granted_.erase(turn);  // its next review puts it back
    }
  }
  if (job == nullptr) return std::nullopt;

  const Index index = job->runnable.front();
  const ChildRecord record = job->progress.children[index];
  Launch launch{.job = job->id,
                .pod = {index, record.ordinal},
                .run = job->progress.run,
                .attempt = record.attempts + 1U,
                .array_size = job->spec.is_array ? std::optional(job->spec.size) : std::nullopt,
                .claim = std::move(job->grants.front()),
                .job_opened = job->progress.opened,
                .unblocked = std::exchange(job->unblocked, std::nullopt)};
  job->grants.pop_front();
  --job->wanted;
  job->runnable.erase(index);
  job->throttle.sent();
  PodTracker::begin(*job, launch.pod, launch.claim, now);
  return launch;
}

void Planner::created(const Launch& launch, const Created& result, Time now) {
  using Kind = Created::Kind;
  Job& job = find_or_add(launch.job);
  Attempt& attempt = job.pods.at(launch.pod);
  attempt.creating = false;
  job.throttle.answered();
  job.pods_to_review.insert(launch.pod);
  if (result.kind == Kind::Yes || attempt.seen) {
    if (!attempt.seen) pods_.identify(job, launch.pod, result.detail);
    job.throttle.accepted();
    return;
  }
  pods_.drop(job, launch.pod, spaces_[job.id.ns].scheduler, now);
  if (!job.is_current(launch.pod) || launch.run != job.progress.run) return;
  if (result.kind == Kind::Invalid) {
    fail(job, result.detail);
  } else if (result.kind == Kind::Refused) {
    job.throttle.refused("Pods cannot be created: " + result.detail, now);
  } else {
    record_result(job, launch.pod, {}, {AttemptResult::Kind::NeverStarted, "another pod has its name"}, now);
  }
}

}  // namespace batchjob::plan
