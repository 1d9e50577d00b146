#pragma once

#include <vector>

#include "base/time.h"
#include "model/cause.h"
#include "model/index_set.h"

namespace batchjob {

inline constexpr size_t kMaxFailureGroups = 12;
inline constexpr size_t kMaxCauseBytes = 1024;
inline constexpr size_t kMaxFailureIndexesBytes = 400;

/// Children that failed for one cause.
struct Failure {
  struct Sample {
    std::string pod;
    std::string node;
    Time time;
    std::string log;

    bool operator==(const Sample&) const = default;
  };

  Cause cause;
  std::optional<int> exit_code{};
  size_t count = 0;
  IndexSet indexes{};  ///< Only the lowest are stored, as many as fit in kMaxFailureIndexesBytes.
  std::optional<Sample> sample{};

  [[nodiscard]] bool names_all() const { return indexes.size() == count; }
  bool operator==(const Failure&) const = default;
};

/// Adds a child to the group with the same cause and exit code. Past the limit, all causes share the last group.
/// The groups never take more than 32 KiB to store.
void add_failure(std::vector<Failure>& groups, Index index, Failure failure);

}  // namespace batchjob
