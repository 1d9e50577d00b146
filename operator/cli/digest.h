#pragma once

#include "client/children.h"

// What `describe` works out from all of a job's children.
namespace batchjob::cli {

/// Of the last attempts of the children that have ended.
struct Durations {
  Duration median{};
  Duration percentile_95{};
  std::vector<std::pair<Duration, Index>> slowest{};  ///< A few, the slowest first.
};

/// Children that failed for one cause, with one exit code.
struct FailedChildren {
  struct Line {
    std::string text;
    IndexSet indexes;
  };

  Failure group;
  std::vector<Line> last_lines{};  ///< The most common first.
};

struct Digest {
  std::optional<Durations> durations;
  std::vector<FailedChildren> failures;  ///< The most common first.
};

/// If some attempts have no record, the failures are those of `status.failures`.
Digest digest_of(const client::Children& children);

}  // namespace batchjob::cli
