#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace batchjob {

/// Why an attempt, a child or a job failed, or why a pod cannot run.
struct Cause {
  enum class Kind : uint8_t {
    ContainerExited,
    FailedToStart,
    OutOfMemory,
    CannotPull,       ///< `detail` is what the kubelet said.
    CannotStart,      ///< The same.
    Unschedulable,    ///< `detail` is what Kubernetes' scheduler said.
    Unexplained,      ///< The pod failed, and its status gives no reason.
    NoReport,         ///< A pack ended with no report of its children, or a damaged one.
    OutputsCutShort,  ///< `detail` names the limit.
    TimedOut,
    Order,       ///< `cancel` or `terminate`. `detail` is the user's reason.
    Disruption,  ///< The pod was taken away. `detail` says how.
    Unwanted,    ///< We stopped the pod to replace it or to tidy up. `detail` says which.
    Invalid,     ///< No pod can be made from the spec. `detail` says why.
    Cycle,       ///< `detail` names its jobs.
    Misfit,      ///< A dependency does not fit its prerequisite's size. `detail` says how.
    NoOutput,    ///< A prerequisite lacks an output that the job takes. `detail` says which.
    DependencyFailed,
    ChildFailed,
    Various,  ///< It stands for all the causes past the number that a job keeps apart.
  };

  Kind kind = Kind::ContainerExited;
  std::string detail{};

  bool operator==(const Cause&) const = default;
};

/// As users see it. Where AWS has words for a cause these are the same, since `evaluateOnExit` rules match on them.
std::string to_text(const Cause& cause);

/// What a kind is stored as.
std::string_view name_of(Cause::Kind kind);
std::optional<Cause::Kind> cause_named(std::string_view name);

}  // namespace batchjob
