#include "cli/child_fields.h"
#include "cli/commands.h"
#include "cli/job_reader.h"

#include <deque>

namespace batchjob::cli {
namespace {

/// A row, and where `--sort` puts it. The least comes first.
struct Line {
  int64_t rank = 0;
  size_t job = 0;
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

class ChildListing {
 public:
  ChildListing(Invocation& invocation, const ChildrenOptions& options) : invocation_(invocation), options_(options) {}

  void add_job(JobReference& reference) {
    JobReader& reader = readers_.emplace_back(invocation_, invocation_.job(reference));
    reader.require_checkpoint();
    reader.find_pods(reference.indexes);
    with_names_ |= reader.children.items() != nullptr;
    for (Index index = 0; index < reader.children.job.spec.children(); ++index) {
      if (!reference.indexes || reference.indexes->contains(index)) add_child(index, reader.at(index));
    }
  }

  void print_all() {
    std::vector<Column> columns = options_.attempts ? attempt_columns() : child_columns();
    if (with_names_) columns.insert(columns.begin() + 1, {"name", "NAME"});
    if (with_jobs()) columns.insert(columns.begin(), {"job", "JOB"});
    Listing listing(columns, invocation_.output);
    std::ranges::sort(lines_);
    for (const Line& line : lines_) show(listing, line);
    listing.finish();
    if (lines_.empty()) remark(options_.attempts ? "No attempts found." : "No children found.");
    for (const JobReader& reader : readers_) reader.remark_on_gap();
  }

 private:
  [[nodiscard]] bool with_jobs() const { return invocation_.selects() || readers_.size() > 1; }

  void add_child(Index index, const client::Child& child) {
    if (!options_.states.empty() && std::ranges::count(options_.states, state_of(child)) == 0) return;
    const std::vector<ShownAttempt> attempts =
        options_.attempts ? attempts_of(child) : std::vector{latest_attempt_of(child)};
    for (size_t i = 0; i < attempts.size(); ++i) {
      lines_.push_back({rank_of(attempts[i], options_.sort, now_), readers_.size() - 1, index, i});
    }
  }

  void show(Listing& listing, const Line& line) {
    JobReader& reader = readers_[line.job];
    const client::Child child = reader.at(line.index);
    Phase phase = child.phase;
    std::vector<Json> values;
    if (options_.attempts) {
      const ShownAttempt attempt = attempts_of(child).at(line.attempt);
      phase = attempt.phase;
      values = attempt_fields(reader.children, attempt, now_);
    } else {
      values = child_fields(line.index, child, now_);
    }
    if (with_names_) values.emplace(values.begin() + 1, reader.children.name_of(line.index));
    if (with_jobs()) values.emplace(values.begin(), reader.children.job.id.name);
    listing.add(values, phase_cell(phase).colour);
  }

  Invocation& invocation_;
  const ChildrenOptions& options_;
  Time now_ = clock_now();
  std::deque<JobReader> readers_;
  std::vector<Line> lines_;
  bool with_names_ = false;
};

}  // namespace

int children(Invocation& invocation, const ChildrenOptions& options) {
  ChildListing list(invocation, options);
  for (JobReference& reference : invocation.choose(options.jobs)) list.add_job(reference);
  list.print_all();
  return 0;
}

}  // namespace batchjob::cli
