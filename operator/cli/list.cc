#include <set>
#include <thread>

#include "cli/commands.h"
#include "cli/job_table.h"
#include "client/jobs.h"

namespace batchjob::cli {
namespace {

constexpr Duration kLookEvery = 200ms;

class JobList {
 public:
  JobList(Invocation& invocation, const ListOptions& options) : invocation_(invocation), options_(options) {}

  void print_objects_or_names() {
    Json objects = Json::array();
    invocation_.for_each_job([&](const Json& object) {
      if (is_shown(client::JobSummary(object))) objects.push_back(object);
    });
    print_objects(objects, invocation_.output);
  }

  void print_runs_as_data() {
    read_all();
    Json runs = Json::array();
    for (const RunSummary& run : shown_runs()) runs.push_back(as_data(run));
    print_data(runs, invocation_.output);
  }

  void print_table() {
    read_all();
    const std::vector<Row> rows = table(clock_now());
    if (rows.size() > 1 || options_.watch) {
      print(tabulate(rows, "", width()));
    } else {
      remark(fmt::format("No {} found{}.", options_.runs ? "runs" : "jobs",
                         invocation_.all_namespaces ? "" : " in namespace " + invocation_.ns()));
    }
  }

  /// Goes on from the table that was printed.
  [[noreturn]] void watch() {
    // Rows are compared as they would stand at one fixed time, since a new age is no news.
    const Time fixed = clock_now();
    std::set<Words> shown = texts_of(table(fixed));
    const std::string fields = invocation_.field_selector();
    client::Jobs watched;
    watched.watch(invocation_.session(), invocation_.ns(), {invocation_.selector, fields});
    for (uint64_t changes_seen = 0;; std::this_thread::sleep_for(kLookEvery)) {
      const uint64_t changes = watched.changes();
      if (!watched.listed() || changes == changes_seen) continue;
      changes_seen = changes;
      take_from(watched);
      const std::vector<Row> compared = table(fixed);
      const std::vector<Row> rows = table(clock_now());
      std::vector<Row> changed;
      for (size_t i = 0; i < std::min(rows.size(), compared.size()); ++i) {
        if (!shown.contains(texts_of(compared[i]))) changed.push_back(rows[i]);
      }
      print(tabulate(changed, "", width(), rows));
      shown = texts_of(compared);
    }
  }

 private:
  static Words texts_of(const Row& row) {
    Words texts;
    std::ranges::transform(row, std::back_inserter(texts), &Cell::text);
    return texts;
  }

  static std::set<Words> texts_of(const std::vector<Row>& rows) {
    std::set<Words> texts;
    for (const Row& row : rows) texts.insert(texts_of(row));
    return texts;
  }

  void read_all() {
    client::Jobs listed;
    invocation_.for_each_job([&](const Json& object) { listed.put(object); });
    take_from(listed);
  }

  void take_from(const client::Jobs& jobs) {
    jobs_ = jobs.those_where([](const client::JobSummary&) { return true; });
  }

  [[nodiscard]] size_t width() const { return invocation_.output == "wide" ? SIZE_MAX : table_width(); }

  [[nodiscard]] bool is_in_scope(const client::JobSummary& job) const {
    return (options_.queue.empty() || job.spec.queue == name_in(options_.queue)) &&
           (options_.share.empty() || job.spec.share == options_.share);
  }

  [[nodiscard]] bool is_shown(Phase phase, std::optional<Time> stopped) const {
    const bool is_old = options_.since_seconds && stopped && *stopped < began_ - (*options_.since_seconds * 1s);
    return !is_old && (options_.phase.empty() || name_of(phase) == options_.phase);
  }

  [[nodiscard]] bool is_shown(const client::JobSummary& job) const {
    return is_in_scope(job) && is_shown(job.phase, job.stopped);
  }

  [[nodiscard]] JobSummaries jobs_where(const std::function<bool(const client::JobSummary&)>& wanted) const {
    JobSummaries found;
    for (const client::JobPointer& job : jobs_) {
      if (wanted(job->summary)) found.push_back(&job->summary);
    }
    return found;
  }

  [[nodiscard]] std::vector<RunSummary> shown_runs() const {
    std::vector<RunSummary> runs = runs_of(jobs_where([this](const auto& job) { return is_in_scope(job); }));
    std::erase_if(runs, [this](const RunSummary& run) { return !is_shown(run.phase, run.stopped); });
    return runs;
  }

  [[nodiscard]] std::vector<Row> table(Time now) const {
    const TableOptions options{invocation_.all_namespaces, invocation_.output == "wide", now};
    if (options_.runs) return run_table(shown_runs(), options);
    return job_table(jobs_where([this](const auto& job) { return is_shown(job); }),
                     jobs_where([](const auto&) { return true; }), options);
  }

  Invocation& invocation_;
  const ListOptions& options_;
  Time began_ = clock_now();
  std::vector<client::JobPointer> jobs_;
};

}  // namespace

int list(Invocation& invocation, const ListOptions& options) {
  JobList jobs(invocation, options);
  if (invocation.output.empty() || invocation.output == "wide") {
    jobs.print_table();
    if (options.watch) jobs.watch();
  } else if (options.watch) {
    throw InputError("-w shows a table; for objects, use kubectl get batchjobs -w");
  } else if (!options.runs) {
    jobs.print_objects_or_names();
  } else if (invocation.output == "name") {
    throw InputError("a run is no object, so it has no -o name; use -o json");
  } else {
    jobs.print_runs_as_data();
  }
  return 0;
}

}  // namespace batchjob::cli
