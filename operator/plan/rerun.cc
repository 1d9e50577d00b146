#include "plan/rerun.h"

#include "model/read_spec.h"
#include "plan/attempts.h"
#include "plan/child_review.h"
#include "plan/stopping.h"

namespace batchjob::plan {

namespace {

/// For a child that `rerunIndexes` names. One that failed by a dependency comes back only with its prerequisite.
void run_again(Job& job, Index index) {
  if (job.progress.child(index).outcome == Outcome::DependencyFailed) return;
  if (pod_of_attempt(job, index) == nullptr) reopen(job, index);
  ChildRecord record = job.progress.child(index);
  record.runs_again = true;
  change_child(job, index, record);
  review_pods_of(job, index);
}

/// A child that an earlier `rerunIndexes` named may be running again already, and must not do so a third time.
void note_second_run(Job& job, Index index) {
  ChildRecord record = job.progress.child(index);
  const Pod* pod = record.runs_again ? pod_of_attempt(job, index) : nullptr;
  if (pod == nullptr || must_run_again(job, index, *pod)) return;
  record.runs_again = false;
  change_child(job, index, record);
}

/// Returns whether it says to run something else than it did.
bool take_new_spec(Job& job) {
  const std::string before = job.checkpoint().work_digest;
  job.progress.set_digests(digest_of_work(job.request), digest_of_dependencies(job.spec()));
  return job.checkpoint().work_digest != before;
}

}  // namespace

void begin_run(Job& job) {
  job.progress.begin_run();
  job.apply(job_event::RunBegun{});
}

void reopen(Job& job, Index index) {
  begin_run(job);
  job.progress.set_outputs({});
  change_child(job, index, job.progress.child(index).afresh());
}

bool wants_rerun(const Job& job) { return is_managed(job.stage()) && job.spec().rerun > job.checkpoint().rerun; }

bool mends_dependencies(const Job& job, const JobSpec& spec) {
  const Checkpoint& checkpoint = job.checkpoint();
  if (spec.rerun <= checkpoint.rerun) return false;
  const std::string& before = checkpoint.dependencies_digest;
  return checkpoint.bindings.size() != spec.dependencies.size() ||
         (!before.empty() && before != digest_of_dependencies(spec));
}

void mend_dependencies(Job& job) {
  job.progress.set_dependencies(job.spec());
  job.complete_spec();
  job.children.review_all();
  // The API server goes by the stored status, so a child may have a pod, or even a result, from the earlier entries.
  if (!job.progress.finished()) begin_run(job);
  for (Index index = 0; index < job.spec().size; ++index) {
    if (job.progress.child(index).outcome == Outcome::Succeeded && job.spec().sizing == Sizing::Known) {
      job.progress.mark_outdated(index, "");
    } else {
      run_again(job, index);
    }
  }
  job.progress.note_forced_run();
}

void note_first_spec(Job& job) {
  if (job.checkpoint().work_digest.empty()) take_new_spec(job);
}

void rerun(Job& job) {
  const bool had_finished = job.progress.finished();
  // In a job that has failed, a fix for some children is not meant to cast doubt on their siblings.
  const bool outdates_results = take_new_spec(job) && job.progress.outcome() == Outcome::Succeeded;
  job.progress.accept_rerun(job.spec().rerun);
  follow_early_stop(job);
  job.nodes.setbacks.reset();
  job.pace = {};  // it may run something else now
  job.items = {.held = job.items.held};
  if (!had_finished) begin_run(job);  // the same edit may have changed the pod
  for (Index index = 0; index < job.spec().size; ++index) {
    const Outcome outcome = job.progress.child(index).outcome;
    if (job.spec().rerun_indexes.contains(index)) {
      run_again(job, index);
    } else if (outcome == Outcome::Failed) {
      reopen(job, index);
    } else if (outcome == Outcome::Open) {
      note_second_run(job, index);
    } else if (outdates_results && outcome == Outcome::Succeeded && job.spec().sizing == Sizing::Known) {
      job.progress.mark_outdated(index, "");
    }
  }
  if (!job.spec().rerun_indexes.empty()) job.progress.note_forced_run();
  const bool may_run = !job.progress.finished() || job.progress.failed() > 0;
  if (had_finished && may_run) job.progress.set_admitted(false);  // it enters its queue anew
  job.run_of_last_rerun = job.checkpoint().run;

  // What held children and pods back may have been mended.
  while (const auto delayed = job.children.backoff.take_due(Time::max())) job.children.review(*delayed);
  job.children.backoff = {};
  for (const PodId pod : job.pods.obstructed()) job.pods.review(pod);
}

}  // namespace batchjob::plan
