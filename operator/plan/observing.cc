// The part of the planner that takes in observations.
#include "plan/child_review.h"
#include "plan/core.h"
#include "plan/job_items.h"
#include "plan/pages.h"
#include "plan/recording.h"
#include "plan/rerun.h"
#include "plan/setup.h"
#include "plan/stopping.h"

namespace batchjob::plan {
namespace {

/// The operator would only fail on the same spec again.
bool awaits_edit(const Job& job, int64_t generation) {
  const auto* aside = std::get_if<stage::SetAside>(&job.stage());
  return aside != nullptr && aside->why == SetAsideReason::Kind::OperatorFailed && aside->generation == generation;
}

/// Notes, on each job that may have been waiting for nothing else, when the results now stored were seen.
void time_handoff(Job& job) {
  const std::optional<Time> seen = job.handoff.status_stored();
  if (job.is_sequential()) job.handoff.set_unblocked(seen);
  for (Job* dependent : job.progress.finished() ? job.links.dependents() : job.links.n_to_n_dependents()) {
    if (dependent->children.ready().empty()) dependent->handoff.set_unblocked(seen);
  }
}

}  // namespace

Job& Core::find_or_add(const JobId& id) {
  Namespace& its_space = space(id.ns);
  const auto [entry, added] = its_space.jobs.try_emplace(id.uid, id, arrivals_ + 1, its_space);
  if (added) ++arrivals_;
  to_review_.insert(&entry->second);
  return entry->second;
}

Job* Core::find_managed_for_review(const JobId& id) {
  Job* job = find_managed(id);
  if (job != nullptr) to_review_.insert(job);
  return job;
}

void Core::set_aside(Job& job, const SetAsideReason& reason, int64_t generation) {
  job.apply(job_event::Unreadable{{reason.kind, generation}});
  graph_.add(job);
  to_review_.insert(&job);
  actions_.emplace_back(ShowSetAside{job.id, reason});
}

// A Job is created only after a status is stored, so a BatchJob with one and not the other has lost its status.
// This cannot wait for the job's review, or a dependent that is reviewed first would take the job for unfinished.
void Core::set_aside_if_status_was_erased(Job& job) {
  if (!is_managed(job.stage()) || job.progress.ever_stored() || job.runs.all().empty()) return;
  set_aside(job, {SetAsideReason::Kind::StatusErased}, job.request.generation);
}

// ---- BatchJobs

void Core::observe(BatchJobLoaded&& loaded, Clocks now) {
  Job& job = find_or_add(loaded.job);
  const int64_t generation = loaded.request.generation;
  if (awaits_edit(job, generation)) return;
  job.id = std::move(loaded.job);  // until now its name may have come from a label on a pod
  if (!loaded.checkpoint && !is<stage::Unseen>(job.stage())) {
    set_aside(job, {SetAsideReason::Kind::StatusErased}, generation);
    return;
  }
  graph_.remove(job);
  job.created = loaded.created;
  job.progress =
      loaded.checkpoint ? Progress(std::move(*loaded.checkpoint)) : Progress(loaded.request.spec, loaded.created);
  job.progress.identify(job.id.uid, job.created);
  set_request(job, std::move(loaded.request));
  job.children = Children(job.spec().size);
  job.items = {};
  job.early_stop.reset();
  job.status = {};
  job.outstanding.clear();
  job.runs.forget_statuses();
  job.pods.review_all();
  job.apply(job_event::Loaded{job.checkpoint().end && job.checkpoint().end->announced});
  if (mends_dependencies(job, job.spec())) mend_dependencies(job);
  note_first_spec(job);
  follow_early_stop(job);
  resume_retry_delays(job, now.time);
  graph_.add(job);
  set_aside_if_status_was_erased(job);
  if (wants_rerun(job)) to_rerun_.insert(&job);
}

void Core::observe(BatchJobEdited&& edited, Clocks /*now*/) {
  Job* job = find_managed_for_review(edited.job);
  if (job == nullptr) return;
  const JobSpec before = job->spec();
  const bool is_mended = mends_dependencies(*job, edited.request.spec);
  if (is_mended) graph_.unlink_all(*job);
  set_request(*job, std::move(edited.request));
  JobSpec& spec = job->request.spec;
  if (is_mended) {
    mend_dependencies(*job);
    graph_.add(*job);
  } else {
    spec.dependencies = before.dependencies;  // the API server refuses any other edit of them
  }
  if (spec.items != before.items && wants_rerun(*job) && !job->progress.has_results()) forget_items(*job, graph_);
  if (spec.cancel != before.cancel || spec.terminate != before.terminate || spec.timeout != before.timeout) {
    job->children.review_all();
    job->pods.review_all();
  }
  job->pods.review_packs();  // a suspension or a rerun ends them
  job->progress.ask_for_write(Urgency::Now);
  if (wants_rerun(*job)) to_rerun_.insert(job);
}

void Core::observe(const BatchJobDeleted& deleted, Clocks /*now*/) {
  Job& job = find_or_add(deleted.job);
  job.apply(job_event::Deleted{});
  graph_.remove(job);
  job.pods.review_all();
}

void Core::observe(const BatchJobUnreadable& unreadable, Clocks /*now*/) {
  Job& job = find_or_add(unreadable.job);
  if (awaits_edit(job, unreadable.generation)) return;
  job.id = unreadable.job;
  set_aside(job, unreadable.reason, unreadable.generation);
}

void Core::observe(const StatusStored& stored, Clocks /*now*/) {
  Job* job = find_managed(stored.job);
  if (job == nullptr) return;
  job->status.landed(stored.how);
  to_write_.insert(job);
  const bool only_reported = job->progress.all_stored();
  const std::vector<Index> children = job->progress.end_write();
  if (only_reported) return;
  note_children_stored(*job, children);
  if (job->checkpoint().nodes) job->pods.review_all();
  graph_.pass_on_children(*job, children);
  time_handoff(*job);
  to_review_.insert(job);
}

void Core::observe(const StatusNotStored& failure, Clocks /*now*/) {
  Job* job = find_managed_for_review(failure.job);
  if (job == nullptr) return;
  job->progress.ask_for_write(Urgency::Now);
  if (failure.how == Failed::ByRefusal) job->status.note_refusal();
}

void Core::observe(const StatusAltered& altered, Clocks /*now*/) {
  find_managed_for_review(altered.job);  // each review asks for a write
}

void Core::observe(const PageStored& stored, Clocks /*now*/) {
  if (Job* job = find_managed_for_review(stored.job)) note_page(*job, stored, limits_);
}

void Core::observe(const PageNotStored& failure, Clocks /*now*/) {
  if (Job* job = find_managed_for_review(failure.job)) note_page(*job, failure);
}

void Core::observe(const PageAdopted& adopted, Clocks /*now*/) {
  if (Job* job = find_managed_for_review(adopted.job)) note_page(*job, adopted);
}

void Core::observe(const PageMissing& missing, Clocks now) {
  if (Job* job = find_managed_for_review(missing.job)) note_page(*job, missing, now.time);
}

void Core::observe(const ItemsRead& read, Clocks /*now*/) {
  Job* job = find_managed_for_review(read.asked.job);
  if (job == nullptr) return;
  note_items(*job, read);
  graph_.review_those_awaiting_items(*job);
}

void Core::observe(const ItemsNotRead& failure, Clocks /*now*/) {
  Job* job = find_managed_for_review(failure.asked.job);
  if (job == nullptr || job->items.obstacle == failure.message) return;
  note_items(*job, failure);
  graph_.review_those_awaiting_items(*job);
}

void Core::observe(const RequestEnded& ended, Clocks /*now*/) {
  Job* job = find_managed(ended.job);
  if (job == nullptr) return;
  job->outstanding.erase(ended.request);
  if (ended.request.is_for_setup()) {
    to_review_.insert(job);
  } else {
    to_write_.insert(job);
  }
}

// ---- Definitions, queues, compute environments and consumable resources

void Core::observe(DefinitionFound&& found, Clocks /*now*/) {
  if (Job* job = find_managed_for_review(found.job)) take_definition(*job, std::move(found.copy));
}

void Core::observe(const DefinitionUnusable& lack, Clocks /*now*/) {
  if (Job* job = find_managed_for_review(lack.job)) note_no_definition(*job, lack);
}

void Core::observe(QueueChanged&& changed, Clocks now) {
  space(changed.ns).scheduler.set_queue(changed.name, std::move(changed.spec), now.time);
  spaces_to_grant_in_.insert(&space(changed.ns));
}

void Core::observe(EnvironmentChanged&& changed, Clocks now) {
  Scheduler& scheduler = space(changed.ns).scheduler;
  for (Job* job : scheduler.set_environment(changed.name, std::move(changed.spec), now.time)) {
    pods_.note_new_placement(*job, changed.name);
  }
  spaces_to_grant_in_.insert(&space(changed.ns));
}

void Core::observe(ConsumableChanged&& changed, Clocks /*now*/) {
  space(changed.ns).scheduler.consumables.set(changed.name, std::move(changed.spec));
  spaces_to_grant_in_.insert(&space(changed.ns));
}

void Core::observe(ConsumptionSeen&& seen, Clocks /*now*/) {
  space(seen.ns).scheduler.consumables.note_status(seen.name, std::move(seen.ledger));
  spaces_to_grant_in_.insert(&space(seen.ns));
}

void Core::observe(const SharesFound& found, Clocks now) {
  space(found.ns).scheduler.resume_shares(found.queue, found.shares, now.time);
}

void Core::observe(const UsageOutdated& outdated, Clocks /*now*/) {
  space(outdated.ns).scheduler.note_outdated(outdated.subject, outdated.name);
  spaces_to_grant_in_.insert(&space(outdated.ns));
}

// ---- Kubernetes Jobs and pods

void Core::observe(JobSeen&& seen, Clocks now) {
  Job* job = find_managed(seen.job);
  if (job == nullptr) job = &find_or_add(seen.job);
  const bool is_news = job->runs.observe(seen.run, std::move(seen.seen), now.uptime);
  if (is_news) to_review_.insert(job);
  set_aside_if_status_was_erased(*job);
}

void Core::observe(const JobGone& gone, Clocks /*now*/) { find_or_add(gone.job).runs.forget(gone.run); }

void Core::observe(const JobNotCreated& lack, Clocks /*now*/) {
  if (Job* job = find_managed_for_review(lack.job)) note_no_job(*job, lack);
}

void Core::observe(const JobChanged& changed, Clocks now) {
  Job* job = find_managed(changed.done.job);
  if (job == nullptr) return;
  job->runs.note_change(changed.done, now.uptime);
  // The write may have ended or deleted the Job that the job's stage rests on.
  const ObservedJob* current = job->runs.job_of(job->checkpoint().run);
  if (current != nullptr && current->state != ObservedJob::State::Open && !has_ended(job->stage())) {
    to_review_.insert(job);
  }
}

void Core::observe(const JobNotChanged& failure, Clocks /*now*/) {
  if (Job* job = find_managed(failure.tried.job)) job->runs.note_failure(failure.tried, failure.how);
}

void Core::observe(PodSeen&& seen, Clocks now) {
  Job& job = find_or_add(seen.job);
  pods_.observe(job, seen.id, std::move(seen.seen), job.space.scheduler, now.time);
}

}  // namespace batchjob::plan
