#include "cli/job_table.h"

#include <fmt/ranges.h>
#include <span>

#include "base/text.h"

namespace batchjob::cli {
namespace {

std::string only_if(bool shown, const std::string& words) { return shown ? words : ""; }

Row headings(Row row) {
  for (Cell& heading : row) heading.colour = Colour::Bold;
  return row;
}

Cell failed_cell(size_t failed) { return {std::to_string(failed), failed > 0 ? Colour::Red : Colour::None}; }

/// Traces each failure back to the job that failed on its own account.
class Culprits {
 public:
  explicit Culprits(const JobSummaries& jobs) {
    for (const client::JobSummary* job : jobs) {
      if (!job->failed_by.empty()) failed_by_[{job->id.ns, job->id.name}] = job->failed_by;
    }
  }

  std::string of(const client::JobSummary& job) {
    // Each job on the way is pointed at the answer, so that a long chain is walked once.
    std::vector<std::string*> way;
    std::string name = job.failed_by;
    while (way.size() < failed_by_.size() && failed_by_.contains({job.id.ns, name})) {
      way.push_back(&failed_by_.at({job.id.ns, name}));
      name = *way.back();
    }
    for (std::string* step : way) *step = name;
    return name;
  }

 private:
  std::map<std::pair<std::string, std::string>, std::string> failed_by_;
};

Cell reason_cell(const client::JobSummary& job, Culprits& culprits) {
  if (!job.failed_by.empty()) return {"Failed by " + culprits.of(job), Colour::Faint};
  if (job.outdated.empty()) return job.reason;
  // The status of a job that has succeeded says so itself.
  return {job.phase == Phase::Succeeded ? job.reason : trim("Outdated. " + job.reason), Colour::Yellow};
}

void add_to_run(RunSummary& run, const client::JobSummary& job) {
  const auto precedence = [](Phase phase) { return std::pair(phase < Phase::Succeeded, phase); };
  if (run.jobs == 0 || precedence(job.phase) > precedence(run.phase)) run.phase = job.phase;
  ++run.jobs;
  if (job.phase == Phase::Succeeded) ++run.succeeded_jobs;
  run.succeeded_children += job.count(Phase::Succeeded);
  run.running_children += job.count(Phase::Running);
  run.failed_children += job.count(Phase::Failed);
  run.created = std::min(run.created, job.created);
  run.stopped = run.phase >= Phase::Succeeded ? std::max(run.stopped, job.stopped) : std::nullopt;
  if (job.phase == Phase::Failed && job.failed_by.empty()) run.failed.push_back(job.id.name);
  if (!job.outdated.empty()) run.outdated.push_back(job.id.name);
}

std::string reason_of_run(const RunSummary& run) {
  constexpr size_t kJobsNamed = 3;
  std::vector<std::string> sentences;
  for (const auto& [label, jobs] : {std::pair("Failed", &run.failed), {"Outdated", &run.outdated}}) {
    if (jobs->empty()) continue;
    const auto named = std::span(*jobs).first(std::min(jobs->size(), kJobsNamed));
    sentences.push_back(
        fmt::format("{}: {}{}", label, fmt::join(named, ", "), only_if(jobs->size() > kJobsNamed, ", …")));
  }
  return fmt::to_string(fmt::join(sentences, ". "));
}

}  // namespace

std::vector<RunSummary> runs_of(const JobSummaries& jobs) {
  std::map<std::pair<std::string, std::string>, RunSummary> by_id;
  for (const client::JobSummary* job : jobs) {
    const std::string& id = job->spec.run_id;
    if (!id.empty()) add_to_run(by_id.try_emplace({job->id.ns, id}, RunSummary{job->id.ns, id}).first->second, *job);
  }
  std::vector<RunSummary> runs;
  runs.reserve(by_id.size());
  for (auto& [key, run] : by_id) runs.push_back(std::move(run));
  std::ranges::sort(runs, {}, [](const RunSummary& run) { return std::tie(run.created, run.ns, run.id); });
  return runs;
}

Json as_data(const RunSummary& run) {
  return {{"namespace", run.ns},
          {"runId", run.id},
          {"phase", name_of(run.phase)},
          {"jobs", run.jobs},
          {"succeededJobs", run.succeeded_jobs},
          {"succeededChildren", run.succeeded_children},
          {"runningChildren", run.running_children},
          {"failedChildren", run.failed_children},
          {"createdAt", format_time(run.created)},
          {"stoppedAt", run.stopped ? Json(format_time(*run.stopped)) : Json()},
          {"failed", run.failed},
          {"outdated", run.outdated}};
}

std::vector<Row> job_table(const JobSummaries& shown, const JobSummaries& all, const TableOptions& options) {
  const auto [with_namespaces, wide, now] = options;
  const bool has_runs =
      std::ranges::any_of(shown, [](const client::JobSummary* job) { return !job->spec.run_id.empty(); });
  std::vector<Row> rows = {
      headings({only_if(with_namespaces, "NAMESPACE"), "NAME", "PHASE", "SUCCEEDED", "RUNNING", "FAILED",
                only_if(has_runs, "RUN-ID"), only_if(wide, "QUEUE"), only_if(wide, "DEFINITION"),
                only_if(wide, "STARTED"), only_if(wide, "DURATION"), only_if(wide, "VCPU-HOURS"), "AGE", "REASON"})};
  Culprits culprits(all);
  for (const client::JobSummary* job : shown) {
    rows.push_back({only_if(with_namespaces, job->id.ns), job->id.name, phase_cell(*job), progress_of(*job),
                    std::to_string(job->count(Phase::Running)), failed_cell(job->count(Phase::Failed)),
                    job->spec.run_id, only_if(wide, job->spec.queue), only_if(wide, job->definition),
                    wide && job->started ? format_time(*job->started) : "",
                    wide && job->started ? exact(job->stopped.value_or(now) - *job->started) : "",
                    only_if(wide, vcpu_hours_of(*job)), brief(now - job->created), reason_cell(*job, culprits)});
  }
  return rows;
}

std::vector<Row> run_table(const std::vector<RunSummary>& runs, const TableOptions& options) {
  std::vector<Row> rows = {headings({only_if(options.with_namespaces, "NAMESPACE"), "RUN-ID", "PHASE", "JOBS",
                                     "SUCCEEDED", "RUNNING", "FAILED", "AGE", "REASON"})};
  for (const RunSummary& run : runs) {
    rows.push_back({only_if(options.with_namespaces, run.ns), run.id, phase_cell(run.phase),
                    fmt::format("{}/{}", run.succeeded_jobs, run.jobs), std::to_string(run.succeeded_children),
                    std::to_string(run.running_children), failed_cell(run.failed_children),
                    brief(options.now - run.created), reason_of_run(run)});
  }
  return rows;
}

}  // namespace batchjob::cli
