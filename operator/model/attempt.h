#pragma once

#include "model/observed_pod.h"

namespace batchjob {

/// How one attempt turned out.
struct AttemptResult {
  /// The numbers are stored.
  enum class Kind : uint8_t {
    Succeeded = 0,
    NeverStarted = 1,  ///< It uses no attempt.
    Failed = 2,        ///< The retry strategy decides.
    Disrupted = 3,     ///< The same, and rules for `Host EC2*` match it.
    Stopped = 4,       ///< By a timeout or an order; never retried.
  };

  Kind kind = Kind::Succeeded;
  Cause status_reason{};  ///< The exit has the other of AWS's two reasons.
  Exit exit{};

  /// The more telling of the two reasons.
  [[nodiscard]] const Cause& cause() const { return exit.cause ? *exit.cause : status_reason; }
  bool operator==(const AttemptResult&) const = default;
};

/// What is kept of an attempt when its pod is gone. Times are in whole seconds.
struct AttemptRecord {
  AttemptId id{};
  std::optional<uint32_t> pack{};     ///< The number of the pack that it ran in.
  std::optional<Index> node_index{};  ///< If it tells of a node other than the main one, which decides nothing.
  int64_t run = 0;
  unsigned number = 1;    ///< Counted from the last rerun.
  unsigned restores = 0;  ///< How often its job had been restored from a backup, each of which renames the pods.
  std::string queue{};
  std::string node{};
  Resources resources{};
  std::optional<Time> started{};  ///< Nothing if none of the job's own containers started.
  AttemptResult result{};         ///< Its exit has a time, and of its log only the last line.
  bool ended_child = false;       ///< If not, the child was to have another attempt.

  [[nodiscard]] PodId pod() const {
    if (node_index) return PodId::of_node(*node_index, id.ordinal);
    return pack ? PodId::of_pack(*pack) : PodId(id);
  }
  bool operator==(const AttemptRecord&) const = default;
};

/// Resources times the time for which they were held.
struct Cost {
  int64_t millicpu_seconds = 0;
  int64_t gpu_seconds = 0;

  [[nodiscard]] double vcpu_seconds() const { return in_vcpus(millicpu_seconds); }
  Cost& operator+=(const Cost& more);
  bool operator==(const Cost&) const = default;
};

/// From its start to its end. Nothing if it never started.
std::optional<Duration> duration_of(const AttemptRecord& attempt);

/// Of the part of the attempt that came after `since`.
Cost cost_of(const AttemptRecord& attempt, Time since = {});

/// The last line that is not blank, cut to what a record keeps.
std::string last_line_of(std::string_view log);

}  // namespace batchjob
