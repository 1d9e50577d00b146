// DescribeJobs and ListJobs.
#include <boost/algorithm/string/predicate.hpp>

#include "gateway/operations.h"
#include "model/definition.h"

namespace batchjob::gateway {
namespace {

using client::JobSummary;
using Filter = std::function<bool(const JobSummary&)>;

constexpr int64_t kPageSize = 1000;
constexpr int64_t kFilteredPageSize = 100;

Filter filter_for(const std::string& name, const std::string& value) {
  const bool prefix = value.ends_with('*');
  const std::string start = value.substr(0, value.size() - (prefix ? 1 : 0));
  if (name == "JOB_NAME") {
    return [matches = name_filter(value)](const JobSummary& job) { return matches(job.aws_name); };
  }
  if (name == "SHARE_IDENTIFIER") return [=](const JobSummary& job) { return job.share_identifier == value; };
  if (name == "JOB_DEFINITION") {
    return [prefix, wanted = DefinitionReference(start)](const JobSummary& job) {
      const DefinitionReference used(definition_of(job));
      return prefix ? used.name.starts_with(wanted.name)
                    : used.name == wanted.name && (!wanted.revision || used.revision == wanted.revision);
    };
  }
  if (name != "BEFORE_CREATED_AT" && name != "AFTER_CREATED_AT") {
    throw InputError(
        "A filter's name is JOB_NAME, JOB_DEFINITION, BEFORE_CREATED_AT, AFTER_CREATED_AT or SHARE_IDENTIFIER");
  }
  const auto time = parse_number<int64_t>(value);
  if (!time) throw InputError(name + " takes milliseconds since the epoch");
  const Time limit = Time(Duration(*time));
  if (name == "BEFORE_CREATED_AT") return [limit](const JobSummary& job) { return job.submitted < limit; };
  return [limit](const JobSummary& job) { return job.submitted > limit; };
}

/// `part` gives the child or the node with a number. A job has them from 0 on.
Json list_parts(const Call& call, const std::string& reference, Phase phase, ChildRef (*part)(Index)) {
  Page page(call.request, kPageSize);
  const JobPointer job = call.job(name_in(reference));
  if (!job) return std::move(page).reply("jobSummaryList");
  const JobDescription view(call.sources(), job);
  for (Index number = parse_number<Index>(page.after()).value_or(0); view.has(part(number)); ++number) {
    if (!view.is_in(part(number), phase)) continue;
    if (!page.add(fmt::format("{:06}", number), [&] { return view.summary(part(number)); })) break;
  }
  return std::move(page).reply("jobSummaryList");
}

bool is_in(const Call& call, const JobPointer& job, Phase phase) {
  // A plain job that has not ended is as far on as its pod, which its status may be slow to show.
  const bool pod_may_be_ahead = !job->summary.spec.is_array && job->summary.phase < Phase::Succeeded &&
                                phase < Phase::Succeeded && !call.store.pods_of(*job, {}).empty();
  if (pod_may_be_ahead) return JobDescription(call.sources(), job).is_in({}, phase);
  return aws_phase_of(job->summary) == phase;
}

Json list_queue(const Call& call, Phase phase) {
  const Json& filters = at(call.request, "filters");
  if (is_set(filters) && (!filters.is_array() || filters.size() > 1 || !is_set(at(filters[0], "values")))) {
    throw InputError("Give one filter at a time, with a name and values");
  }
  const Json filter = is_set(filters) ? filters[0] : Json();
  std::vector<Filter> alternatives;
  for (const Json& value : at(filter, "values")) {
    alternatives.push_back(filter_for(text(filter, "name"), as_text(value)));
  }
  const bool by_phase =
      alternatives.empty() || (text(filter, "name") == "SHARE_IDENTIFIER" && call.request.contains("jobStatus"));

  Page page(call.request, alternatives.empty() ? kPageSize : kFilteredPageSize);
  std::map<std::string, JobPointer> ordered;
  for (const JobPointer& job : call.jobs_in(name_in(text(call.request, "jobQueue")))) {
    const auto matches = [&](const Filter& alternative) { return alternative(job->summary); };
    if (!alternatives.empty() && std::ranges::none_of(alternatives, matches)) continue;
    if (by_phase && !is_in(call, job, phase)) continue;
    // With a filter, the newest come first.
    const int64_t submitted = job->summary.submitted.time_since_epoch().count();
    const int64_t rank = alternatives.empty() ? submitted : INT64_MAX - submitted;
    ordered.emplace(fmt::format("{:020} {}", rank, job->summary.id.name), job);
  }
  for (const auto& entry : ordered) {
    if (!page.add(entry.first, [&] { return JobDescription(call.sources(), entry.second).summary({}); })) {
      break;
    }
  }
  return std::move(page).reply("jobSummaryList");
}

}  // namespace

Json describe_jobs(const Call& call) {
  if (!call.request.contains("jobs")) throw InputError("jobs is required");
  std::map<std::string, std::optional<JobDescription>> views;
  Json jobs = Json::array();
  for (const std::string& reference : call.names("jobs")) {
    const ChildRef part = call.job_id(reference);
    const std::string& id = part.job;
    if (!views.contains(id)) {
      views[id].reset();
      if (JobPointer job = call.job(id)) views[id].emplace(call.sources(), std::move(job));
    }
    const std::optional<JobDescription>& view = views.at(id);
    // As on AWS, what is unknown is left out.
    if (view && view->has(part)) jobs.push_back(view->detail(part));
  }
  return {{"jobs", std::move(jobs)}};
}

Json list_jobs(const Call& call) {
  const auto given = [&](const char* field) { return !text(call.request, field).empty(); };
  if (std::ranges::count_if(std::array{"jobQueue", "arrayJobId", "multiNodeJobId"}, given) != 1) {
    throw InputError("Job queue name is required, or else arrayJobId or multiNodeJobId, and only one of them.");
  }
  const auto phase =
      call.request.contains("jobStatus") ? client::phase_named(text(call.request, "jobStatus")) : Phase::Running;
  if (!phase) throw InputError(fmt::format("jobStatus is one of {}", fmt::join(kPhaseNames, ", ")));
  if (given("jobQueue")) return list_queue(call, *phase);
  if (given("arrayJobId")) {
    return list_parts(call, text(call.request, "arrayJobId"), *phase, [](Index child) { return ChildRef{"", child}; });
  }
  return list_parts(call, text(call.request, "multiNodeJobId"), *phase,
                    [](Index node) { return ChildRef{"", std::nullopt, node}; });
}

}  // namespace batchjob::gateway
