#include "plan/scheduler.h"

#include "model/limits.h"

#include <ranges>

namespace batchjob::plan {
namespace {

using Subject = Unusable::Subject;

/// A share that has been idle for this many of its decay times has no past use worth keeping.
constexpr int kDecaysToForget = 5;

template <typename Map>
auto lookup(const Map& map, const std::string& name) -> const typename Map::mapped_type& {
  static const typename Map::mapped_type kAbsent{};
  const auto found = map.find(name);
  return found == map.end() ? kAbsent : found->second;
}

template <typename Holder, typename Spec>
void set_spec(Holder& holder, std::variant<Spec, Unusable::Why> spec) {
  holder.spec.reset();
  match(
      spec,  //
      [&](Spec& usable) { holder.spec = std::move(usable); },
      [&](Unusable::Why& why) { holder.why_no_spec = std::move(why); });
}

Duration decay_of(const std::optional<QueueSpec>& spec) {
  return spec && spec->fair_share ? spec->fair_share->decay : FairSharePolicy().decay;
}

}  // namespace

Scheduler::Scheduler(const std::string& ns, JobSet& to_review) : consumables(ns), to_review_(to_review) {
  queues_[""].spec.emplace();  // for jobs with no queue
}

const Scheduler::Queue& Scheduler::queue(const std::string& name) const { return lookup(queues_, name); }

const Scheduler::Environment& Scheduler::environment(const std::string& name) const {
  return lookup(environments_, name);
}

// ---- Queues and environments

void Scheduler::withdraw_jobs(const std::string& queue, Time now) {
  for (Job* job : lookup(unfinished_, queue)) {
    ask(*job, 0, now);
    to_review_.insert(job);
  }
}

void Scheduler::set_queue(const std::string& name, std::variant<QueueSpec, Unusable::Why> spec, Time now) {
  withdraw_jobs(name, now);
  Queue& queue = queues_[name];
  if (queue.spec) {
    for (const std::string& environment : queue.spec->environments) environments_[environment].queues.erase(name);
  }
  set_spec(queue, std::move(spec));
  if (queue.spec) {
    for (const std::string& environment : queue.spec->environments) environments_[environment].queues.insert(name);
  }
  note_outdated(Subject::Queue, name);
}

std::vector<Job*> Scheduler::set_environment(const std::string& name, std::variant<EnvironmentSpec, Unusable::Why> spec,
                                             Time now) {
  Environment& environment = environments_[name];
  const std::optional<size_t> placement_before = environment.placement_digest;
  set_spec(environment, std::move(spec));
  if (environment.spec) environment.placement_digest = environment.spec->placement_digest;
  note_outdated(Subject::Environment, name);

  std::vector<Job*> placed_otherwise;
  for (const std::string& queue : environment.queues) {
    withdraw_jobs(queue, now);
    note_outdated(Subject::Queue, queue);
    if (placement_before && placement_before != environment.placement_digest) {
      std::ranges::copy(lookup(unfinished_, queue), std::back_inserter(placed_otherwise));
    }
  }
  return placed_otherwise;
}

bool Scheduler::follow_consumables(Time now) {
  const std::set<std::string> changed = consumables.take_changed();
  if (changed.empty()) return false;
  const auto has_changed = [&](const auto& need) { return changed.contains(need.first); };
  bool any = false;
  for (const auto& [queue, jobs] : unfinished_) {
    for (Job* job : jobs) {
      if (!job->place.needs_ || std::ranges::none_of(job->place.consumables(), has_changed)) continue;
      ask(*job, 0, now);
      to_review_.insert(job);
      any = true;
    }
  }
  return any;
}

// ---- What jobs want

void Scheduler::follow_stage(Job& job, Time now) {
  QueuePlace& place = job.place;
  const bool unfinished = is_unfinished(job.stage());
  if (place.listed_in_ && (!unfinished || place.listed_in_ != job.spec().queue)) {
    JobSet& jobs = unfinished_[*place.listed_in_];
    jobs.erase(&job);
    if (jobs.empty()) unfinished_.erase(*place.listed_in_);
    place.listed_in_.reset();
  }
  if (unfinished && !place.listed_in_) {
    place.listed_in_ = job.spec().queue;
    unfinished_[job.spec().queue].insert(&job);
  }

  const Needs* needs = is<stage::Running>(job.stage()) ? &job.runs.job_of(job.checkpoint().run)->needs : nullptr;
  const bool unchanged = needs == nullptr ? !place.needs_ : place.needs_ == *needs;
  if (unchanged) return;
  ask(job, 0, now);  // its grants are for what it needed before
  place.admissions_.clear();
  place.needs_.reset();
  if (needs != nullptr) place.needs_ = *needs;
}

void Scheduler::ask(Job& job, size_t pods, Time now) {
  QueuePlace& place = job.place;
  place.wanted_ = pods > 0 && obstacles(job).empty() && !consumable_obstacle(job) ? pods : 0;
  while (place.grants_.size() > place.wanted_) {
    consumables.promise(place.grants_.back().consumables, -1);
    free(place.grants_.back(), std::nullopt, now);
    place.grants_.pop_back();
  }
  if (place.grants_.size() == place.wanted_) {
    leave_queue(job);
  } else if (!place.waiting_) {
    join_queue(job);
  }
}

void Scheduler::join_queue(Job& job) {
  const JobSpec& spec = job.spec();
  Queue& queue = queues_[spec.queue];
  Claim claim = job.place.claim_of_child({.queue = spec.queue, .share = spec.queue.empty() ? "" : spec.share});
  const std::optional<FairSharePolicy>& policy = queue.spec.value().fair_share;
  const Ticket ticket{policy ? -spec.priority : 0, job.created, job.arrival};
  Share& share = queue.shares[claim.share];
  if (policy && share.waiting.empty()) share.weight = weight_of(*policy, claim.share);
  share.waiting[line_of(claim)][ticket] = &job;
  job.place.waiting_ = {std::move(claim), ticket};
  ++queue.usage.waiting_jobs;
  queues_with_jobs_.insert(spec.queue);
  note_outdated(Subject::Queue, spec.queue);
  may_grant_ = true;
}

void Scheduler::leave_queue(Job& job) {
  if (!job.place.waiting_) return;
  const Claim& claim = job.place.waiting_->claim;
  Queue& queue = queues_[claim.queue];
  auto& lines = queue.shares[claim.share].waiting;
  const auto line = lines.find(line_of(claim));
  line->second.erase(job.place.waiting_->ticket);
  if (line->second.empty()) lines.erase(line);
  --queue.usage.waiting_jobs;
  if (queue.usage.waiting_jobs == 0) queues_with_jobs_.erase(claim.queue);
  note_outdated(Subject::Queue, claim.queue);
  may_grant_ = true;
  job.place.waiting_.reset();
}

// ---- Granting

Scheduler::Line Scheduler::line_of(const Claim& claim) {
  const auto names = std::views::keys(claim.consumables);
  return {names.begin(), names.end()};
}

Job* Scheduler::next_in(Queue& queue, const std::set<Line>& blocked, Time now) {
  const auto& policy = queue.spec.value().fair_share;
  const Duration forget_after = policy ? kDecaysToForget * policy->decay : 0s;
  std::erase_if(queue.shares, [&](const auto& entry) {
    return entry.second.waiting.empty() && entry.second.usage.idle_for(now) > forget_after;
  });
  Job* next = nullptr;
  std::pair<double, Ticket> least;
  for (const auto& [name, share] : queue.shares) {
    const std::pair<const Ticket, Job*>* first = nullptr;
    for (const auto& [line, jobs] : share.waiting) {
      if (!blocked.contains(line) && (first == nullptr || jobs.begin()->first < first->first)) first = &*jobs.begin();
    }
    if (first == nullptr) continue;
    const double use = policy ? share.usage.charged(policy->decay, queue.typical_attempt, now) * share.weight : 0;
    const auto& [ticket, job] = *first;
    // Scheduling priority counts only within a share.
    const std::pair rank(use, Ticket{0, ticket.created, ticket.arrival});
    if (next == nullptr || rank < least) {
      least = rank;
      next = job;
    }
  }
  return next;
}

void Scheduler::grant(JobSet& granted, Time now) {
  if (!may_grant_) return;
  // Each queue's next job: the highest priority first, and among equals the oldest job.
  std::map<std::tuple<int64_t, Time, uint64_t>, Job*> heads;
  std::set<Line> blocked;
  const auto offer_next = [&](Queue& queue) {
    if (Job* job = next_in(queue, blocked, now)) {
      heads[{-queue.spec.value().priority, job->created, job->arrival}] = job;
    }
  };
  for (const std::string& name : queues_with_jobs_) offer_next(queues_[name]);

  std::set<std::string> reserved;
  kept_.clear();
  while (!heads.empty()) {
    Job& job = *heads.extract(heads.begin()).mapped();
    Claim claim = job.place.waiting_.value().claim;
    Queue& queue = queues_[claim.queue];
    if (!finds_consumables(job)) {
      // It takes no turn at vCPUs, so the jobs behind it that need something else go on.
      keep_consumables_for(job);
      blocked.insert(line_of(claim));
      offer_next(queue);
      continue;
    }
    const std::optional<std::string> environment = choose_environment(queue, job, reserved);
    if (!environment) {
      keep_consumables_for(job);
      continue;
    }
    job.place.waiting_->lacked.clear();
    claim.environment = *environment;
    hold(claim, now);
    consumables.promise(claim.consumables, 1);
    job.place.grants_.push_back(std::move(claim));
    granted.insert(&job);
    if (job.place.grants_.size() == job.place.wanted_) leave_queue(job);
    offer_next(queue);
  }
  may_grant_ = false;
}

Claim Scheduler::take_grant(Job& job, Time now) {
  Claim claim = std::move(job.place.grants_.front());
  job.place.grants_.pop_front();
  --job.place.wanted_;
  consumables.promise(claim.consumables, -1);
  const std::optional<NodeLayout>& layout = job.place.needs_.value().nodes;
  if (!layout) return claim;

  account(claim, -1, now);
  claim = job.place.claim_of_pod(std::move(claim), std::nullopt);
  account(claim, 1, now);
  IndexSet nodes;
  nodes.insert(0, layout->count - 1);
  reserve_for_nodes(job, claim, nodes, now);
  return claim;
}

// ---- Usage

void Scheduler::account(const Claim& claim, int times, Time now) {
  queues_[claim.queue].usage.pods += times;
  environments_[claim.environment].usage.pods += times;
  account_amounts(claim, times, now);
}

void Scheduler::account_amounts(const Claim& claim, int times, Time now) {
  may_grant_ = true;
  Queue& queue = queues_[claim.queue];
  queue.usage.millicpus += times * claim.millicpus;
  environments_[claim.environment].usage.millicpus += times * claim.millicpus;
  consumables.hold(claim.consumables, times);
  if (!claim.queue.empty()) queue.shares[claim.share].usage.add(times * claim.millicpus, decay_of(queue.spec), now);
  note_outdated(Subject::Queue, claim.queue);
  note_outdated(Subject::Environment, claim.environment);
}

void Scheduler::free(const Claim& claim, std::optional<Duration> held_for, Time now) {
  account(claim, -1, now);
  if (!held_for) return;
  // A moving average, in which each pod has a weight of one eighth.
  Duration& typical = queues_[claim.queue].typical_attempt;
  typical = std::max(typical + ((*held_for - typical) / 8), 1ms);
}

void Scheduler::note_outdated(Subject subject, const std::string& name) {
  if (name.empty()) return;
  std::set<std::string>& outdated = subject == Subject::Queue ? outdated_queues_ : outdated_environments_;
  outdated.insert(name);
}

void Scheduler::resume_shares(const std::string& name, const std::vector<ShareUse>& shares, Time now) {
  Queue& queue = queues_[name];
  if (std::exchange(queue.shares_resumed, true)) return;
  for (const ShareUse& stored : shares) {
    if (!queue.shares.contains(stored.share)) queue.shares[stored.share].usage = {stored, decay_of(queue.spec), now};
  }
}

std::vector<ShareUse> Scheduler::shares_to_show(const Queue& queue) {
  const bool past_counts = queue.spec && queue.spec->fair_share;
  std::vector<ShareUse> shares;
  for (const auto& [name, share] : queue.shares) {
    ShareUse use = share.usage.to_store(name);
    if (use.millicpus > 0 || (past_counts && use.vcpu_seconds > 0)) shares.push_back(std::move(use));
  }
  if (shares.size() > kMaxShares) {
    const auto weight = [](const ShareUse& use) { return std::tie(use.millicpus, use.vcpu_seconds, use.share); };
    std::ranges::sort(shares, std::greater(), weight);
    shares.resize(kMaxShares);
  }
  return shares;
}

void Scheduler::show_usage(const std::string& ns, Actions& actions) {
  for (const std::string& name : outdated_queues_) {
    actions.emplace_back(ShowUsage{ns, Subject::Queue, name, queue(name).usage, shares_to_show(queue(name))});
  }
  for (const std::string& name : outdated_environments_) {
    actions.emplace_back(ShowUsage{ns, Subject::Environment, name, environment(name).usage});
  }
  consumables.show_usage(actions);
  outdated_queues_.clear();
  outdated_environments_.clear();
}

}  // namespace batchjob::plan
