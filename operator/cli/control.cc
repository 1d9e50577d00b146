// cancel, terminate, suspend, resume and delete.
#include "cli/commands.h"
#include "cli/terminal.h"
#include "client/job_summary.h"

namespace batchjob::cli {
namespace {

using Change = std::function<Json(const Json& job, const JobReference&)>;

enum class Verb : uint8_t { Cancel, Terminate, Suspend, Resume };

std::string past_tense(Verb verb) {
  constexpr std::array kWords = {"cancelled", "terminated", "suspended", "resumed"};
  return kWords.at(static_cast<size_t>(verb));
}

/// Why the change may not do what was hoped, or "". `object` has the status from before it.
std::string caveat_for(Verb verb, const Json& object) {
  const client::JobSummary job(object);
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

void require_whole(const JobReference& reference) {
  if (reference.children) throw InputError("this command takes whole jobs, with no :INDEX");
}

int change_each(Invocation& invocation, const Words& arguments, Verb verb, const Change& change) {
  const bool takes_indexes = verb == Verb::Cancel || verb == Verb::Terminate;
  std::vector<JobReference> references = invocation.choose(arguments);
  for (JobReference& reference : references) {
    if (!takes_indexes) require_whole(reference);
    const Json job = invocation.job(reference);
    change(job, reference);  // so that a mistake in the last changes none
  }
  // Dependents stop first, or a prerequisite's failure could start those that run on it.
  if (takes_indexes && invocation.selects()) std::ranges::reverse(references);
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
    const std::string caveat = caveat_for(verb, job);
    if (!caveat.empty() && (changed || !invocation.selects())) remark("Warning: " + caveat);
  }
  return 0;
}

}  // namespace

int stop(Invocation& invocation, const Words& jobs, const char* field, const std::string& reason) {
  const Verb verb = field == std::string_view("cancel") ? Verb::Cancel : Verb::Terminate;
  return change_each(invocation, jobs, verb, [&](const Json& job, const JobReference& reference) {
    return client::stop_patch(job, field, reason, reference.indexes);
  });
}

int set_suspended(Invocation& invocation, const Words& jobs, bool suspended) {
  return change_each(invocation, jobs, suspended ? Verb::Suspend : Verb::Resume,
                     [&](const Json& job, const JobReference&) -> Json {
                       if (flag(job, "spec", "suspend") == suspended) return {};
                       return {{"spec", {{"suspend", suspended ? Json(true) : Json()}}}};
                     });
}

int delete_jobs(Invocation& invocation, const Words& jobs) {
  std::vector<Json> found;
  for (JobReference& reference : invocation.choose(jobs)) {
    require_whole(reference);
    const Json job = invocation.job(reference);
    found.push_back(invocation.output.empty() ? pick(job, {"kind", "metadata"}) : job);
  }
  // Dependents go first, or they would fail by the loss of their prerequisites.
  if (invocation.selects()) std::ranges::reverse(found);
  for (const Json& job : found) {
    client::remove(invocation.destination(),
                   {invocation.ns(), text(job, "metadata", "name"), text(job, "metadata", "uid")});
    invocation.report(job, "deleted");
  }
  return 0;
}

}  // namespace batchjob::cli
