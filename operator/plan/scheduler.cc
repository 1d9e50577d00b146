#include "plan/scheduler.h"

#include <fmt/format.h>

namespace batchjob::plan {
namespace {

double vcpus(Millicpus millicpus) { return static_cast<double>(millicpus) / 1000; }

template <typename Map>
auto lookup(const Map& map, const std::string& name) -> const typename Map::mapped_type& {
  static const typename Map::mapped_type kAbsent{};
  const auto found = map.find(name);
  return found == map.end() ? kAbsent : found->second;
}

Duration decay_of(const std::optional<QueueSpec>& spec) {
  return spec && spec->fair_share ? spec->fair_share->decay : FairSharePolicy().decay;
}

}  // namespace

void Scheduler::set_queue(const std::string& name, Known<QueueSpec> queue) {
  Known<QueueSpec>& known = queues_[name].known;
  if (known.spec) {
    for (const std::string& environment : known.spec->environments) environments_[environment].queues.erase(name);
  }
  known = std::move(queue);
  if (known.spec) {
    for (const std::string& environment : known.spec->environments) environments_[environment].queues.insert(name);
  }
  changed_.queues.insert(name);
}

bool Scheduler::set_environment(const std::string& name, Known<EnvironmentSpec> environment) {
  Environment& kept = environments_[name];
  kept.known = std::move(environment);
  changed_.environments.insert(name);
  changed_.queues.insert(kept.queues.begin(), kept.queues.end());
  if (!kept.known.spec) return false;
  const std::optional<size_t> before = kept.placement_digest;
  kept.placement_digest = kept.known.spec->placement_digest;
  return before && before != kept.placement_digest;
}

const std::set<std::string>& Scheduler::queues_using(const std::string& environment) const {
  return lookup(environments_, environment).queues;
}

void Scheduler::account(const Claim& claim, int pods, Time now) {
  may_grant_ = true;
  if (!claim.queue.empty()) changed_.queues.insert(claim.queue);
  if (!claim.environment.empty()) changed_.environments.insert(claim.environment);
  Queue& queue = queues_[claim.queue];
  for (Usage* usage : {&queue.usage, &environments_[claim.environment].usage}) {
    usage->millicpus += pods * claim.millicpus;
    usage->pods += pods;
  }
  if (!claim.queue.empty())
    queue.shares[claim.share].usage.add(pods * claim.millicpus, decay_of(queue.known.spec), now);
}

void Scheduler::free(const Claim& claim, std::optional<Duration> held_for, Time now) {
  account(claim, -1, now);
  Duration& typical = queues_[claim.queue].typical_attempt;
  if (held_for) typical = std::max(typical + ((*held_for - typical) / 8), 1ms);
}

void Scheduler::leave(Job& job) {
  if (!job.waiting) return;
  const auto& [claim, ticket] = *job.waiting;
  Queue& queue = queues_[claim.queue];
  queue.shares[claim.share].waiting.erase(ticket);
  if (--queue.usage.waiting_jobs == 0) queues_with_jobs_.erase(claim.queue);
  if (!claim.queue.empty()) changed_.queues.insert(claim.queue);
  may_grant_ = true;
  job.waiting.reset();
}

void Scheduler::ask(Job& job, size_t wanted, Time now) {
  job.wanted = wanted > 0 && obstacle(job).empty() ? wanted : 0;
  for (; job.grants.size() > job.wanted; job.grants.pop_back()) free(job.grants.back(), std::nullopt, now);
  if (job.grants.size() == job.wanted) {
    leave(job);
  } else if (!job.waiting) {
    Queue& queue = queues_[job.spec.queue];
    const Claim claim{
        .queue = job.spec.queue, .share = job.spec.queue.empty() ? "" : job.spec.share, .millicpus = job.millicpus()};
    const Ticket ticket{queue.known.spec.value().fair_share ? -job.spec.priority : 0, job.created, job.arrival};
    job.waiting = {claim, ticket};
    queue.shares[claim.share].waiting[ticket] = &job;
    ++queue.usage.waiting_jobs;
    queues_with_jobs_.insert(claim.queue);
    if (!claim.queue.empty()) changed_.queues.insert(claim.queue);
    may_grant_ = true;
  }
}

Job* Scheduler::next_in(Queue& queue, Time now) {
  const auto& policy = queue.known.spec.value().fair_share;
  std::erase_if(queue.shares, [&](const auto& entry) {
    return entry.second.waiting.empty() && entry.second.usage.idle_for(now) > (policy ? 5 * policy->decay : 0s);
  });
  Job* next = nullptr;
  std::pair<double, Ticket> least;
  for (const auto& [name, share] : queue.shares) {
    if (share.waiting.empty()) continue;
    const double use =
        policy ? share.usage.charged(policy->decay, queue.typical_attempt, now) * weight_of(*policy, name) : 0;
    const auto& [ticket, job] = *share.waiting.begin();
    // Scheduling priority counts only within a share.
    if (const std::pair rank(use, Ticket{0, ticket.created, ticket.arrival}); next == nullptr || rank < least) {
      least = rank;
      next = job;
    }
  }
  return next;
}

std::optional<std::string> Scheduler::place(const Queue& queue, const Job& job, std::set<std::string>& kept) {
  const QueueSpec& spec = queue.known.spec.value();
  if (spec.environments.empty()) return "";
  std::vector<std::string> full;
  for (const std::string& name : spec.environments) {
    if (kept.contains(name) || !unfit(name, job).empty()) continue;
    const Environment& environment = environments_[name];
    const std::optional<Millicpus> limit = environment.known.spec.value().limit;
    if (limit && environment.usage.millicpus + job.millicpus() > *limit) {
      full.push_back(name);
      continue;
    }
    if (!limit || !spec.fair_share || environment.usage.pods == 0) return name;
    const size_t active = std::ranges::count_if(
        queue.shares, [](const auto& entry) { return entry.second.usage.held() > 0 || !entry.second.waiting.empty(); });
    if (environment.usage.millicpus + job.millicpus() <= unreserved(*spec.fair_share, *limit, active)) return name;
    full.push_back(name);
  }
  kept.insert(full.begin(), full.end());  // or smaller jobs behind it would take each vCPU as it came free
  return std::nullopt;
}

void Scheduler::grant(JobSet& served, Time now) {
  if (!may_grant_) return;
  // Each queue's next job: the highest priority first, and among equals the oldest job.
  std::map<std::tuple<int64_t, Time, uint64_t>, Job*> heads;
  const auto offer_next = [&](Queue& queue) {
    if (Job* job = next_in(queue, now)) heads[{-queue.known.spec.value().priority, job->created, job->arrival}] = job;
  };
  for (const std::string& name : queues_with_jobs_) offer_next(queues_[name]);

  std::set<std::string> kept;
  while (!heads.empty()) {
    Job& job = *heads.extract(heads.begin()).mapped();
    Claim claim = job.waiting.value().first;
    Queue& queue = queues_[claim.queue];
    const auto environment = place(queue, job, kept);
    if (!environment) continue;
    claim.environment = *environment;
    hold(claim, now);
    job.grants.push_back(std::move(claim));
    served.insert(&job);
    if (job.grants.size() == job.wanted) leave(job);
    offer_next(queue);
  }
  may_grant_ = false;
}

bool Scheduler::has_limit(const std::string& environment) const {
  const auto& spec = lookup(environments_, environment).known.spec;
  return spec && spec->limit;
}

bool Scheduler::has_queue(const std::string& name) const { return lookup(queues_, name).known.spec.has_value(); }

std::string Scheduler::missing_queue(const Job& job) const {
  const auto& [spec, problem] = lookup(queues_, job.spec.queue).known;
  if (spec) return "";
  return problem.empty() ? fmt::format("job queue {} does not exist yet", job.spec.queue) : problem;
}

std::string Scheduler::refusal(const Job& job) const {
  const auto& spec = lookup(queues_, job.spec.queue).known.spec;
  return spec && !spec->enabled ? fmt::format("job queue {} is DISABLED", job.spec.queue) : missing_queue(job);
}

std::string Scheduler::unfit(const std::string& environment, const Job& job) const {
  const auto& [spec, problem] = lookup(environments_, environment).known;
  if (!spec) return problem.empty() ? fmt::format("compute environment {} does not exist yet", environment) : problem;
  if (!spec->enabled) return fmt::format("compute environment {} is DISABLED", environment);
  if (spec->limit && job.millicpus() > *spec->limit) {
    return fmt::format("a child needs {} vCPUs and can never fit in compute environment {}, whose maxvCpus is {}",
                       vcpus(job.millicpus()), environment, vcpus(*spec->limit));
  }
  for (const auto& [key, value] : job.needs.value().node_selector) {
    if (const auto theirs = spec->node_selector.find(key);
        theirs != spec->node_selector.end() && theirs->second != value) {
      return fmt::format("the job selects {}={} and compute environment {} selects {}", key, value, environment,
                         theirs->second);
    }
  }
  return "";
}

std::string Scheduler::obstacle(const Job& job) const {
  const auto& spec = lookup(queues_, job.spec.queue).known.spec;
  if (!spec || !job.needs) return missing_queue(job);
  std::vector<std::string> reasons;
  for (const std::string& environment : spec->environments) {
    if (reasons.emplace_back(unfit(environment, job)).empty()) return "";
  }
  return fmt::to_string(fmt::join(reasons, "; "));
}

std::string Scheduler::shortage(const Job& job) const {
  const QueueSpec& queue = lookup(queues_, job.spec.queue).known.spec.value();
  std::vector<std::string> limits;
  for (const std::string& name : queue.environments) {
    const auto& spec = lookup(environments_, name).known.spec;
    if (spec && spec->limit && unfit(name, job).empty()) {
      limits.push_back(fmt::format("{} (maxvCpus {})", name, vcpus(*spec->limit)));
    }
  }
  const bool reserves = queue.fair_share && queue.fair_share->reservation_percent > 0;
  return fmt::format("Waiting in job queue {} for vCPUs of compute environment {}{}", job.spec.queue,
                     fmt::join(limits, " or "), reserves ? ", less its computeReservation" : "");
}

Usage Scheduler::queue_usage(const std::string& name) const { return lookup(queues_, name).usage; }

Usage Scheduler::environment_usage(const std::string& name) const { return lookup(environments_, name).usage; }

}  // namespace batchjob::plan
