#include "simulator/referee.h"

#include <fmt/format.h>

#include "model/index_set.h"
#include "simulator/admission.h"
#include "support/pod_facts.h"

namespace batchjob::sim {
namespace {

using namespace test;
using End = Workload::End;

void require(bool holds, const char* what, const Json& object) {
  if (!holds) throw std::runtime_error(fmt::format("{}: {}", what, text(object, "metadata", "name")));
}

}  // namespace

Referee::Referee(const Universe& universe, ApiServer& server, const Workload& workload)
    : universe_(universe), server_(server), workload_(workload) {
  for (const Workload::Job& job : workload.jobs) {
    children_.emplace_back(job.size);
    stored_.emplace_back(job.size, End::Open);
  }
  server.observers.emplace_back([this](const ApiServer::Change& change) {
    if (change.plural == "pods") check_pod(change.before, change.after);
    // A restore creates a job with no status at first.
    if (change.plural == "batchjobs" && change.after.contains("status")) check_status(change.before, change.after);
  });
}

void Referee::forget_unstored_attempts() {
  for (std::vector<Past>& job : children_) {
    for (Past& past : job) past = {.exited_with_zero = past.exited_with_zero, .ever_allowed = past.ever_allowed};
  }
}

End Referee::stored_end(int job, int index) const { return stored_[job][index]; }

End Referee::gate(int job, int index) const {
  return workload_.gate(job, index, [this](int other, int child) { return stored_end(other, child); });
}

bool Referee::is_live(const Json& pod) const {
  const auto grace_ends = timestamp(pod, "metadata", "deletionTimestamp");
  return !has_ended(pod) && (!grace_ends || universe_.now() < *grace_ends + kLostTimeout);
}

void Referee::check_new_pod(const Json& pod) const {
  const Child child(pod);
  const Past& past = children_[child.job][child.index];
  require(results_may_be_withdrawn ? past.ever_allowed : gate(child.job, child.index) == End::Succeeded,
          "a pod came early", pod);
  require(stored_end(child.job, child.index) != End::Succeeded && !past.succeeded, "a pod came after a success", pod);
  int live = 0;
  int64_t queued_vcpus = 0;
  for (const auto& [name, other] : server_.all("pods")) {
    if (!is_live(other)) continue;
    if (const Child its(other); its.job == child.job && its.index == child.index) ++live;
    if (variable_of(other, "AWS_BATCH_JQ_NAME") != "default") {
      queued_vcpus += integer(at(other, "spec", "containers").at(0), "resources", "requests", "cpu").value_or(1);
    }
  }
  require(live <= 1, "a child has two live pods", pod);
  require(queued_vcpus <= workload_.max_vcpus, "maxvCpus was passed", pod);
}

void Referee::check_placement(const Json& pod) const {
  const Json& owner = at(pod, "metadata", "ownerReferences").at(0);
  const Json& job = server_.find("jobs", text(owner, "name"));
  const bool queued =
      at(job, "metadata", "uid") == at(owner, "uid") && at(job, "metadata", "labels").contains("queued");
  require(!queued || at(pod, "spec", "nodeSelector").contains(kFlavor), "a pod came before its Job was admitted", pod);
}

void Referee::check_pod(const Json& before, const Json& after) {
  if (after.is_null()) return;
  if (before.is_null()) {
    check_new_pod(after);
    check_placement(after);
  }
  const Child child(after);
  Past& past = children_[child.job][child.index];
  const std::string& uid = text(after, "metadata", "uid");
  // A pod may get a node and start on its way out, after the rerun that is to replace it.
  const bool on_its_way_out = at(after, "metadata", "annotations").contains("batchjob.dev/stop-cause");
  if (!at(before, "status").contains("startTime") && at(after, "status").contains("startTime") && !on_its_way_out) {
    past.started_since_rerun.insert(uid);
    require(std::cmp_less_equal(past.started_since_rerun.size(), workload_.jobs[child.job].attempts) ||
                lost_a_job.contains(child.job),
            "a child had too many attempts", after);
  }
  // The note of a stop that was ordered before the rerun may land only after the pod has started.
  const Json& job = server_.find("batchjobs", workload_.jobs[child.job].name);
  const auto stopped_in = integer(after, "metadata", "annotations", "batchjob.dev/stop-rerun");
  if (stopped_in && stopped_in < integer(job, "status", "checkpoint", "rerun")) past.started_since_rerun.erase(uid);
  // A stop that follows within the clock margin makes the exit doubtful to an operator that did not see it in time.
  if (at(main_state(after, "terminated"), "exitCode") == 0 && main_state(before, "terminated").is_null() &&
      text(main_state(after, "terminated"), "message") != kSignalled) {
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
    if (rerun || (was == End::Failed && end != was)) past.started_since_rerun.clear();
  }
  for (const Json& failure : at(after, "status", "failures")) {
    const std::string& reason = text(failure, "reason");
    const bool own_fault = at(failure, "exitCode") == 1 || at(failure, "exitCode") == 2;
    require(own_fault || reason != "Essential container in task exited", "a child was blamed for its node", after);
    require(!reason.starts_with("CannotPull"), "a child failed though its image could be pulled", after);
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
  const auto let_go = [this](const Json& pod) {
    if (at(pod, "metadata", "ownerReferences").empty()) return true;  // nothing stops an orphan whose BatchJob has gone
    // One that ends with no label, unseen, keeps its finalizer until Kubernetes strips that with its Job.
    const bool unlabelled = !at(pod, "metadata", "labels").contains("batchjob.dev/tracked");
    return !is_live(pod) && (unlabelled || at(pod, "metadata", "finalizers").empty());
  };
  return all("pods", let_go) && all("jobs", job_has_ended) && all("batchjobs", [](const Json& job) {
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
