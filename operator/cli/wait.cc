#include <thread>

#include "cli/awaited_job.h"
#include "cli/commands.h"
#include "cli/terminal.h"

namespace batchjob::cli {
namespace {

using Clock = AwaitedJob::Clock;
using State = AwaitedJob::State;

constexpr Duration kRedrawEvery = 100ms;
/// Away from a terminal, a job whose phase stays the same gets a line this often at most.
constexpr Duration kLineEvery = 10s;

std::string failures_of(const client::JobSummary& job) {
  if (job.count(Phase::Failed) == 0 || !job.spec.is_array) return "";
  return fmt::format("{} failed", job.count(Phase::Failed));
}

std::string reason_of(const AwaitedJob& awaited) {
  return awaited.state() == State::Deleted ? "It was deleted before it ended" : awaited.job().reason;
}

/// Redraws in place. Jobs that have ended give up their lines first.
class LiveDisplay {
 public:
  void show(const std::vector<AwaitedJob>& all, bool last) {
    constexpr size_t kLinesEach = 2;  // a reason may need one of its own
    const TerminalSize size = terminal_size();
    const size_t room = (std::max<size_t>(size.rows, 4) - 2) / kLinesEach;
    const size_t hidden = last ? 0 : all.size() - std::min(all.size(), room);
    size_t to_hide = hidden;
    std::vector<Row> rows;
    for (const AwaitedJob& each : all) {
      if (each.is_over() && to_hide > 0) {
        --to_hide;
      } else {
        rows.push_back(row_for(each, size.columns));
      }
    }
    rows.erase(rows.end() - static_cast<ptrdiff_t>(to_hide), rows.end());
    if (hidden > 0) rows.push_back({{fmt::format("and {} more", hidden), Colour::Faint}});
    std::string frame = tabulate(rows, "", size.columns - 1);
    if (frame == shown_) return;
    const auto lines = std::ranges::count(shown_, '\n');
    print((lines > 0 ? fmt::format("\r\x1B[{}A\x1B[J", lines) : "") + frame);
    shown_ = std::move(frame);
  }

 private:
  static Row row_for(const AwaitedJob& awaited, size_t columns) {
    const client::JobSummary& job = awaited.job();
    const std::optional<Duration> left = awaited.time_left(Clock::now());
    return {job.id.name,
            phase_cell(job),
            progress_bar(job, columns < 100 ? 12 : 24),
            progress_of(job),
            {failures_of(job), Colour::Red},
            left ? Cell(fmt::format("about {} left", brief(*left))) : Cell(reason_of(awaited), Colour::Faint)};
  }

  std::string shown_;
};

/// Prints a line for each change that is worth one.
class LineDisplay {
 public:
  explicit LineDisplay(bool to_errors) : to_errors_(to_errors) {}

  void show(const std::vector<AwaitedJob>& all) {
    shown_.resize(all.size());
    for (size_t i = 0; i < all.size(); ++i) show(all[i], shown_[i]);
  }

 private:
  struct Shown {
    std::string line;
    std::optional<Phase> phase;
    Clock::time_point at;
  };

  void show(const AwaitedJob& awaited, Shown& shown) const {
    const client::JobSummary& job = awaited.job();
    const bool is_outdated = !job.current || awaited.state() == State::MayRevive;
    if (is_outdated && awaited.state() != State::Deleted) return;
    std::string line = fmt::format("{} {} {}", job.id.name, job.phase_name(), progress_of(job));
    if (const std::string failures = failures_of(job); !failures.empty()) line += ", " + failures;
    if (const std::string reason = reason_of(awaited); !reason.empty()) line += ": " + reason;
    const bool due = awaited.is_over() || shown.phase != job.phase || Clock::now() - shown.at >= kLineEvery;
    if (!due || line == shown.line) return;
    if (to_errors_) {
      remark(Cell(line).text);
    } else {
      print(Cell(line).text + '\n');
    }
    shown = {line, job.phase, Clock::now()};
  }

  bool to_errors_;
  std::vector<Shown> shown_;
};

std::vector<AwaitedJob> choose_awaited(Invocation& invocation, const WaitOptions& options) {
  invocation.check_choice(options.jobs);
  std::vector<AwaitedJob> all;
  const auto add = [&](const Json& object) { all.emplace_back(client::JobSummary(object), Clock::now()); };
  for (const std::string& argument : options.jobs) {
    JobReference reference(argument);
    if (reference.children) throw InputError("wait takes whole jobs, with no :INDEX");
    add(invocation.job(reference));
  }
  if (options.jobs.empty()) invocation.for_each_job(add);
  if (all.empty()) invocation.none_selected();
  return all;
}

bool all_over(const std::vector<AwaitedJob>& all) { return std::ranges::all_of(all, &AwaitedJob::is_over); }

/// Shows the jobs until all are over, or the deadline has passed.
void follow(Invocation& invocation, std::vector<AwaitedJob>& all, Clock::time_point deadline, bool beside_data) {
  client::Jobs jobs;
  if (!all_over(all)) {
    for (const AwaitedJob& each : all) jobs.keep_last_of(each.job().id.uid);
    jobs.watch(invocation.session(), invocation.ns());
  }
  LiveDisplay live;
  LineDisplay lines(beside_data);
  uint64_t changes_seen = 0;
  for (bool last = false; !last;) {
    if (!all_over(all)) std::this_thread::sleep_for(kRedrawEvery);
    if (const uint64_t changes = jobs.changes(); changes != changes_seen && jobs.listed()) {
      changes_seen = changes;
      for (AwaitedJob& each : all) each.update(jobs, Clock::now());
    }
    last = all_over(all) || Clock::now() >= deadline;
    if (on_terminal() && !beside_data) {
      live.show(all, last);
    } else {
      lines.show(all);
    }
  }
}

}  // namespace

int wait(Invocation& invocation, const WaitOptions& options) {
  const std::optional<uint32_t> timeout = options.timeout_seconds;
  const Clock::time_point deadline = timeout ? Clock::now() + (*timeout * 1s) : Clock::time_point::max();
  std::vector<AwaitedJob> all = choose_awaited(invocation, options);
  follow(invocation, all, deadline, options.beside_data);
  if (!all_over(all)) throw InputError(fmt::format("timed out after {}; the jobs go on", brief(timeout.value() * 1s)));

  // One that failed on its own account tells more than those that it failed.
  auto failed = std::ranges::find_if(
      all, [](const AwaitedJob& each) { return !each.succeeded() && each.job().failed_by.empty(); });
  if (failed == all.end()) failed = std::ranges::find_if_not(all, &AwaitedJob::succeeded);
  if (failed == all.end()) return 0;
  if (failed->state() != State::Deleted) {
    remark(fmt::format("To see why: kubectl batchjob describe {}{}", failed->job().id.name, invocation.scope_flags()));
  }
  return 1;
}

}  // namespace batchjob::cli
