#include "plan/offered_items.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "base/text.h"
#include "model/limits.h"

namespace batchjob::plan {
namespace {

bool has_succeeded(const Job& job) {
  return is_readable(job.stage()) && job.progress.stored_outcome() == Outcome::Succeeded;
}

std::optional<Index> size_in(const Outputs& outputs) {
  const auto found = outputs.find(kSizeOutput);
  const auto size = found == outputs.end() ? std::nullopt : parse_number<Index>(trim(found->second));
  return size <= Index{kMaxArraySize} ? size : std::nullopt;
}

/// Whether its size is known, and no rerun is on its way to change that.
bool size_is_settled(const Job& start) {
  constexpr size_t kLongestChain = 10'000;  // the jobs may be on a cycle
  const Job* job = &start;
  for (size_t steps = 0; job != nullptr && steps < kLongestChain; ++steps) {
    if (job->spec().sizing == Sizing::Unknown) return false;
    if (job->progress.finished()) return true;
    if (items_are_due(*job)) return false;
    job = source_of_items(*job);
    if (job != nullptr && !job->spec().is_array) return job->progress.stored_outcome() != Outcome::Open;
  }
  return true;
}

std::optional<Cause> misfit_of_children(const Job& job, size_t entry, const Job& prerequisite) {
  const Dependency& dependency = job.spec().dependencies[entry];
  if (can_pair(job, entry, prerequisite) || seeks_child(job, entry) || !size_is_settled(prerequisite)) {
    return std::nullopt;
  }
  if (differs_by_child(dependency) && !size_is_settled(job)) return std::nullopt;
  return Cause{Cause::Kind::Misfit, describe_misfit(dependency, job.spec().children(), prerequisite.spec().children())};
}

Cause lack_of_output(const std::string& prerequisite, const std::string& key, const Outputs& outputs) {
  const std::string others = outputs.empty()
                                 ? "only a plain job has any, as key=value lines in the file BATCHJOB_OUTPUT"
                                 : fmt::format("it has {}", fmt::join(outputs | std::views::keys, ", "));
  return {Cause::Kind::NoOutput, fmt::format("{} has no output {}; {}", prerequisite, key, others)};
}

std::optional<Cause> missing_output(const Job& job, size_t entry) {
  const Dependency& dependency = job.spec().dependencies[entry];
  if (dependency.outputs.empty()) return std::nullopt;
  const Job* prerequisite = job.links.prerequisites()[entry];
  const Binding& binding = job.checkpoint().bindings[entry];
  const bool is_there = prerequisite != nullptr && is_readable(prerequisite->stage());
  if (!(is_there ? has_succeeded(*prerequisite) : binding.was_met())) return std::nullopt;
  const Outputs& outputs = is_there ? prerequisite->checkpoint().outputs : binding.outputs;
  for (const std::string& key : dependency.outputs) {
    if (!outputs.contains(key)) return lack_of_output(dependency.job, key, outputs);
  }
  return std::nullopt;
}

std::optional<Cause> misfit_of_items(const Job& job) {
  const Job* source = source_of_items(job);
  if (source == nullptr) return std::nullopt;
  const std::string& name = source->id.name;
  if (const Outputs& outputs = source->checkpoint().outputs; !offered_items(*source) && has_succeeded(*source)) {
    if (!outputs.contains(kSizeOutput)) return lack_of_output(name, kSizeOutput, outputs);
    return Cause{Cause::Kind::NoOutput, fmt::format("the output size of {} must be a number from 0 to {}, not \"{}\"",
                                                    name, kMaxArraySize, head(outputs.at(kSizeOutput), 60))};
  }
  if (!items_are_due(job) || !job.progress.has_results()) return std::nullopt;
  return Cause{
      Cause::Kind::Misfit,
      fmt::format("{} has other items now than those that some children ran with; rerun with rerunIndexes: all", name)};
}

}  // namespace

Job* source_of_items(const Job& job) {
  const std::optional<size_t> entry = job.spec().items_entry;
  Job* source = entry && is_managed(job.stage()) ? job.links.prerequisites()[*entry] : nullptr;
  return source != nullptr && is_managed(source->stage()) ? source : nullptr;
}

std::optional<ItemsCopy> offered_items(const Job& prerequisite) {
  const JobSpec& spec = prerequisite.spec();
  if (spec.items || prerequisite.checkpoint().items) return prerequisite.checkpoint().items;
  if (spec.is_array) return ItemsCopy{spec.size};
  const std::optional<Index> size =
      has_succeeded(prerequisite) ? size_in(prerequisite.checkpoint().outputs) : std::nullopt;
  return size ? std::optional(ItemsCopy{*size}) : std::nullopt;
}

bool items_are_due(const Job& job) {
  if (!job.spec().items_entry) return job.spec().sizing == Sizing::Unknown;
  const Job* source = source_of_items(job);
  const std::optional<ItemsCopy> offered = source == nullptr ? std::nullopt : offered_items(*source);
  const std::optional<ItemsCopy>& taken = job.checkpoint().items;
  return offered && !(taken && taken->has_same_items(*offered));
}

bool seeks_child(const Job& job, size_t entry) {
  if (job.spec().dependencies[entry].child_name.empty()) return false;
  const Binding& binding = job.checkpoint().bindings[entry];
  const Job* prerequisite = job.links.prerequisites()[entry];
  const bool has_items =
      prerequisite != nullptr && is_managed(prerequisite->stage()) && prerequisite->checkpoint().items;
  return !binding.child || (has_items && prerequisite->checkpoint().items->digest != binding.items_digest);
}

bool awaits_items_of(const Job& job, size_t entry) {
  if (entry != job.spec().items_entry && job.spec().dependencies[entry].child_name.empty()) return false;
  const Job* prerequisite = job.links.prerequisites()[entry];
  if (job.progress.finished() || prerequisite == nullptr || !is_managed(prerequisite->stage())) return false;
  if (seeks_child(job, entry)) return prerequisite->spec().sizing != Sizing::Unknown;
  return entry == job.spec().items_entry && items_are_due(job);
}

bool awaits_items_from(const Job& job, const Job& prerequisite) {
  for (size_t entry = 0; entry < job.links.prerequisites().size(); ++entry) {
    if (job.links.prerequisites()[entry] == &prerequisite && awaits_items_of(job, entry)) return true;
  }
  return false;
}

bool can_pair(const Job& job, size_t entry, const Job& prerequisite) {
  const Dependency& dependency = job.spec().dependencies[entry];
  if (seeks_child(job, entry)) return false;
  if (differs_by_child(dependency) && job.spec().sizing == Sizing::Unknown) return false;
  return fits(dependency, job.spec().children(), prerequisite.spec().children());
}

std::optional<Cause> find_misfit(const Job& job) {
  for (size_t entry = 0; entry < job.links.prerequisites().size(); ++entry) {
    if (auto cause = missing_output(job, entry)) return cause;
    const Job* prerequisite = job.links.prerequisites()[entry];
    if (prerequisite == nullptr || !is_readable(prerequisite->stage())) continue;
    if (auto cause = misfit_of_children(job, entry, *prerequisite)) return cause;
  }
  return misfit_of_items(job);
}

}  // namespace batchjob::plan
