// The part of the scheduler that knows each limit of a queue, a compute environment or a consumable resource.
#include "plan/scheduler.h"

namespace batchjob::plan {
namespace {

/// A queue that names no environment has no limit on its vCPUs.
constexpr const char* kNoEnvironment = "";

std::optional<Unusable::Why> other_nodes(const PodNeeds& pod, const EnvironmentSpec& environment) {
  for (const auto& [label, value] : pod.node_selector) {
    const auto selected = environment.node_selector.find(label);
    if (selected != environment.node_selector.end() && selected->second != value) {
      return Unusable::OtherNodes{label, value, selected->second};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Unusable> Scheduler::refusal(const Job& job) const {
  const std::string& name = job.spec().queue;
  const Queue& its_queue = queue(name);
  if (!its_queue.spec) return Unusable{Unusable::Subject::Queue, name, its_queue.why_no_spec};
  if (!its_queue.spec->enabled) return Unusable{Unusable::Subject::Queue, name, Unusable::Disabled{}};
  return std::nullopt;
}

const std::map<Blockage, Duration>& Scheduler::time_limits_of(const Job& job) const {
  static const std::map<Blockage, Duration> kNone;
  const std::optional<QueueSpec>& spec = queue(job.spec().queue).spec;
  return spec ? spec->time_limits : kNone;
}

bool Scheduler::limits_vcpus(const Job& job) const {
  const std::optional<QueueSpec>& spec = queue(job.spec().queue).spec;
  if (!spec || spec->environments.empty()) return false;
  return std::ranges::none_of(spec->environments, [&](const std::string& name) {
    const std::optional<EnvironmentSpec>& its_spec = environment(name).spec;
    return its_spec && its_spec->enabled && !its_spec->limit;
  });
}

std::optional<Unusable::Why> Scheduler::unfit(const Environment& environment, const Job& job) {
  if (!environment.spec) return environment.why_no_spec;
  const EnvironmentSpec& spec = *environment.spec;
  if (!spec.enabled) return Unusable::Disabled{};
  if (spec.limit && job.place.millicpus() > *spec.limit) return Unusable::TooSmall{job.place.millicpus(), *spec.limit};
  const Needs& needs = job.place.needs().value();
  for (const NodeGroup& group : needs.groups) {
    if (auto conflict = other_nodes(group.each, spec)) return conflict;
  }
  return other_nodes(needs.pod, spec);
}

bool Scheduler::has_room(const Environment& environment, const Queue& queue, const Job& job) {
  const std::optional<Millicpus> limit = environment.spec.value().limit;
  if (!limit) return true;
  const Millicpus with_job = environment.usage.millicpus + job.place.millicpus();
  if (with_job > *limit) return false;

  // A reservation never keeps the first pod out, or a large one would wait for ever.
  const std::optional<FairSharePolicy>& policy = queue.spec.value().fair_share;
  if (!policy || environment.usage.pods == 0) return true;
  const size_t active_shares = std::ranges::count_if(
      queue.shares, [](const auto& entry) { return entry.second.usage.held() > 0 || !entry.second.waiting.empty(); });
  return with_job <= unreserved(*policy, *limit, active_shares);
}

std::optional<std::string> Scheduler::choose_environment(const Queue& queue, const Job& job,
                                                         std::set<std::string>& reserved) const {
  const std::vector<std::string>& names = queue.spec.value().environments;
  if (names.empty()) return kNoEnvironment;
  std::vector<std::string> full;
  for (const std::string& name : names) {
    const Environment& candidate = environment(name);
    if (reserved.contains(name) || unfit(candidate, job)) continue;
    if (has_room(candidate, queue, job)) return name;
    full.push_back(name);
  }
  reserved.insert(full.begin(), full.end());  // or smaller jobs behind it would take each vCPU as it came free
  return std::nullopt;
}

std::vector<Unusable> Scheduler::obstacles(const Job& job) const {
  const std::optional<QueueSpec>& spec = queue(job.spec().queue).spec;
  if (!spec) return {refusal(job).value()};
  if (!job.place.needs()) return {};
  std::vector<Unusable> found;
  for (const std::string& name : spec->environments) {
    std::optional<Unusable::Why> why = unfit(environment(name), job);
    if (!why) return {};
    found.push_back({Unusable::Subject::Environment, name, std::move(*why)});
  }
  return found;
}

std::optional<Unusable> Scheduler::consumable_obstacle(const Job& job) const {
  // Its own pods may have taken the last of a resource.
  const bool all_have_pods =
      job.pods.live() > 0 && job.children.ready().empty() && job.children.count(Phase::Pending) == 0;
  if (all_have_pods || !job.place.needs()) return std::nullopt;
  return consumables.obstacle(job.place.consumables(), job.spec());
}

std::set<std::string> Scheduler::lacking_consumables(const Job& job) const {
  std::set<std::string> lacking;
  for (const auto& [name, quantity] : job.place.waiting_.value().claim.consumables) {
    if (consumables.available(name) - (kept_.contains(name) ? kept_.at(name) : 0) < quantity) lacking.insert(name);
  }
  return lacking;
}

bool Scheduler::finds_consumables(Job& job) {
  QueuePlace::Waiting& waiting = job.place.waiting_.value();
  std::set<std::string> lacks = lacking_consumables(job);
  // Its review says what it waits for now, and takes it out of the queue if a resource has been used up.
  if (lacks != waiting.lacks || (!lacks.empty() && consumable_obstacle(job))) to_review_.insert(&job);
  waiting.lacked.insert(lacks.begin(), lacks.end());
  waiting.lacks = std::move(lacks);
  return waiting.lacks.empty();
}

void Scheduler::keep_consumables_for(const Job& job) {
  const QueuePlace::Waiting& waiting = job.place.waiting_.value();
  for (const std::string& name : waiting.lacked) kept_[name] += waiting.claim.consumables.at(name);
}

WaitReason Scheduler::shortage(const Job& job) const {
  // A round of grants looks only at the first job of each line.
  const QueuePlace::Waiting& waiting = job.place.waiting_.value();
  if (const auto lacks = waiting.lacked.empty() ? lacking_consumables(job) : waiting.lacks; !lacks.empty()) {
    const std::string& name = *lacks.begin();
    return waiting::Consumable{name, waiting.claim.consumables.at(name), consumables.total(name)};
  }
  const QueueSpec& spec = queue(job.spec().queue).spec.value();
  waiting::Vcpus shortage{.queue = job.spec().queue,
                          .has_reservation = spec.fair_share && spec.fair_share->reservation_percent > 0};
  for (const std::string& name : spec.environments) {
    const Environment& full = environment(name);
    if (!unfit(full, job) && full.spec->limit) shortage.limits.push_back({name, *full.spec->limit});
  }
  return shortage;
}

}  // namespace batchjob::plan
