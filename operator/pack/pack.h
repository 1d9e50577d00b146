#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the operator tells the runner in a pack's pod. Both programs link this, so it needs only the standard library.
namespace batchjob {

/// The most children in one pod.
inline constexpr size_t kMaxPackSize = 1000;
/// A kubelet keeps no more of a termination message.
inline constexpr size_t kMaxReportBytes = 4096;

// The variables that the runner reads.
inline constexpr std::string_view kPackVariable = "BATCHJOB_PACK";
/// In the pod, each of these two holds a placeholder. The runner fills it in wherever it stands, so that Kubernetes'
/// `$(AWS_BATCH_JOB_ARRAY_INDEX)` gives each child its own value too.
inline constexpr std::string_view kIndexVariable = "JOB_COMPLETION_INDEX";
inline constexpr std::string_view kAttemptVariable = "AWS_BATCH_JOB_ATTEMPT";

/// The children that one pod is to run, one after another.
struct Pack {
  struct Child {
    uint32_t index = 0;
    uint32_t ordinal = 0;  ///< As its record had it. The pack's result counts for the child only while that holds.
    unsigned attempt = 1;
    bool operator==(const Child&) const = default;
  };
  enum class AfterFailure : uint8_t { GoOn, Stop };
  /// Whether a failed child's last line of output goes into the report, and so into its job's status.
  enum class LastLine : uint8_t { Reported, Withheld };

  std::vector<Child> children{};  ///< In order of index.
  AfterFailure after_failure = AfterFailure::GoOn;
  std::chrono::seconds max_seconds{};             ///< No child starts later than this after the first.
  std::optional<std::chrono::seconds> timeout{};  ///< Of each child.
  std::chrono::seconds grace_period{};            ///< From SIGTERM to SIGKILL.
  size_t report_bytes = kMaxReportBytes;
  int64_t rerun = 0;  ///< The job's, when the pack was made.
  LastLine last_line = LastLine::Reported;

  /// Null if the pack does not have that child.
  [[nodiscard]] const Child* find(uint32_t index) const;
  bool operator==(const Pack&) const = default;
};

/// Such as `children=0-998/0/1,999-999/1/2 stopAtFailure=0 maxSeconds=60`, and so on. docs/architecture.md has the
/// format.
std::string to_text(const Pack& pack);
/// Nothing if it is damaged.
std::optional<Pack> parse_pack(std::string_view text);

/// The note by which the operator has a pack start no more children. It names those that must stop if they are running.
std::string end_note(const std::vector<uint32_t>& children_to_stop);
bool note_stops(std::string_view note, uint32_t index);

/// What the runner's own lines start with, in its pod's log. The first of the log is `kStartOfLog`.
inline constexpr std::string_view kPrefixOfRunner = "batchjob-runner: ";
inline constexpr std::string_view kStartOfLog = "batchjob-runner: each line below starts with its child's index";
/// What each line of a child's output starts with, in its pod's log.
inline std::string prefix_of_lines(uint32_t index) { return '[' + std::to_string(index) + "] "; }

/// What comes before the first `separator`, which is taken off `text` with it.
std::string_view take_until(std::string_view& text, char separator);

}  // namespace batchjob
