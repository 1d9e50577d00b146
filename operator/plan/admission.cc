// The part of the scheduler that learns what admission adds to a job's pods.
#include "plan/scheduler.h"

namespace batchjob::plan {
namespace {

constexpr Duration kAdmissionHoldsFor = 1s;

}  // namespace

void Scheduler::note_admission(Job& job, int64_t run, Admission admission, Time now) {
  QueuePlace& place = job.place;
  if (!place.needs_ || run != job.checkpoint().run) return;
  if (place.admission_ && admission.at < place.admission_->at) return;
  if (admission.millicpus != place.millicpus()) ask(job, 0, now);  // its grants are for the old amount
  place.admission_ = std::move(admission);
}

bool Scheduler::needs_dry_run(const Job& job, const Claim& claim, Time now) const {
  const std::optional<EnvironmentSpec>& spec = environment(claim.environment).spec;
  if (!spec || !spec->limit) return false;
  const std::optional<Admission>& known = job.place.admission_;
  return !known || known->environment != claim.environment || now - known->at >= kAdmissionHoldsFor;
}

std::vector<Unusable> Scheduler::obstacles_from_admission(const Job& job) const {
  const QueuePlace& place = job.place;
  if (!place.needs_ || place.millicpus() <= place.needs_->millicpus) return {};
  return obstacles(job);
}

}  // namespace batchjob::plan
