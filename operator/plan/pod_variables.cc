#include "plan/pod_variables.h"

#include <fmt/ranges.h>

#include "model/child_ref.h"
#include "model/names.h"
#include "plan/offered_items.h"

namespace batchjob::plan {
namespace {

bool may_run_on_failure(const Dependency& entry) {
  return !entry.job.empty() && entry.condition != Dependency::Condition::Succeeded;
}

bool failures_differ_by_child(const Job& job) {
  return std::ranges::any_of(job.spec().dependencies, [](const Dependency& entry) {
    return may_run_on_failure(entry) && differs_by_child(entry);
  });
}

bool awaited_has_failed(const Job& job, size_t entry, Awaited awaited) {
  const Job* prerequisite = job.links.prerequisites()[entry];
  if (prerequisite == nullptr || !is_readable(prerequisite->stage())) {
    // Only the end of the whole job is known any longer.
    const std::optional<Binding::End>& end = job.checkpoint().bindings[entry].end;
    return job.spec().dependencies[entry].condition == Dependency::Condition::Failed ||
           (end && end->kind != Binding::End::Kind::Succeeded);
  }
  const bool is_whole = awaited.kind == Awaited::Kind::Prerequisite || awaited.child >= prerequisite->spec().children();
  return is_failure(is_whole ? prerequisite->progress.stored_outcome()
                             : prerequisite->progress.stored_outcome(awaited.child));
}

/// Their ids, with spaces between.
std::string failed_prerequisites(const Job& job, Index child) {
  std::vector<std::string> ids;
  for (size_t entry = 0; entry < job.spec().dependencies.size(); ++entry) {
    const Dependency& dependency = job.spec().dependencies[entry];
    const Awaited awaited = awaited_by(child, dependency);
    if (!may_run_on_failure(dependency) || !awaited_has_failed(job, entry, awaited)) continue;
    // A prerequisite may have failed before it had the child that the entry names.
    const bool is_whole = awaited.kind == Awaited::Kind::Prerequisite || seeks_child(job, entry);
    const std::string id = is_whole ? dependency.job : ChildRef{dependency.job, awaited.child}.to_string();
    if (std::ranges::count(ids, id) == 0) ids.push_back(id);
  }
  return fmt::to_string(fmt::join(ids, " "));
}

}  // namespace

std::vector<std::string> own_variables(const Job& job) {
  std::vector<std::string> names = job.items.held ? job.items.held->variables() : std::vector<std::string>();
  if (failures_differ_by_child(job)) names.emplace_back(variable::kFailedPrerequisites);
  return names;
}

std::vector<std::string> own_values(const Job& job, Index child) {
  std::vector<std::string> values = job.items.held ? job.items.held->values_of(child) : std::vector<std::string>();
  if (failures_differ_by_child(job)) values.push_back(failed_prerequisites(job, child));
  return values;
}

std::shared_ptr<const PodVariables> variables_for(const Job& job, const std::vector<Index>& children) {
  const JobSpec& spec = job.spec();
  PodVariables variables{.own = {own_variables(job)}};
  if (!spec.run_id.empty()) variables.shared.emplace(variable::kRunId, spec.run_id);
  if (std::ranges::any_of(spec.dependencies, may_run_on_failure) && !failures_differ_by_child(job)) {
    variables.shared.emplace(variable::kFailedPrerequisites, failed_prerequisites(job, 0));
  }
  for (const Binding& binding : job.checkpoint().bindings) {
    for (const auto& [key, value] : binding.outputs) variables.shared.emplace(variable_of_output(key), value);
  }
  if (variables.shared.empty() && variables.own.names.empty()) return nullptr;
  for (const Index child : children) variables.own.rows.push_back(own_values(job, child));
  return std::make_shared<const PodVariables>(std::move(variables));
}

}  // namespace batchjob::plan
