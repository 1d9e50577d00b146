// cancel, terminate, rerun, suspend and resume.
#include "cli/commands.h"
#include "cli/terminal.h"
#include "client/children.h"
#include "model/overrides.h"

namespace batchjob::cli {
namespace {

using Change = std::function<Json(const Json& job, const JobReference&)>;

enum class Verb : uint8_t { Cancel, Terminate, Rerun, Suspend, Resume };

std::string past_tense(Verb verb) {
  constexpr std::array kWords = {"cancelled", "terminated", "rerun", "suspended", "resumed"};
  return kWords.at(static_cast<size_t>(verb));
}

/// Why the change may not do what was hoped, or "". `object` has the status from before it.
std::string caveat_for(Verb verb, const Json& object) {
  const client::Children children(object, nullptr);
  const client::JobSummary& job = children.job;
  const std::vector<Failure> failures = children.failures();
  if (verb == Verb::Rerun && failures.size() == 1 && failures.front().cause.kind == Cause::Kind::DependencyFailed) {
    return "its children failed by a dependency, and come back only when that prerequisite is rerun or replaced";
  }
  if ((verb == Verb::Cancel || verb == Verb::Terminate) && job.has_ended) {
    return fmt::format("it had ended already, as {}", job.phase_name());
  }
  const bool on_nodes = job.count(Phase::Starting) + job.count(Phase::Running) > 0;
  if (verb == Verb::Cancel && on_nodes) return "children that have a node go on; terminate stops those too";
  return "";
}

std::string what_was_done(Verb verb, const JobReference& reference) {
  if (!reference.indexes) return past_tense(verb);
  return fmt::format("{} in children {}", past_tense(verb), reference.indexes->to_string());
}

int change_each(Invocation& invocation, const Words& arguments, Verb verb, const Change& change) {
  const bool takes_indexes = verb == Verb::Cancel || verb == Verb::Terminate;
  const std::vector<JobReference> references(arguments.begin(), arguments.end());
  for (const JobReference& reference : references) {
    if (reference.indexes && !takes_indexes) throw InputError("this command takes whole jobs, with no :INDEX");
    change(invocation.job(reference), reference);  // so that a mistake in the last changes none
  }
  for (const JobReference& reference : references) {
    bool changed = false;
    Json job = client::edit(invocation.destination(), kBatchJobs, reference.name, [&](const Json& present) {
      Json patch = change(present, reference);
      changed = !patch.is_null();
      return patch;
    });
    if (job.is_null()) invocation.no_such_job(reference.name);
    job["metadata"].erase("managedFields");
    invocation.report(job, changed ? what_was_done(verb, reference) : "unchanged");
    if (const std::string caveat = caveat_for(verb, job); !caveat.empty()) remark("Warning: " + caveat);
  }
  return 0;
}

/// An override in the pod's own terms would outrank the new amounts.
Json without_outranking_amounts(Json containers, const Amounts& amounts) {
  const bool named = is_set(element_with(containers, "name", kMainContainer));
  for (Json& container : containers) {
    if (named ? text(container, "name") != kMainContainer : &container != &containers.front()) continue;
    for (const auto& [resource, amount] :
         {std::pair("cpu", amounts.vcpus), {"memory", amounts.memory}, {"nvidia.com/gpu", amounts.gpus}}) {
      for (const char* list : {"requests", "limits"}) {
        if (!amount.empty() && at(container, "resources", list).contains(resource)) {
          container["resources"][list].erase(resource);
        }
      }
    }
  }
  return containers;
}

}  // namespace

Json Amounts::over(Json requirements) const {
  for (const auto& [type, amount] : {std::pair("VCPU", vcpus), {"MEMORY", memory}, {"GPU", gpus}}) {
    if (!amount.empty()) put_by("type", requirements, {{"type", type}, {"value", amount}});
  }
  return requirements;
}

int stop(Invocation& invocation, const Words& jobs, const char* field, const std::string& reason) {
  const Verb verb = field == std::string_view("cancel") ? Verb::Cancel : Verb::Terminate;
  return change_each(invocation, jobs, verb, [&](const Json& job, const JobReference& reference) {
    return client::stop_patch(job, field, reason, reference.indexes);
  });
}

int rerun(Invocation& invocation, const Words& jobs, const Amounts& amounts) {
  return change_each(invocation, jobs, Verb::Rerun, [&](const Json& job, const JobReference& reference) -> Json {
    if (const client::JobSummary summary(job); summary.has_ended && summary.phase == Phase::Succeeded) {
      throw InputError(reference.name +
                       " has succeeded, and a child that succeeded never runs again; submit a new job");
    }
    const int64_t highest =
        std::max(integer(job, "spec", "rerun"), integer(job, "status", "checkpoint", "rerun")).value_or(0);
    Json spec = {{"rerun", highest + 1}, {"cancel", nullptr}, {"terminate", nullptr}};
    if (is_set(amounts.over({}))) {
      spec["containerOverrides"]["resourceRequirements"] =
          amounts.over(at(job, "spec", "containerOverrides", "resourceRequirements"));
      if (const Json& containers = at(job, "spec", "eksPropertiesOverride", "podProperties", "containers");
          is_set(containers)) {
        spec["eksPropertiesOverride"]["podProperties"]["containers"] = without_outranking_amounts(containers, amounts);
      }
    }
    return {{"spec", std::move(spec)}};
  });
}

int set_suspended(Invocation& invocation, const Words& jobs, bool suspended) {
  return change_each(invocation, jobs, suspended ? Verb::Suspend : Verb::Resume,
                     [&](const Json& job, const JobReference&) -> Json {
                       if (flag(job, "spec", "suspend") == suspended) return {};
                       return {{"spec", {{"suspend", suspended ? Json(true) : Json()}}}};
                     });
}

}  // namespace batchjob::cli
