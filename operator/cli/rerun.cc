#include <deque>
#include <thread>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "client/documents.h"
#include "client/pipeline.h"
#include "model/overrides.h"

namespace batchjob::cli {
namespace {

using Role = client::RerunCandidate::Role;

constexpr Duration kWaitForOperator = 20s;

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

void add_amounts(Json& patch, const Json& spec, const Amounts& amounts) {
  if (!is_set(amounts.over({}))) return;
  patch["containerOverrides"]["resourceRequirements"] =
      amounts.over(at(spec, "containerOverrides", "resourceRequirements"));
  if (const Json& containers = at(spec, "eksPropertiesOverride", "podProperties", "containers"); is_set(containers)) {
    patch["eksPropertiesOverride"]["podProperties"]["containers"] = without_outranking_amounts(containers, amounts);
  }
}

bool rerun_is_pending(const Json& job) {
  return integer(job, "spec", "rerun") > integer(job, "status", "checkpoint", "rerun").value_or(INT64_MAX);
}

/// Null if there are none.
Json rerun_indexes(const Json& job, IndexSet indexes) {
  const JobSpec spec = client::JobSummary(job).spec;
  // The operator would see only the later of two edits.
  if (rerun_is_pending(job)) indexes.insert(spec.rerun_indexes);
  if (indexes.empty()) return {};
  return indexes.size() >= spec.size ? "all" : indexes.to_string();
}

Json rerun_patch(const Json& job, const IndexSet& indexes, const Amounts& amounts) {
  const int64_t highest =
      std::max(integer(job, "spec", "rerun"), integer(job, "status", "checkpoint", "rerun")).value_or(0);
  Json spec = {{"rerun", highest + 1},
               {"rerunIndexes", rerun_indexes(job, indexes)},
               {"cancel", nullptr},
               {"terminate", nullptr}};
  add_amounts(spec, at(job, "spec"), amounts);
  return {{"spec", std::move(spec)}};
}

class Rerun {
 public:
  Rerun(Invocation& invocation, const RerunOptions& options) : invocation_(invocation), options_(options) {}

  void run() {
    for (JobReference& reference : invocation_.choose(options_.jobs)) add_chosen(reference);
    if (options_.downstream) add_others();
    const bool follows = options_.downstream || invocation_.selects();
    const std::vector<client::RerunStep> steps =
        client::plan_rerun(candidates_, follows ? client::Outdating::RunAgain : client::Outdating::Left);
    if (steps.empty()) remark("Nothing to rerun, since no child has failed; --force runs all again.");
    // A refusal of the last must not leave the others rerun.
    if (steps.size() > 1) {
      for (const client::RerunStep& step : steps) edit({invocation_.session(), invocation_.ns(), true}, step);
    }
    for (const client::RerunStep& step : steps) take(step);
    const auto deadline = std::chrono::steady_clock::now() + kWaitForOperator;
    for (const auto& [name, rerun] : with_indexes_) remove_indexes(name, rerun, deadline);
  }

 private:
  void add_chosen(JobReference& reference) {
    if (reference.children && !options_.force) {
      throw InputError("a rerun is for all the failed children; to run only some again, give --force");
    }
    const Json object = invocation_.job(reference);
    const auto [position, is_new] = positions_.emplace(reference.name, candidates_.size());
    if (is_new) {
      candidates_.push_back(
          {&jobs_.emplace_back(object, nullptr), invocation_.selects() ? Role::Selected : Role::Named});
    }
    client::RerunCandidate& candidate = candidates_[position->second];
    const client::JobSummary& job = candidate.children->job;
    if (reference.indexes) {
      candidate.forced.insert(*reference.indexes);
    } else if (options_.force) {
      candidate.forced.insert(0, job.spec.size - 1);
    } else if (candidate.role == Role::Named && job.has_ended && job.phase == Phase::Succeeded &&
               job.count(Phase::Failed) == 0) {
      throw InputError(reference.name + " has succeeded, so no child is left to rerun; --force runs them again");
    }
  }

