#pragma once

#include <array>
#include <string_view>

#include "model/observed_pod.h"

namespace batchjob {

/// AWS's states of a job or a child, as users see them.
enum class Phase : uint8_t { Submitted, Pending, Runnable, Starting, Running, Succeeded, Failed };

inline constexpr std::array<std::string_view, 7> kPhaseNames = {"SUBMITTED", "PENDING",   "RUNNABLE", "STARTING",
                                                                "RUNNING",   "SUCCEEDED", "FAILED"};

constexpr std::string_view name_of(Phase phase) { return kPhaseNames.at(static_cast<size_t>(phase)); }

/// Of a child whose attempt runs in this pod.
inline Phase phase_of(const ObservedPod& pod) {
  if (pod.running) return Phase::Running;
  return pod.node.empty() ? Phase::Runnable : Phase::Starting;
}

/// Children per phase.
using Summary = std::array<size_t, kPhaseNames.size()>;

}  // namespace batchjob
