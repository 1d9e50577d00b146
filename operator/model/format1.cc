#include "model/format1.h"

#include "model/checkpoint_codec.h"
#include "model/compression.h"

namespace batchjob::format1 {
namespace {

using Kind = Cause::Kind;

// These are 0.1.0's words. They stay as they are here, however the messages change.
constexpr auto kSentences = std::to_array<std::pair<std::string_view, Kind>>({
    {"Essential container in task exited", Kind::ContainerExited},
    {"Task failed to start", Kind::FailedToStart},
    {"OutOfMemoryError: Container killed due to memory usage", Kind::OutOfMemory},
    {"The pod failed and gave no reason", Kind::Unexplained},
    {"Job attempt duration exceeded timeout", Kind::TimedOut},
    {"Other causes", Kind::Various},
});
constexpr std::string_view kCannotPull = "CannotPullContainerError: ";
constexpr std::string_view kCannotStart = "CannotStartContainerError: ";
constexpr std::string_view kCycle = "Dependency cycle: ";
constexpr std::string_view kDependencyFailed = "Dependent Job failed";
constexpr auto kMisfits = std::to_array<std::string_view>({"N_TO_N needs equal sizes", "dependsOn names child"});
constexpr auto kDisruptions = std::to_array<std::string_view>({"The pod was deleted",
                                                               "The pod disappeared",
                                                               "DeletionBy",
                                                               "EvictionBy",
                                                               "PreemptionBy",
                                                               "TerminationByKubelet",
                                                               "Evicted:",
                                                               "Preempting:",
                                                               "NodeLost:",
                                                               "NodeShutdown:",
                                                               "Terminated:",
                                                               "Workload",
                                                               "StoppedByKueue",
                                                               "NotAdmitted",
                                                               "OutOf",
                                                               "UnexpectedAdmissionError",
                                                               "NodeAffinity",
                                                               "NodePorts",
                                                               "TopologyAffinityError",
                                                               "SMTAlignmentError"});

template <typename Starts>
bool starts_with_any(std::string_view reason, const Starts& starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return reason.starts_with(start); });
}

bool gives_reason(const std::optional<StopOrder>& order, const std::string& reason) {
  return order && (order->reason == reason || std::ranges::count(order->earlier, reason, &StopOrder::reason) > 0);
}

/// A reason that a pod gave has a sample beside it.
Cause cause_of(const std::string& reason, bool has_sample, const JobSpec& spec) {
  if (gives_reason(spec.cancel, reason) || gives_reason(spec.terminate, reason)) return {Kind::Order, reason};
  for (const auto& [sentence, kind] : kSentences) {
    if (reason == sentence) return {kind};
  }
  if (!has_sample) {
    if (reason.starts_with(kCycle)) return {Kind::Cycle, reason.substr(kCycle.size())};
    return {starts_with_any(reason, kMisfits) ? Kind::Misfit : Kind::Invalid, reason};
  }
  if (reason.starts_with(kCannotPull) || reason.starts_with(kCannotStart)) {
    return cause_in_note(Stop::Kind::CannotStart, reason);
  }
  return {starts_with_any(reason, kDisruptions) ? Kind::Disruption : Kind::Order, reason};
}

Json failures_in(const Json& status, const JobSpec& spec) {
  Json failures;
  for (const Json& group : at(status, "failures")) {
    const Cause cause = cause_of(text(group, "reason"), group.contains("sample"), spec);
    // That group was derived from the children's outcomes, and still is.
    if (cause.kind != Kind::Order && text(group, "reason") == kDependencyFailed) continue;
    failures.emplace_back(pick(group, {"exitCode", "count", "indexes", "sample"}))["cause"] = write_cause(cause);
  }
  return failures;
}

bool any_had_a_pod(const ChildRecords& children) {
  for (Index index = 0; index < children.size(); ++index) {
    if (children[index].ordinal > 0) return true;
  }
  return false;
}

}  // namespace

// Two bytes a child, low byte first: 3 bits of outcome, 4 of attempts and 9 of ordinal. Two more bytes for each child
// may follow, with the ordinals' higher bits.
std::optional<ChildRecords> read_children(std::string_view text, Index size) {
  std::string bytes = decompress_text(text, size_t{size} * 4).value_or("");
  if (bytes.size() != size_t{size} * 2 && bytes.size() != size_t{size} * 4) return std::nullopt;
  bytes.resize(size_t{size} * 4);
  const auto word_at = [&](size_t position) {
    return static_cast<uint8_t>(bytes[2 * position]) |
           (unsigned{static_cast<uint8_t>(bytes[(2 * position) + 1])} << 8U);
  };
  std::vector<ChildRecord> children(size);
  for (size_t i = 0; i < size; ++i) {
    const unsigned bits = word_at(i);
    if ((bits & 7U) > static_cast<unsigned>(Outcome::Skipping)) return std::nullopt;
    children[i].outcome = static_cast<Outcome>(bits & 7U);
    children[i].attempts = (bits >> 3U) & 15U;
    children[i].ordinal = (bits >> 7U) | (word_at(size + i) << 9U);
  }
  return ChildRecords(children);
}

Json state_of(const JobSpec& spec, const Json& status, const ChildRecords& children) {
  const auto condition = [&](const char* type) -> const Json& {
    return element_with(at(status, "conditions"), "type", type);
  };
  Json state = pick(status, {"run", "startedAt", "stoppedAt", "dependencies"});
  state["admitted"] = flag(status, "checkpoint", "admitted");
  state["openedAt"] = format_time(timestamp(condition("Ready"), "lastTransitionTime").value_or(Time()));
  state["announced"] = is_set(condition("Complete")) || is_set(condition("Failed"));
  state["failures"] = failures_in(status, spec);
  state["history"]["beganLate"] = any_had_a_pod(children);
  if (const std::string& reason = text(status, "checkpoint", "reason"); !reason.empty()) {
    state["cause"] = write_cause(cause_of(reason, false, spec));
  }
  return state;
}

Cause cause_in_note(Stop::Kind kind, const std::string& reason) {
  if (kind == Stop::Kind::Order) return {Kind::Order, reason};
  if (kind == Stop::Kind::Timeout) return {Kind::TimedOut};
  if (kind != Stop::Kind::CannotStart) return {Kind::Unwanted, reason};
  if (reason.starts_with(kCannotPull)) return {Kind::CannotPull, reason.substr(kCannotPull.size())};
  return {Kind::CannotStart, reason.starts_with(kCannotStart) ? reason.substr(kCannotStart.size()) : reason};
}

}  // namespace batchjob::format1
