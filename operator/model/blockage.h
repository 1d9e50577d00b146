#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace batchjob {

/// Why a RUNNABLE job cannot run, in the terms of AWS's `jobStateTimeLimitActions`.
enum class Blockage : uint8_t { InsufficientCapacity, EnvironmentMaxResource, JobResourceRequirement };

inline constexpr std::array<std::string_view, 3> kBlockageNames = {"CAPACITY:INSUFFICIENT_INSTANCE_CAPACITY",
                                                                   "MISCONFIGURATION:COMPUTE_ENVIRONMENT_MAX_RESOURCE",
                                                                   "MISCONFIGURATION:JOB_RESOURCE_REQUIREMENT"};

constexpr std::string_view name_of(Blockage blockage) { return kBlockageNames.at(static_cast<size_t>(blockage)); }

}  // namespace batchjob
