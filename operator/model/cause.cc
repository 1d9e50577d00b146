#include "model/cause.h"

#include <algorithm>

namespace batchjob {
namespace {

using Kind = Cause::Kind;

struct Wording {
  Kind kind;
  std::string_view name;
  std::string_view before_detail;
};

constexpr auto kWordings = std::to_array<Wording>({
    {Kind::ContainerExited, "ContainerExited", "Essential container in task exited"},
    {Kind::FailedToStart, "FailedToStart", "Task failed to start"},
    {Kind::OutOfMemory, "OutOfMemory", "OutOfMemoryError: Container killed due to memory usage"},
    {Kind::CannotPull, "CannotPull", "CannotPullContainerError: "},
    {Kind::CannotStart, "CannotStart", "CannotStartContainerError: "},
    {Kind::Unschedulable, "Unschedulable", ""},
    {Kind::Unexplained, "Unexplained", "The pod failed and gave no reason"},
    {Kind::NoReport, "NoReport", "The pack's pod left no sound report, so the result is not known"},
    {Kind::OutputsCutShort, "OutputsCutShort", "Its outputs were cut short: BATCHJOB_OUTPUT must hold less than "},
    {Kind::TimedOut, "TimedOut", "Job attempt duration exceeded timeout"},
    {Kind::Order, "Order", ""},
    {Kind::Disruption, "Disruption", ""},
    {Kind::Unwanted, "Unwanted", ""},
    {Kind::Invalid, "Invalid", ""},
    {Kind::Cycle, "Cycle", "Dependency cycle: "},
    {Kind::Misfit, "Misfit", ""},
    {Kind::NoOutput, "NoOutput", ""},
    {Kind::DependencyFailed, "DependencyFailed", "Dependent Job failed"},
    {Kind::ChildFailed, "ChildFailed", "Array Child Job failed"},
    {Kind::Various, "Various", "Other causes"},
});
static_assert(kWordings.size() == static_cast<size_t>(Kind::Various) + 1, "each kind needs a row");

const Wording& wording_of(Kind kind) { return *std::ranges::find(kWordings, kind, &Wording::kind); }

}  // namespace

std::string to_text(const Cause& cause) { return std::string(wording_of(cause.kind).before_detail) + cause.detail; }

std::string_view name_of(Kind kind) { return wording_of(kind).name; }

std::optional<Kind> cause_named(std::string_view name) {
  const auto* found = std::ranges::find(kWordings, name, &Wording::name);
  if (found == kWordings.end()) return std::nullopt;
  return found->kind;
}

}  // namespace batchjob
