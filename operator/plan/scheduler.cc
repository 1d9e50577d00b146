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

void Scheduler::account(const Claim& claim, int pods, Time now) {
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
  job.waiting.reset();
}

void Scheduler::ask(Job& job, size_t wanted, Time now) {
  job.wanted = wanted > 0 && obstacle(job).empty() ? wanted : 0;
  for (; job.grants.size() > job.wanted; job.grants.pop_back()) free(job.grants.back(), std::nullopt, now);
  if (job.grants.size() == job.wanted) {
    leave(job);
  } else if (!job.waiting) {
    Queue& queue = queues_[job.spec.queue];
    const Claim claim{.queue = job.spec.queue,
                      .share = job.spec.queue.empty() ? "" : job.spec.share,
                      .millicpus = job.needs.value().millicpus};
    const Ticket ticket{queue.known.spec.value().fair_share ? -job.spec.priority : 0, job.created, job.arrival};
    job.waiting = {claim, ticket};
    queue.shares[claim.share].waiting[ticket] = &job;
    ++queue.usage.waiting_jobs;
    queues_with_jobs_.insert(claim.queue);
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
  const Needs& needs = job.needs.value();
  if (spec.environments.empty()) return "";
  std::vector<std::string> full;
  for (const std::string& name : spec.environments) {
    if (kept.contains(name) || !unfit(name, needs).empty()) continue;
    const Environment& environment = environments_[name];
    const std::optional<Millicpus> limit = environment.known.spec.value().limit;
    if (limit && environment.usage.millicpus + needs.millicpus > *limit) {
      full.push_back(name);
      continue;
    }
    if (!limit || !spec.fair_share || environment.usage.pods == 0) return name;
    const size_t active = std::ranges::count_if(
        queue.shares, [](const auto& entry) { return entry.second.usage.held() > 0 || !entry.second.waiting.empty(); });
    if (environment.usage.millicpus + needs.millicpus <= unreserved(*spec.fair_share, *limit, active)) return name;
    full.push_back(name);
  }
  kept.insert(full.begin(), full.end());  // or smaller jobs behind it would take each vCPU as it came free
  return std::nullopt;
}

void Scheduler::grant(JobSet& served, Time now) {
  std::set<std::string> open = queues_with_jobs_;
  std::set<std::string> kept;
  while (true) {
    // The highest priority, and among equals the oldest job.
    Job* best = nullptr;
    std::tuple<int64_t, Time, uint64_t> least;
    for (const std::string& name : open) {
      Queue& queue = queues_[name];
      Job* job = next_in(queue, now);
      if (job == nullptr) continue;
      if (const std::tuple rank(-queue.known.spec.value().priority, job->created, job->arrival);
          best == nullptr || rank < least) {
        least = rank;
        best = job;
      }
    }
    if (best == nullptr) return;

    Claim claim = best->waiting.value().first;
    const auto environment = place(queues_[claim.queue], *best, kept);
    if (!environment) {
      open.erase(claim.queue);
      continue;
    }
    claim.environment = *environment;
    hold(claim, now);
    best->grants.push_back(std::move(claim));
    served.insert(best);
    if (best->grants.size() == best->wanted) leave(*best);
  }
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

std::string Scheduler::unfit(const std::string& environment, const Needs& needs) const {
  const auto& [spec, problem] = lookup(environments_, environment).known;
  if (!spec) return problem.empty() ? fmt::format("compute environment {} does not exist yet", environment) : problem;
  if (!spec->enabled) return fmt::format("compute environment {} is DISABLED", environment);
  if (spec->limit && needs.millicpus > *spec->limit) {
    return fmt::format("a child needs {} vCPUs and can never fit in compute environment {}, whose maxvCpus is {}",
                       vcpus(needs.millicpus), environment, vcpus(*spec->limit));
  }
  for (const auto& [key, value] : needs.node_selector) {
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
    if (reasons.emplace_back(unfit(environment, *job.needs)).empty()) return "";
  }
  return fmt::to_string(fmt::join(reasons, "; "));
}

std::string Scheduler::shortage(const Job& job) const {
  const QueueSpec& queue = lookup(queues_, job.spec.queue).known.spec.value();
  std::vector<std::string> limits;
  for (const std::string& name : queue.environments) {
    const auto& spec = lookup(environments_, name).known.spec;
    if (spec && spec->limit && unfit(name, job.needs.value()).empty()) {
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
