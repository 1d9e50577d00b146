#include "plan/rerun.h"

namespace batchjob::plan {

void begin_run(Job& job) {
  if (job.versions.run > job.versions.sent) return;  // one write starts one run
  ++job.progress.run;
  job.needs.reset();
  job.admission.reset();
  job.change_setup();
  job.versions.run = job.versions.latest;
}

void reopen(Job& job, Index index) {
  begin_run(job);
  ChildRecord record;
  record.ordinal = job.progress.children[index].ordinal;
  job.set_record(index, record);
}

void rerun(Job& job) {
  job.progress.rerun = job.spec.rerun;
  job.progress.failures.clear();
  job.progress.reason.clear();
  job.fatal.clear();
  job.backoff.tick(Time::max(), job.children_to_review);
  job.backoff = {};
  job.change_setup();
  if (!job.finished()) {
    begin_run(job);  // the same edit may have changed the pod
  } else if (job.children.failed() > 0) {
    job.progress.admitted = false;  // it enters its queue anew
  }
  for (Index index = 0; index < job.spec.size; ++index) {
    if (job.progress.children[index].outcome == Outcome::Failed) reopen(job, index);
  }
  job.run_of_last_rerun = job.progress.run;
  job.pods_to_review.insert(job.obstructed.begin(), job.obstructed.end());
}

}  // namespace batchjob::plan
