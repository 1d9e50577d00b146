#include "plan/rerun.h"

#include "plan/child_review.h"

namespace batchjob::plan {

void begin_run(Job& job) {
  job.progress.begin_run();
  job.apply(job_event::RunBegun{});
}

void reopen(Job& job, Index index) {
  begin_run(job);
  ChildRecord record;
  record.ordinal = job.progress.child(index).ordinal;
  change_child(job, index, record);
}

bool wants_rerun(const Job& job) { return is_managed(job.stage()) && job.spec().rerun > job.checkpoint().rerun; }

void rerun(Job& job) {
  job.progress.accept_rerun(job.spec().rerun);
  job.pace = {};  // it may run something else now
  if (!job.progress.finished()) {
    begin_run(job);  // the same edit may have changed the pod
  } else if (job.progress.failed() > 0) {
    job.progress.set_admitted(false);  // it enters its queue anew
  }
  for (Index index = 0; index < job.spec().size; ++index) {
    if (job.progress.child(index).outcome == Outcome::Failed) reopen(job, index);
  }
  job.run_of_last_rerun = job.checkpoint().run;

  // What held children and pods back may have been mended.
  while (const auto delayed = job.children.backoff.take_due(Time::max())) job.children.review(*delayed);
  job.children.backoff = {};
  for (const PodId pod : job.pods.obstructed()) job.pods.review(pod);
}

}  // namespace batchjob::plan
