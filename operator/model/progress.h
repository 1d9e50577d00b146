#pragma once

#include <array>
#include <string_view>

#include "model/outcome.h"
#include "model/pod_state.h"

namespace batchjob {

enum class Phase : uint8_t { Submitted, Pending, Runnable, Starting, Running, Succeeded, Failed };

inline constexpr std::array<std::string_view, 7> kPhaseNames = {"SUBMITTED", "PENDING",   "RUNNABLE", "STARTING",
                                                                "RUNNING",   "SUCCEEDED", "FAILED"};

/// Of a child whose attempt this pod is.
inline Phase phase_of(const PodState& pod) {
  if (pod.running) return Phase::Running;
  return pod.node.empty() ? Phase::Runnable : Phase::Starting;
}

// AWS's own texts, which clients match on.
inline constexpr std::string_view kDependencyFailed = "Dependent Job failed";
inline constexpr std::string_view kChildFailed = "Array Child Job failed";
inline constexpr std::string_view kTimedOut = "Job attempt duration exceeded timeout";
inline constexpr std::string_view kContainerExited = "Essential container in task exited";
inline constexpr std::string_view kFailedToStart = "Task failed to start";

// Ours.
inline constexpr std::string_view kSkipped = "Skipped: a dependency's condition can no longer hold";
inline constexpr std::string_view kPodDeleted = "The pod was deleted";
inline constexpr std::string_view kPodDisappeared = "The pod disappeared";
inline constexpr std::string_view kOtherCauses = "Other causes";

/// All that is stored of one child.
struct ChildRecord {
  Outcome outcome : 3 = Outcome::Open;
  uint32_t attempts : 4 = 0;  ///< Used since the last rerun.
  uint32_t ordinal : 25 = 0;  ///< Names its next or live pod. It rises with each pod's result.

  bool operator==(const ChildRecord&) const = default;
};

/// The job that an entry of `dependsOn` stands for.
struct Binding {
  enum class End : uint8_t { Succeeded, Failed, Deleted };

  std::string uid{};
  /// Set in the same write as all that it did to our children, so the entry holds for each that is still open.
  std::optional<End> end{};
  int64_t run = 0;
  bool met = false;  ///< It held for every child.

  bool operator==(const Binding&) const = default;
};

/// Children that failed for one cause.
struct Failure {
  struct Sample {
    std::string pod;
    std::string node;
    Time time;
    std::string log;
  };

  std::string reason;
  std::optional<int> exit_code{};
  size_t count = 0;
  IndexSet indexes{};
  std::optional<Sample> sample{};
};

/// What a job resumes from.
struct Progress {
  std::vector<ChildRecord> children{};
  std::vector<Binding> bindings{};  ///< One for each dependency.
  std::vector<Failure> failures{};  ///< Those of children with Outcome::Failed.
  std::string reason{};             ///< What failed the job as a whole.
  int64_t run = 0;
  int64_t rerun = 0;
  bool admitted = false;
  bool announced = false;  ///< It shows Complete or Failed.
  Time opened{};           ///< When it was submitted or last reopened.
  std::optional<Time> started{};
  std::optional<Time> finished{};
};

/// Children per phase.
using Summary = std::array<size_t, kPhaseNames.size()>;

/// What a job's status says that is not resumed from.
struct Report {
  Phase phase = Phase::Submitted;
  std::string reason;
  Summary summary{};
};

}  // namespace batchjob
