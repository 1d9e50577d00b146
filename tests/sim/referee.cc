#include "sim/referee.h"

#include <fmt/format.h>

#include "model/index_set.h"

namespace batchjob::sim {
namespace {

using End = Workload::End;

void require(bool holds, const char* what, const Json& object) {
  if (!holds) throw std::runtime_error(fmt::format("{}: {}", what, text(object, "metadata", "name")));
}

bool is_live(const Json& pod) {
  const std::string& phase = text(pod, "status", "phase");
  const bool never_placed = at(pod, "metadata").contains("deletionTimestamp") && !at(pod, "spec").contains("nodeName");
  return !pod.is_null() && phase != "Succeeded" && phase != "Failed" && !never_placed;
}

const Json& state_of(const Json& pod, const char* state) {
  return at(element_with(at(pod, "status", "containerStatuses"), "name", "main"), "state", state);
}

}  // namespace

Referee::Referee(ApiServer& server, const Workload& workload) : server_(server), workload_(workload) {
  for (const Workload::Job& job : workload.jobs) {
    children_.emplace_back(job.size);
    stored_.emplace_back(job.size, End::Open);
  }
  server.observers.emplace_back([this](const ApiServer::Change& change) {
    if (change.plural == "pods") check_pod(change.before, change.after);
    if (change.plural == "batchjobs" && !change.after.is_null()) check_status(change.before, change.after);
  });
}

End Referee::stored_end(int job, int index) const { return stored_[job][index]; }

End Referee::gate(int job, int index) const {
  return workload_.gate(job, index, [this](int other, int child) { return stored_end(other, child); });
}

void Referee::check_pod(const Json& before, const Json& after) {
  const Json& pod = after.is_null() ? before : after;
  const Child child(pod);
  Past& past = children_[child.job][child.index];
  if (before.is_null()) {
    require(results_may_be_withdrawn ? past.ever_allowed : gate(child.job, child.index) == End::Succeeded,
            "a pod came early", pod);
    require(stored_end(child.job, child.index) != End::Succeeded && !past.succeeded, "a pod came after a success", pod);
  }
  const int change = (is_live(after) ? 1 : 0) - (is_live(before) ? 1 : 0);
  require((past.live += change) <= 1, "a child has two live pods", pod);
  if (at(pod, "metadata", "annotations").contains("batchjob.dev/job-queue")) {
    queued_vcpus_ += change * integer(at(pod, "spec", "containers").at(0), "resources", "requests", "cpu").value_or(1);
    require(queued_vcpus_ <= workload_.max_vcpus, "maxvCpus was passed", pod);
  }
  if (state_of(before, "running").is_null() && !state_of(after, "running").is_null()) {
    require(++past.started_since_rerun <= workload_.jobs[child.job].attempts, "a child had too many attempts", pod);
  }
  const bool told_to_stop =
      at(pod, "metadata").contains("deletionTimestamp") || at(pod, "spec").contains("activeDeadlineSeconds");
  // A stop that follows within the clock margin makes the exit doubtful to an operator that did not see it in time.
  if (at(state_of(after, "terminated"), "exitCode") == 0 && state_of(before, "terminated").is_null() && !told_to_stop) {
    past.exited_with_zero = true;
    past.succeeded = !results_may_be_withdrawn;
  }
}

void Referee::check_status(const Json& before, const Json& after) {
  const int job = std::stoi(text(after, "metadata", "name").substr(1));
  const auto listed = [&](const char* key) { return IndexSet::parse(text(after, "status", key)).value(); };
  const std::array lists{listed("succeededIndexes"), listed("failedIndexes"), listed("skippedIndexes")};
  const bool rerun = at(after, "status", "checkpoint", "rerun") != at(before, "status", "checkpoint", "rerun");
  for (int index = 0; index < workload_.jobs[job].size; ++index) {
    End end = End::Open;
    for (size_t list = 0; list < lists.size(); ++list) {
      if (lists.at(list).contains(index)) end = static_cast<End>(list + 1);
    }
    Past& past = children_[job][index];
    const End was = std::exchange(stored_[job][index], end);
    require(end == was || was == End::Open || was == End::Failed, "a final result changed", after);
    require(end != End::Succeeded || past.exited_with_zero, "a child that did not succeed is listed as if it had",
            after);
    require(end != End::Failed || !past.succeeded, "a success was lost", after);
    // Its failure may have been taken back before it was ever stored.
    if (rerun || (was == End::Failed && end != was)) past.started_since_rerun = 0;
  }
  for (int other = 0; std::cmp_less(other, children_.size()); ++other) {
    for (int index = 0; index < workload_.jobs[other].size; ++index) {
      children_[other][index].ever_allowed |= gate(other, index) == End::Succeeded;
    }
  }
}

bool Referee::all_done() const {
  const auto all = [&](const char* plural, auto holds) {
    return std::ranges::all_of(server_.all(plural), [&](const auto& entry) { return holds(entry.second); });
  };
  return all("pods", [](const Json& pod) { return !is_live(pod) && at(pod, "metadata", "finalizers").empty(); }) &&
         all("jobs", [](const Json& job) { return at(job, "status").contains("conditions"); }) &&
         all("batchjobs", [](const Json& job) {
           const Json& conditions = at(job, "status", "conditions");
           return at(job, "status", "observedGeneration") == at(job, "metadata", "generation") &&
                  element_with(conditions, "type", "Reconciling").is_null();
         });
}

void Referee::check_ends_agree() const {
  for (int job = 0; std::cmp_less(job, stored_.size()); ++job) {
    for (int index = 0; index < workload_.jobs[job].size; ++index) {
      const End end = stored_end(job, index);
      if (end == End::Open || (end == End::Failed && gate(job, index) != End::Failed)) {
        throw std::runtime_error(fmt::format("j{}:{} was left open or failed with no cause", job, index));
      }
    }
  }
}

}  // namespace batchjob::sim
