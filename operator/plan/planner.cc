#include "plan/planner.h"

#include <utility>

#include "plan/admission.h"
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

void mark_misplaced(Job& job, const std::string& environment) {
  for (auto& [id, attempt] : job.pods) {
    if (!attempt.unscheduled || attempt.held.environment != environment) continue;
    attempt.misplaced = true;
    job.pods_to_review.insert(id);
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
  job.admission.reset();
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

void Planner::withdraw_jobs(Namespace& space, const std::string& queue, Time now) {
  const auto jobs = space.unfinished.find(queue);
  if (jobs == space.unfinished.end()) return;
  for (Job* job : jobs->second) {
    space.scheduler.ask(*job, 0, now);
    dirty_.insert(job);
  }
}

void Planner::set_queue(const std::string& ns, const std::string& name, Known<QueueSpec> queue, Time now) {
  spaces_to_schedule_.insert(ns);
  Namespace& space = spaces_[ns];
  withdraw_jobs(space, name, now);
  space.scheduler.set_queue(name, std::move(queue));
}

void Planner::set_environment(const std::string& ns, const std::string& name, Known<EnvironmentSpec> environment,
                              Time now) {
  spaces_to_schedule_.insert(ns);
  Namespace& space = spaces_[ns];
  const bool placement_changed = space.scheduler.set_environment(name, std::move(environment));
  for (const std::string& queue : space.scheduler.queues_using(name)) {
    withdraw_jobs(space, queue, now);
    if (!placement_changed || !space.unfinished.contains(queue)) continue;
    for (Job* job : space.unfinished.at(queue)) mark_misplaced(*job, name);
  }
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
  job.admission.reset();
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

void Planner::observe_pod(const JobId& owner, PodId id, PodState state) {
  pods_.observe(find_or_add(owner), id, std::move(state));
}

void Planner::forget_pod(const std::string& uid) {
  if (Job* job = pods_.forget(uid)) dirty_.insert(job);
}

void Planner::observe_event(const PodEvent& event) {
  if (Job* job = pods_.observe(event)) dirty_.insert(job);
}

Report Planner::begin_write(Job& job) {
  job.children.begin_write();
  job.versions.sent = job.versions.latest;
  job.urgency = Urgency::None;
  job.sent_result = earliest(job.sent_result, std::exchange(job.unsent_result, std::nullopt));
  return explain(job, graph_, spaces_[job.id.ns].scheduler, limits_);
}

void Planner::write_refused(Job& job) {
  job.unwritable = true;
  dirty_.insert(&job);
}

void Planner::end_write(Job& job) {
  job.unwritable = false;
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

void Planner::wake_jobs(Time now) {
  pods_.wake(dirty_, now);
  for (auto wake = wakes_.begin(); wake != wakes_.end() && wake->first.first <= now; ++wake) {
    Job& job = *wake->second;
    job.backoff.tick(now, job.children_to_review);
    if (job.throttle.tick(now)) join_line(job);
    dirty_.insert(&job);
  }
  for (const std::string& ns : spaces_with_lines_) {
    Namespace& space = spaces_[ns];
    space.refused.advance(now, [&](const std::string& uid) {
      const auto found = space.jobs.find(uid);
      if (found == space.jobs.end()) return false;
      Job& job = found->second;
      job.throttle.take_turn();
      dirty_.insert(&job);
      return job.state == Job::State::Live && !job.runnable.empty();
    });
  }
  std::erase_if(spaces_with_lines_, [this](const std::string& ns) { return !spaces_[ns].refused.due(); });
}

void Planner::join_line(Job& job) {
  spaces_[job.id.ns].refused.join(job.needs ? job.needs->quota_digest : 0, job.id.uid);
  spaces_with_lines_.insert(job.id.ns);
}

Actions Planner::step(Time now) {
  // 1. What time has brought.
  wake_jobs(now);

  // 2. Reruns, and then the edges that they and new jobs need.
  for (Job* job : JobSet(dirty_)) {
    if (job->state != Job::State::Live || job->spec.rerun <= job->progress.rerun) continue;
    rerun(*job);
    if (!job->finished() || job->children.failed() > 0) graph_.unbind_gone(*job);
  }
  graph_.bind();

  // 3. Each affected job, until no review affects another.
  Actions actions;
  JobSet reviewed;
  while (!dirty_.empty()) {
    Job& job = *dirty_.extract(dirty_.begin()).value();
    reviewed.insert(&job);
    try {
      review(job, now);
    } catch (const std::exception& error) {
      if (job.state != Job::State::Live) continue;
      load_unreadable(job.id);
      actions.faults.emplace_back(job.id, error.what());
    }
  }
  actions.stops = std::exchange(pods_.stops, {});
  actions.releases = std::exchange(pods_.releases, {});

  // 4. vCPUs, now that every job has said what it wants.
  for (const std::string& ns : std::exchange(spaces_to_schedule_, {})) {
    Namespace& space = spaces_[ns];
    space.scheduler.grant(space.granted, now);
    if (!space.granted.empty()) spaces_with_grants_.insert(ns);
    actions.capacity[ns] = space.scheduler.take_changes();
  }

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
  list_in_queue(job, unfinished);
  if (unfinished) refuse_if_admitted_too_large(job, space.scheduler, now);
  set_wake(job, unfinished ? earliest(job.throttle.paused_until(), job.backoff.next_due()) : std::nullopt);

  size_t wanted = 0;
  if (unfinished && job.needs && job.setup_stored() && !job.spec.suspend && job.throttle.open()) {
    wanted = std::min({job.runnable.size(), room(job.spec.parallelism.value_or(job.spec.size), job.live),
                       room(limits_.max_pending_pods, job.unscheduled)});
  }
  space.scheduler.ask(job, wanted, now);
  if (job.grants.empty()) {
    space.granted.erase(&job);
  } else {
    space.granted.insert(&job);
  }
}

void Planner::list_in_queue(Job& job, bool unfinished) {
  if (unfinished && job.listed_in == job.spec.queue) return;
  Namespace& space = spaces_[job.id.ns];
  if (job.listed_in) {
    JobSet& jobs = space.unfinished[*job.listed_in];
    jobs.erase(&job);
    if (jobs.empty()) space.unfinished.erase(*job.listed_in);
    job.listed_in.reset();
  }
  if (unfinished) {
    job.listed_in = job.spec.queue;
    space.unfinished[job.spec.queue].insert(&job);
  }
  if (space.unfinished.empty()) space.over_quota.clear();
}

void Planner::set_wake(Job& job, std::optional<Time> at) {
  if (job.wake) wakes_.erase({*job.wake, job.arrival});
  job.wake = at;
  if (at) wakes_[{*at, job.arrival}] = &job;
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
  if (!wakes_.empty()) wake = earliest(wake, wakes_.begin()->first.first);
  for (const std::string& ns : spaces_with_lines_) wake = earliest(wake, spaces_.at(ns).refused.due());
  return wake;
}

}  // namespace batchjob::plan
