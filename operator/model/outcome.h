#pragma once

#include <cstdint>

namespace batchjob {

/// How a child has ended. The numbers are stored.
enum class Outcome : uint8_t {
  Open = 0,
  Succeeded = 1,
  Failed = 2,
  DependencyFailed = 3,
  Skipped = 4,
  Skipping = 5,  ///< It will never run. Its other prerequisites decide whether it is skipped or fails.
};

constexpr bool is_final(Outcome outcome) { return outcome != Outcome::Open && outcome != Outcome::Skipping; }
constexpr bool is_failure(Outcome outcome) {
  return outcome == Outcome::Failed || outcome == Outcome::DependencyFailed;
}

}  // namespace batchjob
