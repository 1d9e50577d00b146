#include "plan/planner.h"

#include "plan/core.h"

namespace batchjob::plan {

Planner::Planner(Limits limits) : core_(std::make_unique<Core>(limits)) {}

Planner::~Planner() = default;

void Planner::observe(Observation&& observation, Clocks now) {
  std::visit([&](auto& observed) { core_->observe(std::move(observed), now); }, observation);
}

std::optional<Action> Planner::next_action(Clocks now, const Traffic& traffic) {
  return core_->next_action(now, traffic);
}

std::optional<Duration> Planner::next_alarm(Clocks now) const { return core_->next_alarm(now); }

bool Planner::waits_for_room() const { return core_->waits_for_room(); }

bool Planner::is_managed(const JobId& job) const { return core_->manages(job); }

std::optional<JobId> Planner::job_of_pod(const std::string& uid) const { return core_->job_of_pod(uid); }

std::vector<std::pair<std::string, std::string>> Planner::pods_to_look_up() const { return core_->pods_to_look_up(); }

Census Planner::census() const { return core_->census(); }

}  // namespace batchjob::plan
