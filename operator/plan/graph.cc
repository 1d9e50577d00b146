#include "plan/graph.h"

#include <utility>

#include "plan/cycles.h"
#include "plan/gate.h"

namespace batchjob::plan {
namespace {

using Type = Dependency::Type;

template <typename Map>
void erase_member(Map& sets, const typename Map::key_type& key, Job* member) {
  const auto found = sets.find(key);
  if (found == sets.end()) return;
  found->second.erase(member);
  if (found->second.empty()) sets.erase(found);
}

std::optional<Binding::End> end_of(const Job* prerequisite) {
  const Outcome outcome = prerequisite == nullptr ? Outcome::Open : prerequisite->visible_outcome();
  if (outcome != Outcome::Open) return outcome == Outcome::Failed ? Binding::End::Failed : Binding::End::Succeeded;
  if (prerequisite != nullptr && prerequisite->state == Job::State::Live) return std::nullopt;
  return Binding::End::Deleted;
}

bool met_for_all(const Job& job, size_t entry) {
  const Index cases = job.spec.dependencies[entry].type == Type::NToN ? job.spec.size : 1;
  for (Index index = 0; index < cases; ++index) {
    if (verdict_of(job, entry, index) != Verdict::Met) return false;
  }
  return true;
}

}  // namespace

Job* Graph::find(const std::string& ns, const std::string& name) const {
  const auto found = by_name_.find({ns, name});
  return found == by_name_.end() ? nullptr : found->second;
}

bool Graph::needed(const Job& job) {
  return std::ranges::any_of(job.dependents, [](const Job* dependent) { return !dependent->finished(); });
}

void Graph::review(Job& job) {
  job.review_all_children();
  dirty_.insert(&job);
}

void Graph::tell_of_result(Job& dependent) {
  if (!all_wait(dependent)) dependent.review_all_children();
  dirty_.insert(&dependent);
}

void Graph::wake_seekers(const Job& job) {
  const auto seekers = seekers_.find({job.id.ns, job.id.name});
  if (seekers != seekers_.end()) to_bind_.insert(seekers->second.begin(), seekers->second.end());
}

void Graph::add(Job& job) {
  unlink_all(job);
  by_name_[{job.id.ns, job.id.name}] = &job;
  wake_seekers(job);
  to_bind_.insert(job.dependents.begin(), job.dependents.end());
  for (Job* dependent : job.dependents) review(*dependent);
  if (job.state != Job::State::Live) return;
  job.prerequisites.assign(job.spec.dependencies.size(), nullptr);
  to_bind_.insert(&job);
}

void Graph::remove(Job& job) {
  unlink_all(job);
  if (find(job.id.ns, job.id.name) == &job) by_name_.erase({job.id.ns, job.id.name});
  wake_seekers(job);
  for (Job* dependent : job.dependents) review(*dependent);
}

void Graph::unbind_gone(Job& job) {
  to_bind_.insert(&job);
  for (size_t entry = 0; entry < job.prerequisites.size(); ++entry) {
    Binding& binding = job.progress.bindings[entry];
    const Job* namesake = find(job.id.ns, job.spec.dependencies[entry].job);
    if (binding.uid.empty() || (namesake != nullptr && namesake->id.uid == binding.uid)) continue;
    if (binding.met && (namesake == nullptr || namesake->spec.run_id != job.spec.run_id)) continue;
    unlink(job, job.prerequisites[entry]);
    binding = {};
    job.change_setup();
    review(job);
  }
}

void Graph::bind() {
  std::vector<Job*> roots;
  const JobSet jobs = std::exchange(to_bind_, {});
  for (Job* job : jobs) {
    bool linked = false;
    for (size_t entry = 0; entry < job->prerequisites.size(); ++entry) linked |= bind(*job, entry);
    if (linked) job->review_all_children();
    dirty_.insert(job);
  }
  // A job that nothing depends on is on no cycle, which spares a search for each job of a chain.
  std::ranges::copy_if(jobs, std::back_inserter(roots),
                       [](const Job* job) { return !job->finished() && !job->dependents.empty(); });
  for (auto& [job, cycle] : find_cycles(roots)) {
    if (job->state != Job::State::Live) continue;
    job->fatal = std::move(cycle);
    review(*job);
  }
}

bool Graph::bind(Job& job, size_t entry) {
  const Dependency& dependency = job.spec.dependencies[entry];
  if (dependency.type == Type::Sequential) return false;
  Binding& binding = job.progress.bindings[entry];
  Job* candidate = find(job.id.ns, dependency.job);
  const bool was_linked = job.prerequisites[entry] != nullptr;
  if (binding.uid.empty() && candidate != nullptr && candidate->state == Job::State::Live &&
      candidate->spec.run_id == job.spec.run_id) {
    binding.uid = candidate->id.uid;
    job.change_setup();
  }
  if (binding.uid.empty()) {
    seekers_[{job.id.ns, dependency.job}].insert(&job);
  } else if (!was_linked && candidate != nullptr && candidate->id.uid == binding.uid) {
    link(job, entry, *candidate);
  }
  const Job* prerequisite = job.prerequisites[entry];
  if (prerequisite == nullptr) return false;
  if (prerequisite->readable() && job.fatal.empty()) job.fatal = misfit(job, dependency, *prerequisite);
  return !was_linked || !job.fatal.empty();
}

void Graph::link(Job& job, size_t entry, Job& prerequisite) {
  const Dependency& dependency = job.spec.dependencies[entry];
  erase_member(seekers_, {job.id.ns, dependency.job}, &job);
  job.prerequisites[entry] = &prerequisite;
  prerequisite.dependents.insert(&job);
  if (dependency.type == Type::NToN) prerequisite.n_to_n_dependents.insert(&job);
  if (dependency.type == Type::OneChild) prerequisite.child_dependents[dependency.child].insert(&job);
  // Until this job is reviewed, nobody knows whether its binding is up to date.
  prerequisite.uninformed.insert(&job);
}

void Graph::unlink(Job& job, const Job* prerequisite) {
  for (size_t entry = 0; entry < job.prerequisites.size(); ++entry) {
    Job*& edge = job.prerequisites[entry];
    if (edge == nullptr || edge != prerequisite) continue;
    edge->dependents.erase(&job);
    edge->n_to_n_dependents.erase(&job);
    edge->uninformed.erase(&job);
    erase_member(edge->child_dependents, job.spec.dependencies[entry].child, &job);
    dirty_.insert(std::exchange(edge, nullptr));
  }
}

void Graph::unlink_all(Job& job) {
  for (size_t entry = 0; entry < job.prerequisites.size(); ++entry) {
    unlink(job, job.prerequisites[entry]);
    erase_member(seekers_, {job.id.ns, job.spec.dependencies[entry].job}, &job);
  }
  job.prerequisites.clear();
  to_bind_.erase(&job);
}

void Graph::publish(Job& job, const std::vector<Index>& children) {
  for (const Index index : children) {
    for (Job* dependent : job.n_to_n_dependents) {
      if (index < dependent->spec.size) dependent->children_to_review.insert(index);
    }
    if (const auto waiting = job.child_dependents.find(index); waiting != job.child_dependents.end()) {
      for (Job* dependent : waiting->second)
        job.visible_outcome(index) == Outcome::Open ? review(*dependent) : tell_of_result(*dependent);
    }
  }
  if (!children.empty()) dirty_.insert(job.n_to_n_dependents.begin(), job.n_to_n_dependents.end());
}

void Graph::publish(Job& job) {
  const Outcome outcome = job.visible_outcome();
  if (std::exchange(job.published, outcome) == outcome) return;
  job.uninformed = job.dependents;
  for (Job* dependent : job.dependents) outcome == Outcome::Open ? review(*dependent) : tell_of_result(*dependent);
}

void Graph::settle(Job& job) {
  for (size_t entry = 0; entry < job.prerequisites.size(); ++entry) {
    Binding& binding = job.progress.bindings[entry];
    const Job* prerequisite = job.prerequisites[entry];
    const bool readable = prerequisite != nullptr && prerequisite->readable();
    const bool unreadable = prerequisite != nullptr && prerequisite->state == Job::State::Unreadable;
    if (binding.uid.empty() || unreadable || (!readable && binding.end)) continue;
    const auto end = end_of(prerequisite);
    const int64_t run = end && readable ? prerequisite->progress.run : 0;
    if (end == binding.end && run == binding.run) continue;
    binding = {.uid = binding.uid, .end = end, .run = run, .met = end && readable && met_for_all(job, entry)};
    job.versions.bindings = ++job.versions.latest;
    job.ask_for_write(Urgency::Now);
  }
  for (const Job* prerequisite : job.prerequisites) {
    if (prerequisite == nullptr) continue;
    if (prerequisite->state == Job::State::Deleted || prerequisite->state == Job::State::Unknown)
      unlink(job, prerequisite);
  }
}

void Graph::inform(Job& job) {
  if (job.versions.stored < job.versions.bindings && !job.unwritable) return;
  for (Job* prerequisite : job.prerequisites) {
    if (prerequisite != nullptr && prerequisite->uninformed.erase(&job) > 0 && prerequisite->uninformed.empty()) {
      dirty_.insert(prerequisite);
    }
  }
}

}  // namespace batchjob::plan
