// SubmitJob, and the calls that cancel and terminate jobs.
#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "gateway/operations.h"
#include "model/definition.h"
#include "model/nodes.h"
#include "model/pod_draft.h"
#include "model/pod_template.h"
#include "model/read_spec.h"

namespace batchjob::gateway {
namespace {

using client::kDefinitionKind;
using client::kJobKind;

/// During an upgrade two gateways run, and the other may just have registered a revision that our watch has not shown.
void read_later_revisions(const Call& call, const std::string& name) {
  const client::Destination& to = call.store.to;
  for (int64_t revision = call.highest_revision(name) + 1;; ++revision) {
    Json later = to.session.find(kDefinitions, to.ns, client::revision_name(name, revision));
    if (later.is_null()) return;
    call.store.put(kDefinitionKind, std::move(later));
  }
}

Json active_definition(const Call& call) {
  const DefinitionReference reference(call.required("jobDefinition"));
  if (!reference.revision) read_later_revisions(call, reference.name);
  const auto copy_chosen = [&](const Catalog& catalog) -> std::variant<Json, Unusable> {
    const Catalog::Choice chosen = catalog.choose(call.store.to.ns, reference);
    if (const auto* unusable = std::get_if<Unusable>(&chosen)) return *unusable;
    return std::get<const Catalog::Entry*>(chosen)->object;
  };
  auto found = call.store.with_catalog(kDefinitionKind, copy_chosen);
  if (std::holds_alternative<Unusable>(found)) {
    call.refresh(kDefinitionKind, reference.name);
    found = call.store.with_catalog(kDefinitionKind, copy_chosen);
  }
  if (const auto* unusable = std::get_if<Unusable>(&found)) {
    throw InputError(fmt::format("JobDefinition name {} does not exist or is not in ACTIVE status: {}.", reference.name,
                                 to_text(*unusable)));
  }
  return std::get<Json>(std::move(found));
}

void check_prerequisites(const Call& call, const JobSpec& job) {
  for (const Dependency& entry : job.dependencies) {
    if (entry.job.empty()) continue;
    const JobPointer found = call.job(entry.job);
    if (!found) throw InputError(fmt::format("Dependent job {} does not exist.", head(entry.job, 100)));
    const JobSpec& theirs = found->summary.spec;
    if (theirs.run_id != job.run_id) {
      throw InputError(fmt::format("Job {} has the runId \"{}\", so only jobs of that run can depend on it.", entry.job,
                                   theirs.run_id));
    }
    const bool needs_items = job.items || theirs.items || !entry.child_name.empty();  // which the operator checks
    if (needs_items || fits(entry, job.size, theirs.size)) continue;
    if (entry.type == Dependency::Type::OneChild) {
      throw InputError(fmt::format("Job {} has no child {}.", entry.job, entry.child));
    }
    throw InputError(describe_misfit(entry, job.size, theirs.size) + '.');
  }
}

/// Refuses now what the operator would fail the job for.
void check_pod(const Json& spec, const Json& queue) try {
  command_of(spec);  // first, for its more telling message about parameters
  build_pod_template(spec, at(queue, "spec", "awsResources"));
} catch (const UnmappedResource&) {  // NOLINT(bugprone-empty-catch): the job waits, and shows the line to add
}

void stop(const Call& call, const std::string& reference, const char* field) {
  const ChildRef which = call.job_id(reference);
  if (which.node) throw InputError("One node cannot be stopped alone; give the id of its job.");
  const std::string& reason = call.required("reason");
  std::optional<IndexSet> indexes;
  if (which.index) indexes.emplace().insert(*which.index);
  const auto lock = call.store.lock_name(which.job);
  // As on AWS, a job that is unknown or has ended is no error.
  Json job = client::edit(call.store.to, kBatchJobs, which.job,
                          [&](const Json& present) { return client::stop_patch(present, field, reason, indexes); });
  if (!job.is_null()) call.store.put(kJobKind, std::move(job));
}

}  // namespace

Json submit_job(const Call& call) {
  client::Manifest job = client::from_request(kJobKind, call.request);
  const Json definition = active_definition(call);
  const Json queue = call.existing(client::kQueueKind, call.required("jobQueue"));
  if (text(queue, "spec", "state") == "DISABLED") {
    throw InputError(
        fmt::format("JobQueue {} is not in ENABLED state.", client::arn_of(client::kQueueKind, call.region, queue)));
  }

  // The job holds its definition from the start, so deregistering that cannot strand it.
  Json& spec = job.object["spec"];
  // The ARN that was sent keeps its account and its region.
  const std::string& sent = text(spec, "jobDefinition");
  const std::string definition_id = sent.substr(0, sent.size() - name_in(sent).size()) +
                                    name_in(client::arn_of(kDefinitionKind, call.region, definition));
  job.object["metadata"] = {{"name", to_string(boost::uuids::random_generator()())},
                            {"annotations",
                             {{annotation::kDefinition, definition_id},
                              {annotation::kSubmitted, std::to_string(call.now.time_since_epoch().count())}}}};
  if (is_set(at(definition, "spec", "tags"))) {
    job.object["metadata"]["annotations"][annotation::kTags] = serialize(tags_of(job.object));
  }
  if (const Json& platforms = at(definition, "spec", "platformCapabilities"); is_set(platforms)) {
    job.object["metadata"]["annotations"][annotation::kPlatforms] = serialize(platforms);
  }
  if (flag(definition, "spec", "propagateTags")) spec.emplace("propagateTags", true);
  spec = with_definition(std::move(spec), at(definition, "spec"));
  spec.erase("jobDefinition");
  if (at(spec, "tags").size() > kMaxTags && !flag(spec, "propagateTags")) spec["tags"] = tags_of(job.object);
  if (spec.contains("schedulingPriority")) spec.emplace("schedulingPriorityOverride", at(spec, "schedulingPriority"));
  spec.erase("schedulingPriority");
  if (call.job_ttl > 0s) spec.update({{"ttlSecondsAfterFinished", call.job_ttl / 1s}, {"deleteAfterTTL", true}});

  const JobSpec read = read_job_spec(spec);
  const auto takes_outputs = [](const Dependency& entry) { return !entry.outputs.empty(); };
  // Only the operator gets to know the parameters that come from items and outputs.
  if (!read.items && std::ranges::none_of(read.dependencies, takes_outputs)) check_pod(spec, queue);
  check_prerequisites(call, read);
  for (const auto& [name, quantity] : total_requirements(spec)) {
    std::ignore = call.existing(client::kConsumableKind, name);
  }
  return client::creation_reply(kJobKind, call.region,
                                call.store.put(kJobKind, client::create_unique(call.store.to, job)));
}

Json stop_job(const Call& call, const char* field) {
  stop(call, call.required("jobId"), field);
  return Json::object();
}

Json stop_jobs(const Call& call, const char* field) {
  constexpr size_t kMostJobs = 50;
  const std::vector<std::string> jobs = call.names("jobs");
  if (jobs.empty() || jobs.size() > kMostJobs) throw InputError(fmt::format("jobs takes 1 to {} ids", kMostJobs));
  std::ignore = call.required("reason");
  Json reply = {{"successful", Json::array()}, {"errors", Json::array()}};
  for (const std::string& job : jobs) {
    try {
      std::ignore = call.time_to_ask();  // or each would wait in turn for an API server that is away
      stop(call, job, field);
      reply["successful"].push_back(job);
    } catch (const std::exception&) {
      const AwsError error = as_aws_error();
      reply["errors"].push_back({{"job", job},
                                 {"code", error.status == 429 ? "ThrottlingException" : error.type},
                                 {"message", error.what()}});
    }
  }
  return reply;
}

}  // namespace batchjob::gateway
