// DescribeJobs and ListJobs.
#include <boost/algorithm/string/predicate.hpp>

#include "gateway/job_view.h"
#include "model/definition.h"

namespace batchjob::gateway {
namespace {

using Filter = std::function<bool(const StoredJob&)>;

constexpr int64_t kPageSize = 1000;
constexpr int64_t kFilteredPageSize = 100;

Filter filter_for(const std::string& name, const std::string& value) {
  const bool prefix = value.ends_with('*');
  const std::string start = value.substr(0, value.size() - (prefix ? 1 : 0));
  if (name == "JOB_NAME")
    return [=](const StoredJob& job) {
      return prefix ? boost::istarts_with(job.name, start) : boost::iequals(job.name, value);
    };
  if (name == "SHARE_IDENTIFIER") return [=](const StoredJob& job) { return job.share == value; };
  if (name == "JOB_DEFINITION") {
    return [prefix, wanted = DefinitionReference(start)](const StoredJob& job) {
      const DefinitionReference used(job.definition);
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
  return [before = name[0] == 'B', time](const StoredJob& job) {
    return before ? job.created_ms < *time : job.created_ms > *time;
  };
}

Json list_children(const Call& call, Phase phase) {
  Page page(call.request, kPageSize);
  const JobPointer job = call.job(name_in(text(call.request, "arrayJobId")));
  if (!job) return std::move(page).reply("jobSummaryList");
  const JobView view(call, job);
  for (Index index = parse_number<Index>(page.after()).value_or(0); view.spec().is_array && index < view.spec().size;
       ++index) {
    if (!view.is_in(index, phase)) continue;
    if (!page.add(fmt::format("{:06}", index), [&] { return view.summary(index); })) break;
  }
  return std::move(page).reply("jobSummaryList");
}

Json list_queue(const Call& call, Phase phase) {
  const Json& filters = at(call.request, "filters");
  if (is_set(filters) && (!filters.is_array() || filters.size() > 1 || !is_set(at(filters[0], "values"))))
    throw InputError("Give one filter at a time, with a name and values");
  const Json filter = is_set(filters) ? filters[0] : Json();
  std::vector<Filter> alternatives;
  for (const Json& value : at(filter, "values"))
    alternatives.push_back(filter_for(text(filter, "name"), as_text(value)));
  const bool by_phase =
      alternatives.empty() || (text(filter, "name") == "SHARE_IDENTIFIER" && call.request.contains("jobStatus"));

  Page page(call.request, alternatives.empty() ? kPageSize : kFilteredPageSize);
  std::map<std::string, JobPointer> ordered;
  for (JobPointer& job : call.store.jobs_in(name_in(text(call.request, "jobQueue")))) {
    if (!alternatives.empty() &&
        std::ranges::none_of(alternatives, [&](const Filter& matches) { return matches(*job); }))
      continue;
    // A plain job that has not ended is as far on as its pod, which its status may be slow to show.
    const bool may_differ = !job->is_array && job->phase < Phase::Succeeded && phase < Phase::Succeeded &&
                            !call.store.pods_of(*job, 0).empty();
    if (by_phase && (may_differ ? !JobView(call, job).is_in(0, phase) : job->phase != phase)) continue;
    // With a filter, the newest come first.
    ordered.emplace(
        fmt::format("{:020} {}", alternatives.empty() ? job->created_ms : INT64_MAX - job->created_ms, job->id), job);
  }
  for (const auto& entry : ordered) {
    if (!page.add(entry.first, [&] { return JobView(call, entry.second).summary(std::nullopt); })) break;
  }
  return std::move(page).reply("jobSummaryList");
}

}  // namespace

Json describe_jobs(const Call& call) {
  if (!call.request.contains("jobs")) throw InputError("jobs is required");
  std::map<std::string, std::optional<JobView>> views;
  Json jobs = Json::array();
  for (const std::string& reference : call.names("jobs")) {
    const auto [id, index] = read_job_id(reference);
    const auto [entry, added] = views.try_emplace(id);
    std::optional<JobView>& view = entry->second;
    if (JobPointer job = added ? call.job(id) : nullptr) view.emplace(call, std::move(job));
    // As on AWS, what is unknown is left out.
    if (view && (!index || (view->spec().is_array && *index < view->spec().size))) jobs.push_back(view->detail(index));
  }
  return {{"jobs", std::move(jobs)}};
}

Json list_jobs(const Call& call) {
  const auto given = [&](const char* field) { return !text(call.request, field).empty(); };
  if (given("multiNodeJobId")) throw InputError("multi-node jobs are not supported");
  if (given("jobQueue") == given("arrayJobId"))
    throw InputError("Job queue name is required, or else arrayJobId, and not both.");
  const auto phase =
      call.request.contains("jobStatus") ? client::phase_named(text(call.request, "jobStatus")) : Phase::Running;
  if (!phase) throw InputError(fmt::format("jobStatus is one of {}", fmt::join(kPhaseNames, ", ")));
  return given("arrayJobId") ? list_children(call, *phase) : list_queue(call, *phase);
}

}  // namespace batchjob::gateway
