#include "plan/setup.h"

#include "plan/job_items.h"
#include "plan/namespace.h"
#include "plan/pod_variables.h"
#include "plan/rerun.h"

namespace batchjob::plan {
namespace {

/// A job takes a copy of its definition once, and again at each rerun.
bool has_definition(const Job& job) {
  if (job.spec().definition.empty()) return true;
  const std::optional<DefinitionCopy>& copy = job.checkpoint().definition;
  return copy && copy->spec && copy->rerun == job.checkpoint().rerun;
}

bool awaits_definition(const Job& job, int64_t rerun) {
  return is<stage::AwaitingDefinition>(job.stage()) && !wants_rerun(job) && rerun == job.checkpoint().rerun;
}

job_event::Reviewed facts_of(const Job& job, const Scheduler& scheduler) {
  const Links& links = job.links;
  return {.finished = job.progress.finished(),
          .dependents_have_result =
              links.dependents().empty() || (job.progress.children_stored() && links.dependents_have_result()),
          .defect_in_graph = links.defect() ? &*links.defect() : nullptr,
          .has_definition = has_definition(job),
          .queue_takes_it = job.checkpoint().admitted || !scheduler.refusal(job),
          .setup_stored = job.progress.setup_stored(),
          .has_items = has_items(job),
          .has_queue = scheduler.has_queue(job.spec().queue),
          .job = job.runs.job_of(job.checkpoint().run)};
}

void count_end(Job& job) {
  Totals& totals = job.space.totals_of(job.spec().queue);
  ++(job.progress.outcome() == Outcome::Failed ? totals.failed_jobs : totals.succeeded_jobs);
}

}  // namespace

void advance_stage(Job& job, const Scheduler& scheduler, Time now) {
  job.apply(facts_of(job, scheduler));
  // Its main node would otherwise run alone, and might pass for a success.
  if (is<stage::Running>(job.stage()) && job.spec().nodes && !job.runs.job_of(job.checkpoint().run)->needs.nodes) {
    job.apply(job_event::NoPodPossible{{Cause::Kind::Invalid, "The cluster changed the nodes in the Job's template"}});
  }
  if (has_ended(job.stage())) {
    if (!job.checkpoint().end) count_end(job);
    job.progress.note_end(is<stage::Announced>(job.stage()), now);
  } else {
    job.progress.note_unfinished(now);
  }
  job.progress.note_outdated(now);
  if (is<stage::StoringSetup>(job.stage()) && !job.checkpoint().admitted) job.progress.set_admitted(true);
}

bool needs_new_run(const Job& job) {
  return is<stage::CreatingJob>(job.stage()) && job.runs.job_of(job.checkpoint().run) != nullptr;
}

void ask_for_setup(Job& job, Actions& actions) {
  const Checkpoint& checkpoint = job.checkpoint();
  if (is<stage::AwaitingDefinition>(job.stage())) {
    ask_once(job, ResolveDefinition{job.id, job.spec().definition, checkpoint.rerun}, actions);
  } else if (is<stage::CreatingJob>(job.stage())) {
    ask_once(job, CreateJob{job.id, checkpoint.run, job.request, checkpoint.definition, own_variables(job)}, actions);
  }
}

void set_request(Job& job, JobRequest request) {
  const std::optional<DefinitionCopy>& copy = job.checkpoint().definition;
  if (copy && request.spec.definition.empty()) job.progress.set_definition(std::nullopt);
  job.request = copy ? with_definition(request, *copy) : std::move(request);
  job.complete_spec();
}

void take_definition(Job& job, DefinitionCopy copy) {
  if (!awaits_definition(job, copy.rerun)) return;
  // A copy that is too large to store would leave the job unable even to fail.
  if (const std::optional<std::string> excess = oversize(job.request, copy)) {
    copy.spec.reset();
    job.apply(job_event::NoPodPossible{{Cause::Kind::Invalid, *excess}});
  }
  job.request = with_definition(job.request, copy);
  job.complete_spec();
  job.progress.set_definition(std::move(copy));
  job.pods.review_all();  // it may have brought a timeout
}

void note_no_definition(Job& job, const DefinitionUnusable& lack) {
  if (!awaits_definition(job, lack.rerun)) return;
  // A rerun goes on with the copy that it has, if the definition has since been deleted or deregistered.
  const std::optional<DefinitionCopy>& copy = job.checkpoint().definition;
  if (copy && copy->spec && copy->reference == job.spec().definition) {
    take_definition(job, {copy->reference, copy->name, copy->spec, lack.rerun});
  } else {
    job.apply(job_event::NoDefinition{lack.unusable});
  }
}

void note_no_job(Job& job, const JobNotCreated& lack) {
  if (lack.run != job.checkpoint().run || has_ended(job.stage())) return;
  match(
      lack.why,                                           //
      [&](JobNotCreated::NameTaken) { begin_run(job); },  // which gives the Job another name
      [&](const WaitReason& obstacle) { job.apply(job_event::NoJob{obstacle}); },
      [&](const Cause& cause) { job.apply(job_event::NoPodPossible{cause}); });
}

}  // namespace batchjob::plan
