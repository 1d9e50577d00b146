#include "simulator/pipeline_referee.h"

#include <fmt/ranges.h>

#include "pack/child_values.h"
#include "support/pod_facts.h"

namespace batchjob::sim {
namespace {

using namespace test;

/// As the child at this position in the pod would see it.
std::string value_for(const Json& pod, size_t position, const char* variable) {
  const ChildValues own = parse_child_values(variable_of(pod, "BATCHJOB_PACK_VALUES"), children_of(pod).size()).value();
  const auto name = std::ranges::find(own.names, variable);
  return name == own.names.end() ? variable_of(pod, variable) : own.rows.at(position).at(name - own.names.begin());
}

bool is_outdated(const Json& job) { return is_set(element_with(at(job, "status", "conditions"), "type", "Outdated")); }

}  // namespace

PipelineReferee::PipelineReferee(const Universe& universe, ApiServer& server, const Workload& workload,
                                 const Referee& referee)
    : universe_(universe), server_(server), workload_(workload), referee_(referee), reopened_(workload.jobs.size()) {
  for (const Workload::Job& job : workload.jobs) children_.emplace_back(job.size);
  server.observers.emplace_back([this](const ApiServer::Change& change) {
    if (change.plural == "batchjobs" && change.after.contains("status")) check_status(change.before, change.after);
    if (change.plural != "pods" || change.after.is_null()) return;
    if (change.before.is_null()) check_new_pod(change.after);
    if (at(main_state(change.after, "terminated"), "exitCode") == 1 &&
        main_state(change.before, "terminated").is_null()) {
      const Child child = children_of(change.after).front();
      children_[child.job][child.index].failed_at[child.attempt] = universe_.now();
    }
  });
}

void PipelineReferee::note_runs(const std::vector<ChildRun>& runs) {
  const auto& [child, start, result] = runs.back();
  if (result.code == 1) children_[child.job][child.index].failed_at[child.attempt] = universe_.now();
}

void PipelineReferee::note_rerun_indexes(int job, int rerun, const IndexSet& children) {
  asked_[{job, rerun}] = {children, server_.history().size()};
}

void PipelineReferee::check_new_pod(const Json& pod) {
  const std::vector<Child> children = children_of(pod);
  require(workload_.jobs[job_of(pod)].kind != Workload::Kind::Empty, "a job with no items has a pod", pod);
  for (size_t position = 0; position < children.size(); ++position) {
    const Child& child = children[position];
    check_variables(pod, child, position);
    check_retry(pod, child);
    Past& past = children_[child.job][child.index];
    past.last_pod_created = server_.history().size();
    if (child.attempt == 1) past.first_attempt_created = past.last_pod_created;
  }
}

void PipelineReferee::check_variables(const Json& pod, const Child& child, size_t position) const {
  const Workload::Job& job = workload_.jobs[child.job];
  const std::string item = job.item_prefix.empty() ? "" : job.item_prefix + std::to_string(child.index);
  require(value_for(pod, position, "ITEM_NAME") == item, "a child has the wrong item", pod);
  std::vector<std::string> failed;
  for (const Workload::Entry& entry : job.entries) {
    if (entry.job < 0) continue;
    std::string id = workload_.jobs[entry.job].name;
    require(!entry.takes_output || variable_of(pod, "BATCHJOB_INPUT_AUTHOR") == id, "a child has the wrong output",
            pod);
    const bool is_n_to_n = entry.n_to_n && job.kind != Workload::Kind::Plain;
    const bool is_named =
        text(at(job.spec, "dependsOn").at(&entry - job.entries.data()), "jobId").find("item") != std::string::npos;
    const bool has_no_such_child = is_named && !at(server_.find("batchjobs", id), "status").contains("size");
    if (is_n_to_n || (entry.child >= 0 && !has_no_such_child)) {
      id += ':' + std::to_string(is_n_to_n ? child.index : entry.child);
    }
    const bool has_failed = referee_.awaited_end(child, entry) == Workload::End::Failed;
    if (has_failed && std::ranges::count(failed, id) == 0) failed.push_back(id);
  }
  require(referee_.results_may_be_withdrawn ||
              value_for(pod, position, "BATCHJOB_FAILED_PREREQUISITES") == fmt::to_string(fmt::join(failed, " ")),
          "a child was not told which prerequisites failed", pod);
}

// Until somebody interferes, each earlier attempt of a child has exited with 1.
void PipelineReferee::check_retry(const Json& pod, const Child& child) const {
  const Workload::Job& job = workload_.jobs[child.job];
  const bool is_undisturbed = !referee_.results_may_be_withdrawn;
  const int doubled = 1 << (child.attempt - 1);
  if (job.doubles_memory) {
    const int mebibytes = std::stoi(text(at(pod, "spec", "containers").at(0), "resources", "limits", "memory"));
    require(is_undisturbed ? mebibytes == kFirstMebibytes * doubled : mebibytes <= kFirstMebibytes * doubled,
            "an attempt has the wrong memory", pod);
  }
  if (!is_undisturbed || child.attempt == 1) return;
  const Time failed = children_[child.job][child.index].failed_at.at(child.attempt - 1);
  require(universe_.now() >= failed + (job.backoff_seconds * doubled / 2 * 1s), "a retry came early", pod);
}

void PipelineReferee::check_status(const Json& before, const Json& after) {
  const int job = std::stoi(text(after, "metadata", "name").substr(1));
  require(referee_.results_may_be_withdrawn || !is_outdated(after), "a job is outdated though nothing was rerun",
          after);
  if (at(before, "status").contains("stoppedAt") && !at(after, "status").contains("stoppedAt")) {
    reopened_[job] = server_.history().size();
  }
  const auto asked = asked_.extract({job, integer(after, "status", "checkpoint", "rerun").value_or(0)});
  for (int index = 0; index < workload_.jobs[job].size; ++index) {
    Past& past = children_[job][index];
    if (asked && asked.mapped().children.contains(index)) past.named_at = asked.mapped().at;
    const bool has_succeeded = referee_.stored_end(job, index) == Workload::End::Succeeded;
    require(
        !has_succeeded || past.last_pod_created >= past.named_at || workload_.jobs[job].kind == Workload::Kind::Empty,
        "a child that rerunIndexes named did not run again", after);
  }
}

void PipelineReferee::check_outdated() const {
  for (int job = 0; std::cmp_less(job, workload_.jobs.size()); ++job) {
    const Json& object = server_.find("batchjobs", workload_.jobs[job].name);
    for (const Workload::Entry& entry : workload_.jobs[job].entries) {
      if (entry.job < 0 || entry.n_to_n || entry.child >= 0) continue;
      for (int index = 0; index < workload_.jobs[job].size; ++index) {
        const size_t began = children_[job][index].first_attempt_created;
        const bool is_stale =
            began > 0 && began < reopened_[entry.job] && referee_.stored_end(job, index) == Workload::End::Succeeded;
        require(!is_stale || is_outdated(object), "a job ran before its prerequisite was rerun, and looks current",
                object);
      }
    }
  }
}

}  // namespace batchjob::sim
