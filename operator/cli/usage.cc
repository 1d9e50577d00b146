#include <cmath>

#include "cli/commands.h"
#include "cli/listing.h"
#include "client/children.h"

namespace batchjob::cli {
namespace {

struct Use {
  Cost cost;
  size_t jobs = 0;
  size_t attempts = 0;
  std::string last_job;  ///< The UID of the last that was counted.
};

/// By namespace and name.
using Uses = std::map<std::pair<std::string, std::string>, Use>;

std::string name_for(const std::string& by, const client::JobSummary& job, const AttemptRecord& attempt) {
  if (by == "job") return job.id.name;
  if (by == "share") return job.spec.share;
  return attempt.queue;
}

void add_attempts(Uses& uses, const client::Children& children, const std::string& by, Time since) {
  const client::JobSummary& job = children.job;
  const auto add = [&](const AttemptRecord& attempt) {
    if (attempt.result.exit.at < since) return;
    Use& use = uses[{job.id.ns, name_for(by, job, attempt)}];
    use.cost += cost_of(attempt, since);
    if (!attempt.node_index) ++use.attempts;
    if (std::exchange(use.last_job, job.id.uid) != job.id.uid) ++use.jobs;
  };
  for (Index index = 0; index < job.spec.size; ++index) std::ranges::for_each(children.records_of(index), add);
  std::ranges::for_each(children.records_of_other_nodes(), add);
}

Json in_hours(double seconds) { return plain_number(std::round(seconds / 3600 * 1000) / 1000); }

void print_uses(const Uses& uses, const Invocation& invocation, const std::string& by) {
  const std::map<std::string, const char*> headings = {{"queue", "QUEUE"}, {"share", "SHARE"}, {"job", "JOB"}};
  const std::vector<Column> columns = {{"namespace", invocation.all_namespaces ? "NAMESPACE" : ""},
                                       {by.c_str(), headings.at(by)},
                                       {"jobs", by == "job" ? "" : "JOBS"},
                                       {"attempts", "ATTEMPTS"},
                                       {"vcpuSeconds", ""},
                                       {"gpuSeconds", ""},
                                       {"vcpuHours", "VCPU-HOURS"},
                                       {"gpuHours", "GPU-HOURS"}};
  std::vector<std::pair<Uses::key_type, Use>> largest_first(uses.begin(), uses.end());
  std::ranges::sort(largest_first, {},
                    [](const auto& row) { return std::pair(-row.second.cost.millicpu_seconds, row.first); });
  Listing listing(columns, invocation.output);
  for (const auto& [key, use] : largest_first) {
    const Cost& cost = use.cost;
    listing.add({key.first, key.second.empty() ? "(none)" : key.second, use.jobs, use.attempts,
                 plain_number(cost.vcpu_seconds()), cost.gpu_seconds, in_hours(cost.vcpu_seconds()),
                 in_hours(static_cast<double>(cost.gpu_seconds))});
  }
  listing.finish();
}

}  // namespace

int usage(Invocation& invocation, const UsageOptions& options) {
  const Time since = options.since_seconds ? clock_now() - (*options.since_seconds * 1s) : Time();
  // Pages cannot be asked for while the list is being read. A job is far smaller as text than parsed.
  std::vector<std::string> jobs;
  invocation.for_each_job([&](const Json& object) {
    if (!client::JobSummary(object).ended_before(since)) jobs.push_back(serialize(object));
  });

  Uses uses;
  size_t running = 0;
  std::vector<std::string> gaps;
  std::map<std::string, client::FindPages> pages;  // by namespace
  for (const std::string& stored : jobs) {
    const Json object = parse_json(stored);
    const std::string& ns = text(object, "metadata", "namespace");
    if (!pages.contains(ns)) pages[ns] = client::all_pages_from(invocation.session(), ns);
    const client::Children children(object, pages[ns]);
    add_attempts(uses, children, options.by, since);
    running += children.job.count(Phase::Running);
    if (!children.damage().empty()) {
      gaps.push_back(children.damage());
    } else if (std::string gap = children.gap_in_history(); !gap.empty()) {
      gaps.push_back(std::move(gap));
    }
  }

  print_uses(uses, invocation, options.by);
  if (uses.empty()) remark("No attempts found.");
  if (running > 0) remark(fmt::format("Attempts that are running count when they end: there are {}.", running));
  if (gaps.size() > 1) gaps.front() += fmt::format("; {} more jobs lack records too", gaps.size() - 1);
  if (!gaps.empty()) remark("warning: not all is counted: " + gaps.front());
  return 0;
}

}  // namespace batchjob::cli
