#include <mutex>
#include <set>
#include <thread>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "kube/watcher.h"

namespace batchjob::cli {
namespace {

using client::JobSummary;
using Jobs = std::map<std::string, JobSummary>;  // by name
using Clock = std::chrono::steady_clock;

constexpr Duration kRedrawEvery = 100ms;
/// Away from a terminal, a job whose phase stays the same gets a line this often at most.
constexpr Duration kLineEvery = 10s;

/// Whether a rerun of a prerequisite, near or far, has yet to reach the job. Its failure may then be taken back.
bool may_revive(const JobSummary& job, const Jobs& jobs) {
  std::set<const JobSummary*> seen;
  for (std::vector frontier = {&job}; !frontier.empty();) {
    const JobSummary& dependent = *frontier.back();
    frontier.pop_back();
    for (size_t i = 0; i < dependent.bindings.size(); ++i) {
      const Binding& binding = dependent.bindings[i];
      const auto found = jobs.find(dependent.spec.dependencies[i].job);
      if (binding.end != Binding::End::Failed || found == jobs.end() || found->second.id.uid != binding.uid) continue;
      if (!found->second.current || found->second.run != binding.run) return true;
      if (seen.insert(&found->second).second) frontier.push_back(&found->second);
    }
  }
  return false;
}

/// One job that is waited for.
struct Awaited {
  JobSummary job;
  size_t unfinished_at_first = job.unfinished();
  Clock::time_point moving_since = Clock::now();
  bool deleted = false;
  bool ended = false;
  std::string line_shown{};
  std::optional<Phase> phase_shown{};
  Clock::time_point shown_at{};

  void update(const Jobs& jobs) {
    const auto found = jobs.find(job.id.name);
    if (found == jobs.end() || found->second.id.uid != job.id.uid) {
      deleted = !job.settled;
      ended = true;
      return;
    }
    job = found->second;
    if (job.unfinished() >= unfinished_at_first && job.count(Phase::Running) == 0) moving_since = Clock::now();
    unfinished_at_first = std::max(unfinished_at_first, job.unfinished());
    ended = job.settled && (job.phase == Phase::Succeeded || !may_revive(job, jobs));
  }

  [[nodiscard]] bool succeeded() const { return ended && !deleted && job.phase == Phase::Succeeded; }

  /// From the pace so far.
  [[nodiscard]] std::string estimate() const {
    const size_t done = unfinished_at_first - job.unfinished();
    const auto elapsed = std::chrono::floor<Duration>(Clock::now() - moving_since);
    if (ended || done == 0 || job.unfinished() == 0 || elapsed < 1s) return "";
    return fmt::format("about {} left",
                       brief(1s + (elapsed * static_cast<int64_t>(job.unfinished()) / static_cast<int64_t>(done))));
  }

  [[nodiscard]] std::string failures() const {
    return job.count(Phase::Failed) > 0 && job.spec.is_array ? fmt::format("{} failed", job.count(Phase::Failed)) : "";
  }
  [[nodiscard]] std::string reason() const { return deleted ? "It was deleted before it ended" : job.reason; }
};

/// Redraws in place. Jobs that have ended give up their lines first.
class LiveDisplay {
 public:
  void show(const std::vector<Awaited>& all, bool last) {
    constexpr size_t kLinesEach = 2;  // a reason may need one of its own
    const TerminalSize size = terminal_size();
    size_t surplus = last ? 0 : all.size() - std::min(all.size(), (std::max<size_t>(size.rows, 4) - 2) / kLinesEach);
    const size_t hidden = surplus;
    std::vector<Row> rows;
    for (const Awaited& each : all) {
      if (each.ended && surplus > 0) {
        --surplus;
        continue;
      }
      rows.push_back({each.job.id.name,
                      phase_cell(each.job.phase),
                      progress_bar(each.job, size.columns < 100 ? 12 : 24),
                      progress_of(each.job),
                      {each.failures(), Colour::Red},
                      each.estimate().empty() ? Cell(each.reason(), Colour::Faint) : each.estimate()});
    }
    rows.erase(rows.end() - static_cast<ptrdiff_t>(surplus), rows.end());
    if (hidden > 0) rows.push_back({{fmt::format("and {} more", hidden), Colour::Faint}});
    std::string frame = tabulate(rows, "", size.columns - 1);
    if (frame == shown_) return;
    const auto lines = std::ranges::count(shown_, '\n');
    print((lines > 0 ? fmt::format("\r\x1B[{}A\x1B[J", lines) : "") + frame);
    shown_ = std::move(frame);
  }

