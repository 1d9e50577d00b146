#include "client/ending.h"

#include <fmt/format.h>

#include <set>

#include "base/variant.h"
#include "model/status.h"

namespace batchjob::client {
namespace {

using Result = AttemptResult;

/// A group keeps only the more telling of an attempt's two reasons, from which the other follows.
Result result_of(const Failure& failure) {
  const Exit with_cause{.code = failure.exit_code, .cause = failure.cause};
  switch (failure.cause.kind) {
    case Cause::Kind::OutOfMemory:
      return {Result::Kind::Failed, {Cause::Kind::ContainerExited}, with_cause};
    case Cause::Kind::CannotPull:
    case Cause::Kind::CannotStart:
      return {Result::Kind::Failed, {Cause::Kind::FailedToStart}, with_cause};
    case Cause::Kind::Disruption:
      return {Result::Kind::Disrupted, failure.cause, {.code = failure.exit_code}};
    default:
      return {Result::Kind::Failed, failure.cause, {.code = failure.exit_code}};
  }
}

std::string list_causes(const std::vector<Failure>& groups) {
  std::vector<std::string> causes;
  for (const Failure& group : groups) {
    std::string& cause = causes.emplace_back(to_text(group.cause));
    if (group.exit_code) cause += fmt::format(" (exit code {})", *group.exit_code);
  }
  return fmt::to_string(fmt::join(causes, "; "));
}

/// A long list of indexes is cut short, so a child that is in none belongs to one of those.
std::vector<const Failure*> possible_groups(const std::vector<Failure>& groups, Index index) {
  std::vector<const Failure*> possible;
  for (const Failure& group : groups) {
    if (group.indexes.contains(index)) return {&group};
    if (!group.names_all() && (group.indexes.empty() || group.indexes.back() < index)) possible.push_back(&group);
  }
  return possible;
}

std::optional<Ending> one_of(const std::vector<const Failure*>& possible) {
  if (possible.empty()) return std::nullopt;
  if (possible.size() == 1) return result_of(*possible.front());
  ending::OneOf end;
  for (const Failure* group : possible) end.groups.push_back({group->cause, group->exit_code});
  return end;
}

}  // namespace

std::string to_text(const Ending& end) {
  return match(
      end,  //
      [](ending::Unfinished) { return std::string(); },
      [](const Result& result) {
        return result.kind == Result::Kind::Succeeded ? std::string() : to_text(result.cause());
      },
      [](ending::Skipped) { return to_text(Report::Skipped{1, 1}); },
      [](const ending::OneOf& one_of) { return "One of: " + list_causes(one_of.groups); },
      [](const ending::AsJob& as_job) { return as_job.reason; });
}

AttemptResult as_result(const Ending& end) {
  const auto* known = std::get_if<Result>(&end);
  return known != nullptr ? *known : Result{Result::Kind::Failed, {Cause::Kind::Order, to_text(end)}};
}

std::optional<Ending> failure_among(const std::vector<Failure>& groups, Index index) {
  return one_of(possible_groups(groups, index));
}

std::optional<Ending> failure_without_attempt(const JobSpec& spec, const Checkpoint& checkpoint, Index index) {
  std::vector<const Failure*> possible = possible_groups(checkpoint.failures, index);
  // Only an attempt gives an exit code.
  std::erase_if(possible, [](const Failure* group) { return group->exit_code.has_value(); });
  if (possible.size() == 1 && possible.front()->cause.kind != Cause::Kind::Various) return one_of(possible);

  // An order stays in the spec until the rerun that takes its failures back.
  std::set<std::string> reasons;
  for (const auto* order : {&spec.cancel, &spec.terminate}) {
    if (*order && (*order)->covers(index)) reasons.insert((*order)->first_for(index).reason);
  }
  if (reasons.size() == 1) return Result{Result::Kind::Failed, {Cause::Kind::Order, *reasons.begin()}};
  if (reasons.empty() && checkpoint.cause) return Result{Result::Kind::Failed, *checkpoint.cause};
  return one_of(possible);
}

}  // namespace batchjob::client
