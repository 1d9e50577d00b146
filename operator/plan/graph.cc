#include "plan/graph.h"

#include "plan/cycles.h"
#include "plan/gate.h"
#include "plan/job_items.h"
#include "plan/offered_items.h"
#include "plan/outdated.h"

namespace batchjob::plan {
namespace {

using EndKind = Binding::End::Kind;
using Type = Dependency::Type;

std::string qualified(const std::string& ns, const std::string& name) { return ns + '/' + name; }

template <typename Map>
void erase_member(Map& sets, const typename Map::key_type& key, Job* member) {
  const auto found = sets.find(key);
  if (found == sets.end()) return;
  found->second.erase(member);
  if (found->second.empty()) sets.erase(found);
}

bool met_for_all(const Job& job, size_t entry) {
  const Index cases = differs_by_child(job.spec().dependencies[entry]) ? job.spec().size : 1;
  for (Index index = 0; index < cases; ++index) {
    if (verdict_of(job, entry, index) != Verdict::Met) return false;
  }
  return true;
}

/// Nothing while the prerequisite is unfinished.
std::optional<EndKind> end_of(const Job& prerequisite) {
  const Outcome outcome = prerequisite.progress.stored_outcome();
  if (outcome == Outcome::Failed) return EndKind::Failed;
  if (outcome != Outcome::Open) return EndKind::Succeeded;
  if (is<stage::Deleted>(prerequisite.stage())) return EndKind::Deleted;
  return std::nullopt;
}

/// Whether the job has this UID, or had it before it was restored from a backup.
bool has_had_uid(const Job& job, const std::string& uid) {
  return job.id.uid == uid || (is_managed(job.stage()) && std::ranges::count(job.checkpoint().uids, uid) > 0);
}

Outputs taken_outputs(const Dependency& entry, const Job& prerequisite) {
  const Outputs& all = prerequisite.checkpoint().outputs;
  Outputs taken;
  for (const std::string& key : entry.outputs) {
    if (all.contains(key)) taken[key] = all.at(key);
  }
  return taken;
}

/// An end says that all which it does to the job's children has been done. That takes knowing which they are.
bool can_record_end(const Job& job, size_t entry, const Job& prerequisite) {
  if (job.progress.finished()) return true;
  if (awaits_items_of(job, entry)) return false;
  if (differs_by_child(job.spec().dependencies[entry]) && items_are_due(job)) return false;
  return prerequisite.spec().sizing == Sizing::Unknown || can_pair(job, entry, prerequisite);
}

Binding with_end(Binding binding, std::optional<Binding::End> end) {
  binding.end = end;
  return binding;
}

/// What the entry's binding must become, if it is out of date.
std::optional<Binding> updated_binding(const Job& job, size_t entry) {
  const Binding& binding = job.checkpoint().bindings[entry];
  const Job* prerequisite = job.links.prerequisites()[entry];
  if (!binding.is_bound()) return std::nullopt;
  if (prerequisite == nullptr || is<stage::Unseen>(prerequisite->stage())) {
    if (binding.end || binding.awaits_restore) return std::nullopt;
    return with_end(binding, Binding::End{EndKind::Deleted});
  }
  if (is<stage::SetAside>(prerequisite->stage())) return std::nullopt;

  const std::optional<EndKind> kind = end_of(*prerequisite);
  if (!kind || !can_record_end(job, entry, *prerequisite)) {
    const bool was_reopened = binding.end.has_value();
    return was_reopened ? std::optional(with_end(binding, std::nullopt)) : std::nullopt;
  }
  const int64_t run = prerequisite->checkpoint().run;
  if (binding.end && binding.end->kind == *kind && binding.end->run == run) return std::nullopt;
  Binding ended = with_end(binding, Binding::End{*kind, run, met_for_all(job, entry)});
  // After a failure it keeps the outputs that it had, which the retries of its children go on with.
  if (kind == EndKind::Succeeded) ended.outputs = taken_outputs(job.spec().dependencies[entry], *prerequisite);
  return ended;
}

}  // namespace

const Job* Graph::find(const std::string& ns, const std::string& name) const {
  const auto found = by_name_.find(qualified(ns, name));
  return found == by_name_.end() ? nullptr : found->second;
}

void Graph::review_all_children(Job& job) {
  job.children.review_all();
  to_review_.insert(&job);
}

void Graph::bind_seekers_of(const Job& job) {
  const auto seekers = seekers_.find(qualified(job.id.ns, job.id.name));
  if (seekers != seekers_.end()) to_bind_.insert(seekers->second.begin(), seekers->second.end());
}

// ---- Edges

void Graph::add(Job& job) {
  unlink_all(job);
  by_name_[qualified(job.id.ns, job.id.name)] = &job;
  bind_seekers_of(job);
  for (Job* dependent : job.links.dependents_) {
    to_bind_.insert(dependent);
    review_all_children(*dependent);
  }
  if (!is_managed(job.stage())) return;
  job.links.prerequisites_.assign(job.spec().dependencies.size(), nullptr);
  job.links.passed_on_ = job.progress.stored_outcome();
  job.links.cycle_.reset();
  to_bind_.insert(&job);
}

void Graph::remove(Job& job) {
  unlink_all(job);
  if (find(job.id.ns, job.id.name) == &job) by_name_.erase(qualified(job.id.ns, job.id.name));
  bind_seekers_of(job);
  for (Job* dependent : job.links.dependents_) review_all_children(*dependent);
}

void Graph::rebind(Job& job) {
  job.links.cycle_.reset();
  to_bind_.insert(&job);
  for (size_t entry = 0; entry < job.links.prerequisites_.size(); ++entry) {
    const Binding& binding = job.checkpoint().bindings[entry];
    const Job* namesake = find(job.id.ns, job.spec().dependencies[entry].job);
    const bool was_deleted = binding.is_bound() && (namesake == nullptr || !has_had_uid(*namesake, binding.uid));
    const bool has_replacement = namesake != nullptr && namesake->spec().run_id == job.spec().run_id;
    if (!was_deleted || (binding.was_met() && !has_replacement)) continue;
    unlink(job, job.links.prerequisites_[entry]);
    job.progress.bind(entry, "");
    job.complete_spec();
    review_all_children(job);
  }
}

void Graph::bind() {
  const JobSet jobs = std::exchange(to_bind_, {});
  for (Job* job : jobs) {
    for (size_t entry = 0; entry < job->links.prerequisites_.size(); ++entry) {
      const bool is_new = bind_entry(*job, entry);
      if (is_new) job->children.review_all();
    }
    to_review_.insert(job);
  }
  // A job that nothing depends on is on no cycle, which spares a search for each job of a chain.
  std::vector<Job*> roots;
  std::ranges::copy_if(jobs, std::back_inserter(roots),
                       [](const Job* job) { return !job->progress.finished() && !job->links.dependents_.empty(); });
  for (auto& [job, cycle] : find_cycles(roots)) note_cycle(*job, std::move(cycle));
}

bool Graph::bind_entry(Job& job, size_t entry) {
  const Dependency& dependency = job.spec().dependencies[entry];
  if (dependency.job.empty()) return false;
  const Binding& binding = job.checkpoint().bindings[entry];
  const auto found = by_name_.find(qualified(job.id.ns, dependency.job));
  Job* namesake = found == by_name_.end() ? nullptr : found->second;
  if (!binding.is_bound()) {
    if (namesake == nullptr || !is_managed(namesake->stage()) || namesake->spec().run_id != job.spec().run_id) {
      seekers_[qualified(job.id.ns, dependency.job)].insert(&job);
      return false;
    }
    job.progress.bind(entry, namesake->id.uid);
  }
  const bool is_new =
      job.links.prerequisites_[entry] == nullptr && namesake != nullptr && has_had_uid(*namesake, binding.uid);
  if (is_new) {
    Binding present = binding;
    present.uid = namesake->id.uid;
    present.awaits_restore = false;
    if (present != binding) job.progress.update_binding(entry, present);
    link(job, entry, *namesake);
  } else if (binding.awaits_restore) {
    seekers_[qualified(job.id.ns, dependency.job)].insert(&job);
  }

  return is_new;
}

void Graph::note_cycle(Job& job, Cause cycle) {
  job.apply(job_event::NoPodPossible{cycle});
  job.links.cycle_ = std::move(cycle);
  to_review_.insert(&job);
}

void Graph::check_fit(Job& job) {
  job.links.misfit_ = find_misfit(job);
  if (job.links.misfit_ && !is<stage::Failing>(job.stage())) job.apply(job_event::NoPodPossible{*job.links.misfit_});
}

void Graph::name_child(Job& job, size_t entry, Index child) {
  const std::vector<Job*> prerequisites = job.links.prerequisites_;
  Job& prerequisite = *prerequisites[entry];
  unlink(job, &prerequisite);  // which goes by the child that the entry has meant so far
  Binding binding = job.checkpoint().bindings[entry];
  binding.end.reset();
  binding.child = child;
  binding.items_digest = prerequisite.checkpoint().items.value_or(ItemsCopy()).digest;
  job.progress.update_binding(entry, std::move(binding));
  job.complete_spec();
  for (size_t each = 0; each < prerequisites.size(); ++each) {
    if (prerequisites[each] == &prerequisite) link(job, each, prerequisite);
  }
  job.children.review_all();
}

void Graph::link(Job& job, size_t entry, Job& prerequisite) {
  const Dependency& dependency = job.spec().dependencies[entry];
  erase_member(seekers_, qualified(job.id.ns, dependency.job), &job);
  job.links.prerequisites_[entry] = &prerequisite;
  Links& theirs = prerequisite.links;
  theirs.dependents_.insert(&job);
  // Until this job is reviewed, nobody knows whether its binding is up to date.
  theirs.dependents_without_result_.insert(&job);
  // This is `awaited_by` in reverse: `pass_on_children` goes by it to find who waits for a child.
  switch (dependency.type) {
    case Type::NToN:
      theirs.n_to_n_dependents_.insert(&job);
      break;
    case Type::OneChild:
      theirs.dependents_of_child_[dependency.child].insert(&job);
      break;
    case Type::Standard:
    case Type::Sequential:
      break;
  }
}

void Graph::unlink(Job& job, const Job* prerequisite) {
  for (size_t entry = 0; entry < job.links.prerequisites_.size(); ++entry) {
    Job*& edge = job.links.prerequisites_[entry];
    if (edge == nullptr || edge != prerequisite) continue;
    Links& theirs = edge->links;
    theirs.dependents_.erase(&job);
    theirs.dependents_without_result_.erase(&job);
    theirs.n_to_n_dependents_.erase(&job);
    erase_member(theirs.dependents_of_child_, job.spec().dependencies[entry].child, &job);
    to_review_.insert(edge);
    edge = nullptr;
  }
}

void Graph::unlink_all(Job& job) {
  for (size_t entry = 0; entry < job.links.prerequisites_.size(); ++entry) {
    unlink(job, job.links.prerequisites_[entry]);
    erase_member(seekers_, qualified(job.id.ns, job.spec().dependencies[entry].job), &job);
  }
  job.links.prerequisites_.clear();
  to_bind_.erase(&job);
}

// ---- Results

void Graph::pass_on_children(Job& job, const std::vector<Index>& children) {
  const Links& links = job.links;
  for (const Index index : children) {
    for (Job* dependent : links.n_to_n_dependents_) {
      if (index < dependent->spec().size) dependent->children.review(index);
    }
    if (!links.is_named(index)) continue;
    for (Job* dependent : links.dependents_of_child_.at(index)) pass_on(job.progress.stored_outcome(index), *dependent);
  }
  if (!children.empty()) to_review_.insert(links.n_to_n_dependents_.begin(), links.n_to_n_dependents_.end());
}

// A wide job with many prerequisites is spared a pass over its children for each one that ends.
void Graph::pass_on(Outcome outcome, Job& dependent) {
  if (outcome == Outcome::Open || !all_wait(dependent)) dependent.children.review_all();
  to_review_.insert(&dependent);
}

void Graph::review(Job& job) {
  record_prerequisite_ends(job);
  for (const Job* prerequisite : job.links.prerequisites_) {
    if (prerequisite != nullptr && is<stage::Deleted, stage::Unseen>(prerequisite->stage())) unlink(job, prerequisite);
  }
  confirm_stored_results(job);
  pass_on_result(job);
}

void Graph::record_prerequisite_ends(Job& job) {
  for (size_t entry = 0; entry < job.links.prerequisites_.size(); ++entry) {
    std::optional<Binding> binding = updated_binding(job, entry);
    if (!binding) continue;
    const std::optional<Binding::End>& before = job.checkpoint().bindings[entry].end;
    if (before && binding->end && before->run < binding->end->run) note_unseen_rerun(job, entry);
    job.progress.update_binding(entry, std::move(*binding));
  }
}

// A job whose status is refused must not keep its prerequisites from showing their ends.
void Graph::confirm_stored_results(Job& job) {
  if (!job.progress.bindings_stored() && !job.status.refused()) return;
  // Nor must one that cannot get at their items.
  JobSet with_items_to_take;
  for (size_t entry = 0; entry < job.links.prerequisites_.size() && !job.status.refused(); ++entry) {
    if (awaits_items_of(job, entry) && obstacle_to_items(job).empty()) {
      with_items_to_take.insert(job.links.prerequisites_[entry]);
    }
  }
  for (Job* prerequisite : job.links.prerequisites_) {
    if (prerequisite == nullptr || with_items_to_take.contains(prerequisite)) continue;
    JobSet& without_result = prerequisite->links.dependents_without_result_;
    const bool was_awaited = without_result.erase(&job) > 0;
    if (was_awaited && without_result.empty()) to_review_.insert(prerequisite);
  }
}

void Graph::pass_on_result(Job& job) {
  const Outcome outcome = job.progress.stored_outcome();
  if (outcome == job.links.passed_on_) return;
  job.links.passed_on_ = outcome;
  job.links.dependents_without_result_ = job.links.dependents_;
  for (Job* dependent : job.links.dependents_) pass_on(outcome, *dependent);
  if (job.spec().sizing == Sizing::Unknown) pass_on_items(job);  // the stand-in has ended for every child
}

void Graph::review_those_awaiting_items(Job& job) {
  for (Job* dependent : job.links.dependents_) {
    if (awaits_items_from(*dependent, job)) to_review_.insert(dependent);
  }
}

void Graph::pass_on_items(Job& job) {
  for (Job* dependent : job.links.dependents_) review_all_children(*dependent);
}

}  // namespace batchjob::plan