 private:
  std::string shown_;
};

void print_news(std::vector<Awaited>& all, bool as_remarks) {
  for (Awaited& each : all) {
    if (!each.deleted && (!each.job.current || (each.job.settled && !each.ended))) continue;
    const std::string line = fmt::format("{} {} {}{}{}{}{}", each.job.id.name, each.job.phase_name(),
                                         progress_of(each.job), each.failures().empty() ? "" : ", ", each.failures(),
                                         each.reason().empty() ? "" : ": ", each.reason());
    const bool due = each.ended || each.phase_shown != each.job.phase || Clock::now() - each.shown_at >= kLineEvery;
    if (!due || line == each.line_shown) continue;
    as_remarks ? remark(Cell(line).text) : print(Cell(line).text + '\n');
    each.line_shown = line;
    each.phase_shown = each.job.phase;
    each.shown_at = Clock::now();
  }
}

/// The namespace's jobs, kept up to date from the session's thread.
class Follower {
 public:
  explicit Follower(Invocation& invocation) : session_(invocation.session()) {
    const auto note = [this](const auto& change) {
      const std::scoped_lock lock(mutex_);
      change();
      news_ = true;
    };
    kube::Watcher::Handlers handlers = {
        .changed =
            [this, note](const Json& object) {
              note([&] { jobs_.insert_or_assign(text(object, "metadata", "name"), JobSummary(object)); });
            },
        .gone = [this, note](const kube::ObjectRef& object) { note([&] { gone_.insert(object.uid); }); },
        .synced = [this, note] { note([&] { synced_ = true; }); }};
    session_.on_loop([&, ns = invocation.ns()](kube::Client& client) {
      watcher_.emplace(client, kBatchJobs, ns, kube::Selector{}, handlers);
    });
  }
  Follower(const Follower&) = delete;
  Follower& operator=(const Follower&) = delete;
  ~Follower() { session_.stop(); }

  void update(std::vector<Awaited>& all) {
    const std::scoped_lock lock(mutex_);
    if (!synced_ || !std::exchange(news_, false)) return;
    // A job's last status counts, though it was deleted straight after.
    for (Awaited& each : all) each.update(jobs_);
    if (gone_.empty()) return;
    std::erase_if(jobs_, [&](const auto& entry) { return gone_.contains(entry.second.id.uid); });
    gone_.clear();
    news_ = true;
  }

 private:
  client::Session& session_;
  std::mutex mutex_;
  Jobs jobs_;
  std::set<std::string> gone_;
  bool synced_ = false;
  bool news_ = false;
  std::optional<kube::Watcher> watcher_;
};

std::vector<Awaited> choose_awaited(Invocation& invocation, const WaitOptions& options) {
  if (options.jobs.empty() != (options.all || !invocation.selector.empty()))
    throw InputError("name the jobs, or else give --all or -l");
  std::vector<Awaited> all;
  for (const std::string& argument : options.jobs) {
    const JobReference reference(argument);
    if (reference.indexes) throw InputError("wait takes whole jobs, with no :INDEX");
    all.push_back({JobSummary(invocation.job(reference))});
  }
  if (options.jobs.empty()) invocation.for_each_job([&](const Json& object) { all.push_back({JobSummary(object)}); });
  if (all.empty()) throw InputError("no job matches in namespace " + invocation.ns());
  return all;
}

}  // namespace

int wait(Invocation& invocation, const WaitOptions& options) {
  const auto start = Clock::now();
  std::vector<Awaited> all = choose_awaited(invocation, options);
  for (Awaited& each : all)
    each.ended = each.job.settled && (each.job.phase == Phase::Succeeded || each.job.bindings.empty());
  const auto done = [&] { return std::ranges::all_of(all, &Awaited::ended); };
  std::optional<Follower> follower;
  if (!done()) follower.emplace(invocation);

  LiveDisplay display;
  for (bool last = false; !last;) {
    if (follower) {
      std::this_thread::sleep_for(kRedrawEvery);
      follower->update(all);
    }
    last = done() || (options.timeout_seconds && Clock::now() - start >= *options.timeout_seconds * 1s);
    on_terminal() && !options.beside_data ? display.show(all, last) : print_news(all, options.beside_data);
  }
  if (!done())
    throw InputError(fmt::format("timed out after {}; the jobs go on", brief(*options.timeout_seconds * 1s)));
  const auto failed = std::ranges::find_if_not(all, &Awaited::succeeded);
  if (failed == all.end()) return 0;
  if (!failed->deleted)
    remark(fmt::format("To see why: kubectl batchjob describe {}{}", failed->job.id.name, invocation.scope_flags()));
  return 1;
}

}  // namespace batchjob::cli
