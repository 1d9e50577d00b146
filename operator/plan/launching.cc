// The part of the planner that turns granted vCPUs into pod creates, and takes in their answers.
#include <utility>

#include "plan/admission.h"
#include "plan/child_review.h"
#include "plan/planner.h"

namespace batchjob::plan {

std::optional<Launch> Planner::next_launch(Time now, const HasRoom& has_room) {
  for (size_t left = spaces_with_grants_.size(); left > 0; --left) {
    auto turn = spaces_with_grants_.upper_bound(last_space_launched_);
    if (turn == spaces_with_grants_.end()) turn = spaces_with_grants_.begin();
    last_space_launched_ = *turn;
    if (!has_room(*turn)) continue;
    if (Job* job = next_to_launch(spaces_[*turn])) return launch(*job, now);
    spaces_with_grants_.erase(turn);
  }
  return std::nullopt;
}

Job* Planner::next_to_launch(Namespace& space) {
  while (!space.granted.empty()) {
    auto turn = space.granted.upper_bound(space.last_launched);
    if (turn == space.granted.end()) turn = space.granted.begin();
    Job& job = **turn;
    space.last_launched = job.arrival;
    if (!job.grants.empty() && job.throttle.open() && job.throttle.has_room()) {
      const auto refusal = space.over_quota.find(job.needs.value().quota_digest);
      if (refusal == space.over_quota.end() || job.throttle.state() == Throttle::State::HasTurn) return &job;
      job.throttle.join_line(refusal->second);
      join_line(job);
      dirty_.insert(&job);
    }
    space.granted.erase(turn);  // its next review puts it back
  }
  return nullptr;
}

Launch Planner::launch(Job& job, Time now) {
  const Index index = job.runnable.front();
  const ChildRecord record = job.progress.children[index];
  const Claim& claim = job.grants.front();
  Launch launch{.job = job.id,
                .pod = {index, record.ordinal},
                .run = job.progress.run,
                .attempt = record.attempts + 1U,
                .array_size = job.spec.is_array ? std::optional(job.spec.size) : std::nullopt,
                .claim = claim,
                .needs_dry_run = needs_dry_run(job, claim, spaces_[job.id.ns].scheduler, now),
                .job_opened = job.progress.opened,
                .unblocked = std::exchange(job.unblocked, std::nullopt)};
  job.grants.pop_front();
  --job.wanted;
  job.runnable.erase(index);
  job.throttle.sent();
  PodTracker::begin(job, launch.pod, launch.claim, now);
  return launch;
}

bool Planner::covers(const Launch& launch, Millicpus admitted, Time now) {
  note_admission(find_or_add(launch.job), launch.run, {launch.claim.environment, admitted, now},
                 spaces_[launch.job.ns].scheduler, now);
  return admitted <= launch.claim.millicpus;
}

void Planner::created(const Launch& launch, const Created& result, Time now) {
  using Kind = Created::Kind;
  Namespace& space = spaces_[launch.job.ns];
  Job& job = find_or_add(launch.job);
  const size_t quota_digest = job.needs ? job.needs->quota_digest : 0;
  Attempt& attempt = job.pods.at(launch.pod);
  attempt.creating = false;
  job.throttle.answered();
  job.pods_to_review.insert(launch.pod);
  if (result.kind == Kind::Yes || attempt.seen) {
    if (!attempt.seen) pods_.identify(job, launch.pod, result.detail);
    if (job.throttle.state() == Throttle::State::HasTurn) space.refused.succeeded(quota_digest);
    if (job.throttle.open()) space.over_quota.erase(quota_digest);
    job.throttle.accepted();
    return;
  }
  pods_.drop(job, launch.pod, space.scheduler, now);
  if (!job.is_current(launch.pod) || launch.run != job.progress.run) return;
  const std::string refusal = "Pods cannot be created: " + result.detail;
  switch (result.kind) {
    case Kind::OverQuota:
      space.over_quota[quota_digest] = refusal;
      job.throttle.refused(refusal, now);
      break;
    case Kind::Refused:
      job.throttle.refused(refusal, now);
      break;
    case Kind::Invalid:
      fail(job, result.detail);
      break;
    case Kind::NameTaken:
      pass_over_name(job, launch.pod.index);
      break;
    case Kind::Again:
    case Kind::Yes:
      break;
  }
}

}  // namespace batchjob::plan
