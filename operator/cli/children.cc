#include "cli/child_fields.h"
#include "cli/commands.h"
#include "cli/job_reader.h"

namespace batchjob::cli {
namespace {

/// A row, and where `--sort` puts it. The least comes first.
struct Line {
  int64_t rank = 0;
  Index index = 0;
  size_t attempt = 0;  ///< Its place among the child's.

  auto operator<=>(const Line&) const = default;
};

/// The longest or the earliest come first, and those that have not started last.
int64_t rank_of(ShownAttempt attempt, const std::string& sort, Time now) {
  if (sort == "index") return 0;
  const std::optional<Duration> duration = attempt.duration(now);
  if (!duration) return INT64_MAX;
  return sort == "duration" ? -duration->count() : attempt.record->started->time_since_epoch().count();
}

}  // namespace

int children(Invocation& invocation, const ChildrenOptions& options) {
  const JobReference reference(options.job);
  JobReader reader(invocation, invocation.job(reference));
  reader.require_checkpoint();
  reader.find_pods(reference.indexes);
  const Time now = clock_now();

  Listing listing(options.attempts ? attempt_columns() : child_columns(), invocation.output);
  const auto show = [&](const Line& line, const client::Child& child) {
    if (options.attempts) {
      const ShownAttempt attempt = attempts_of(child).at(line.attempt);
      listing.add(attempt_fields(reader.children, attempt, now), phase_cell(attempt.phase).colour);
    } else {
      listing.add(child_fields(line.index, child, now), phase_cell(child.phase).colour);
    }
  };

  std::vector<Line> lines;
  for (Index index = 0; index < reader.children.job.spec.size; ++index) {
    if (reference.indexes && !reference.indexes->contains(index)) continue;
    const client::Child child = reader.at(index);
    if (!options.states.empty() && std::ranges::count(options.states, state_of(child)) == 0) continue;
    if (!options.attempts) {
      lines.push_back({rank_of(latest_attempt_of(child), options.sort, now), index});
      continue;
    }
    const std::vector<ShownAttempt> attempts = attempts_of(child);
    for (size_t i = 0; i < attempts.size(); ++i) lines.push_back({rank_of(attempts[i], options.sort, now), index, i});
  }
  std::ranges::sort(lines);
  for (const Line& line : lines) show(line, reader.at(line.index));
  listing.finish();

  if (lines.empty()) remark(options.attempts ? "No attempts found." : "No children found.");
  reader.remark_on_gap();
  return 0;
}

}  // namespace batchjob::cli