  void add_others() {
    invocation_.session().list(kBatchJobs, invocation_.ns(), "", [&](const Json& object) {
      const Json& spec = at(object, "spec");
      if (positions_.contains(text(object, "metadata", "name")) || at(spec, "dependsOn").empty()) return;
      if (spec.contains("cancel") || spec.contains("terminate")) return;  // a rerun would lift what somebody ordered
      candidates_.push_back({&jobs_.emplace_back(object, nullptr), Role::Other});
    });
  }

  Json edit(const client::Destination& to, const client::RerunStep& step) {
    const std::string& name = candidates_[step.candidate].children->job.id.name;
    Json job = client::edit(to, kBatchJobs, name, [&](const Json& present) {
      return rerun_patch(present, step.indexes, step.is_asked_for ? options_.amounts : Amounts());
    });
    if (job.is_null()) invocation_.no_such_job(name);
    job["metadata"].erase("managedFields");
    return job;
  }

  void take(const client::RerunStep& step) {
    const client::Children& before = *candidates_[step.candidate].children;
    const Json job = edit(invocation_.destination(), step);
    const std::string& indexes = text(job, "spec", "rerunIndexes");
    const bool names_some = !indexes.empty() && indexes != "all";
    invocation_.report(job, names_some ? "rerun, with " + name_children(indexes) + " anew" : "rerun");
    if (!indexes.empty() && invocation_.dry_run == "none") with_indexes_[before.job.id.name] = at(job, "spec", "rerun");
    const std::vector<Failure> failures = before.failures();
    if (step.is_asked_for && failures.size() == 1 && failures.front().cause.kind == Cause::Kind::DependencyFailed) {
      remark(
          "Warning: its children failed by a dependency, and come back only when that prerequisite is rerun or "
          "replaced");
    }
    if (step.is_asked_for && is_set(options_.amounts.over({}))) advise_on_manifest(job);
  }

  static void advise_on_manifest(const Json& job) {
    const Json changed = pick(at(job, "spec"), {"rerun", "containerOverrides", "eksPropertiesOverride"});
    remark(fmt::format("If {} has a manifest, put this in it, or the next apply may be refused:\n{}",
                       text(job, "metadata", "name"), trim(client::to_yaml({{"spec", changed}}))));
  }

  /// An apply leaves a field that its manifest lacks. So whoever next raised `rerun` there would run them once more.
  void remove_indexes(const std::string& name, const Json& rerun, std::chrono::steady_clock::time_point deadline) {
    const auto removal = [&](const Json& job) {
      if (rerun_is_pending(job) || at(job, "spec", "rerun") != rerun) return Json();
      return Json{{"spec", {{"rerunIndexes", nullptr}}}};
    };
    while (rerun_is_pending(client::edit(invocation_.destination(), kBatchJobs, name, removal))) {
      if (std::chrono::steady_clock::now() >= deadline) {
        remark(fmt::format(
            "Warning: the operator has yet to begin the rerun of {}. Once it has, remove spec.rerunIndexes, "
            "or it applies again when a manifest raises rerun",
            name));
        return;
      }
      std::this_thread::sleep_for(20ms);
    }
  }

  Invocation& invocation_;
  const RerunOptions& options_;
  std::deque<client::Children> jobs_;
  std::vector<client::RerunCandidate> candidates_;
  std::map<std::string, size_t> positions_;   // among those, of the jobs that were chosen
  std::map<std::string, Json> with_indexes_;  // the `rerun` of each job that was given `rerunIndexes`
};

}  // namespace

Json Amounts::over(Json requirements) const {
  for (const auto& [type, amount] : {std::pair("VCPU", vcpus), {"MEMORY", memory}, {"GPU", gpus}}) {
    if (!amount.empty()) put_by("type", requirements, {{"type", type}, {"value", amount}});
  }
  return requirements;
}

int rerun(Invocation& invocation, const RerunOptions& options) {
  Rerun(invocation, options).run();
  return 0;
}

}  // namespace batchjob::cli
