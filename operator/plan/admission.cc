#include "plan/admission.h"

namespace batchjob::plan {
namespace {

constexpr Duration kAdmissionHoldsFor = 1s;

}  // namespace

void note_admission(Job& job, int64_t run, Admission admission, Scheduler& scheduler, Time now) {
  if (!job.needs || run != job.progress.run || (job.admission && admission.at < job.admission->at)) return;
  if (admission.millicpus != job.millicpus()) scheduler.ask(job, 0, now);  // its grants are for the old amount
  job.admission = std::move(admission);
}

bool needs_dry_run(const Job& job, const Claim& claim, const Scheduler& scheduler, Time now) {
  if (!scheduler.has_limit(claim.environment)) return false;
  const auto& known = job.admission;
  return !known || known->environment != claim.environment || now - known->at >= kAdmissionHoldsFor;
}

void refuse_if_admitted_too_large(Job& job, const Scheduler& scheduler, Time now) {
  if (!job.needs || job.millicpus() <= job.needs->millicpus) return;
  const std::string obstacle = scheduler.obstacle(job);
  if (obstacle.empty()) return;
  job.admission.reset();
  job.throttle.refused("Waiting: with what a LimitRange or a webhook adds to its pods, " + obstacle, now);
}

}  // namespace batchjob::plan
