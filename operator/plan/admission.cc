// The part of the scheduler that learns what admission adds to a job's pods.
#include "plan/scheduler.h"

namespace batchjob::plan {
namespace {

constexpr Duration kAdmissionHoldsFor = 1s;

}  // namespace

void Scheduler::note_admission(Job& job, int64_t run, PodId pod, Admission admission, Time now) {
  QueuePlace& place = job.place;
  if (!place.needs_ || run != job.checkpoint().run) return;
  const QueuePlace::Group group = place.group_of(pod);
  if (place.admissions_.contains(group) && admission.at < place.admissions_.at(group).at) return;
  if (admission.millicpus != place.claim_of_pod({}, group).millicpus) {
    ask(job, 0, now);  // its grants are for the old amount
  }
  place.admissions_[group] = std::move(admission);
}

bool Scheduler::needs_dry_run(const Job& job, const Launch& launch, Time now) const {
  const std::optional<EnvironmentSpec>& spec = environment(launch.claim.environment).spec;
  if (!spec || !spec->limit) return false;
  const auto known = job.place.admissions_.find(job.place.group_of(launch.pod));
  return known == job.place.admissions_.end() || known->second.environment != launch.claim.environment ||
         now - known->second.at >= kAdmissionHoldsFor;
}

std::vector<Unusable> Scheduler::obstacles_from_admission(const Job& job) const {
  const QueuePlace& place = job.place;
  const bool has_grown = std::ranges::any_of(place.admissions_, [&](const auto& admitted) {
    return admitted.second.millicpus > place.needs_of(admitted.first).millicpus;
  });
  return has_grown ? obstacles(job) : std::vector<Unusable>();
}

}  // namespace batchjob::plan
