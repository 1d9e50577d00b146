#include "simulator/referee.h"

#include <fmt/format.h>

#include "model/index_set.h"
#include "simulator/admission.h"
#include "support/pod_facts.h"

namespace batchjob::sim {
namespace {

using namespace test;
using End = Workload::End;

/// As the job's status shows it. One that has no children shows only how it has ended as a whole.
End end_in(const Json& status, int index) {
  const std::string& progress = text(status, "progress");
  if (progress.ends_with("/?") || progress.ends_with("/0")) {
    if (text(status, "phase") == "FAILED") return End::Failed;
    if (text(status, "phase") != "SUCCEEDED") return End::Open;
    return text(status, "statusReason").find("Skipped") == std::string::npos ? End::Succeeded : End::Skipped;
  }
  for (const auto& [list, end] : {std::pair("succeededIndexes", End::Succeeded),
                                  {"failedIndexes", End::Failed},
                                  {"skippedIndexes", End::Skipped}}) {
    if (IndexSet::parse(text(status, list)).value().contains(index)) return end;
  }
  return End::Open;
}

}  // namespace

void require(bool holds, const char* what, const Json& object) {
  if (!holds) throw std::runtime_error(fmt::format("{}: {}", what, text(object, "metadata", "name")));
}

bool is_live(const Json& pod, Time now) {
  const auto grace_ends = timestamp(pod, "metadata", "deletionTimestamp");
  return !has_ended(pod) && (!grace_ends || now < *grace_ends + kLostTimeout);
}

Referee::Referee(const Universe& universe, ApiServer& server, const Workload& workload)
    : universe_(universe), server_(server), workload_(workload) {
  for (const Workload::Job& job : workload.jobs) {
    children_.emplace_back(job.size);
    stored_.emplace_back(job.size, End::Open);
    stored_whole_.push_back(End::Open);
  }
  server.observers.emplace_back([this](const ApiServer::Change& change) {
    if (change.plural == "pods") check_pod(change.before, change.after);
    // A restore creates a job with no status at first.
    if (change.plural == "batchjobs" && change.after.contains("status")) check_status(change.before, change.after);
  });
}

void Referee::forget_unstored_attempts() {
  for (std::vector<Past>& job : children_) {
    for (Past& past : job) {
      past = {.exited_with_zero = past.exited_with_zero,
              .ever_allowed = past.ever_allowed,
              .ever_allowed_by_other_jobs = past.ever_allowed_by_other_jobs};
    }
  }
}

End Referee::stored_end(int job, int index) const {
  return index == Workload::kWhole ? stored_whole_[job] : stored_[job][index];
}

End Referee::awaited_end(const Child& child, const Workload::Entry& entry) const {
  return workload_.awaited_end(child.job, child.index, entry, std::bind_front(&Referee::stored_end, this));
}

End Referee::gate(int job, int index, Workload::Entries entries) const {
  return workload_.gate(job, index, [this](int other, int child) { return stored_end(other, child); }, entries);
}

void Referee::check_new_child(const Json& pod, const Child& child, Workload::Entries awaited) const {
  const Past& past = children_[child.job][child.index];
  bool ever_allowed = awaited == Workload::Entries::All ? past.ever_allowed : past.ever_allowed_by_other_jobs;
  // A lost pack uses an attempt before the child's turn has come, and no other job holds back a retry.
  ever_allowed |= child.attempt > 1 && past.ever_allowed_by_other_jobs &&
                  gate(child.job, child.index, Workload::Entries::Sequential) == End::Succeeded;
  require(results_may_be_withdrawn ? ever_allowed : gate(child.job, child.index, awaited) == End::Succeeded,
          "a pod came early", pod);
  require(stored_end(child.job, child.index) != End::Succeeded && !has_succeeded(child.job, child.index),
          "a pod came after a success", pod);
  const auto live = std::ranges::count_if(server_.all("pods"), [&](const auto& other) {
    return is_live(other.second, universe_.now()) && job_of(other.second) == child.job &&
           std::ranges::count(children_of(other.second), child.index, &Child::index) > 0;
  });
  require(live <= 1, "a child has two live pods", pod);
}

void Referee::check_new_pod(const Json& pod) const {
  const std::vector<Child> children = children_of(pod);
  // In a pack, a child's turn in its sequence is checked when it starts.
  for (const Child& child : children) {
    check_new_child(pod, child, &child == children.data() ? Workload::Entries::All : Workload::Entries::OnOtherJobs);
  }
  int64_t queued_vcpus = 0;
  for (const auto& [name, other] : server_.all("pods")) {
    if (!is_live(other, universe_.now()) || variable_of(other, "AWS_BATCH_JQ_NAME") == "default") continue;
    queued_vcpus += integer(at(other, "spec", "containers").at(0), "resources", "requests", "cpu").value_or(1);
  }
  require(queued_vcpus <= workload_.max_vcpus, "maxvCpus was passed", pod);
}

bool Referee::has_succeeded(int job, int index) const {
  const Past& past = children_[job][index];
  if (got_rerun_indexes.contains(job)) return false;
  return past.succeeded || (past.reported_as_success && !lost_a_job.contains(job));
}

void Referee::count_start(const Json& pod, const Child& child) {
  std::set<std::string>& started = children_[child.job][child.index].started_since_rerun;
  started.insert(text(pod, "metadata", "uid"));
  // A pod that `rerunIndexes` finds may start after the rerun, and is not one of the fresh attempts.
  const int most = workload_.jobs[child.job].attempts + (got_rerun_indexes.contains(child.job) ? 1 : 0);
  require(std::cmp_less_equal(started.size(), most) || lost_a_job.contains(child.job), "a child had too many attempts",
          pod);
}

void Referee::note_exit_with_zero(const Child& child) {
  Past& past = children_[child.job][child.index];
  past.exited_with_zero = true;
  past.succeeded = !results_may_be_withdrawn;
}

void Referee::check_turn_in_sequence(const Json& pod, const ChildRun& earlier, const Child& child) const {
  const Workload::Job& job = workload_.jobs[child.job];
  if (!job.is_sequential()) return;
  End end = End::Succeeded;
  if (!earlier.result.is_success()) end = earlier.child.attempt >= job.attempts ? End::Failed : End::Open;
  const End verdict =
      workload_.gate(child.job, child.index, [&](int, int) { return end; }, Workload::Entries::Sequential);
  require(earlier.child.index + 1 == child.index && verdict == End::Succeeded, "a child started before its turn", pod);
}

void Referee::check_child_in_pack(const Json& pod, const std::vector<ChildRun>& runs) {
  const auto& [child, start, result] = runs.back();
  if (result.is_success()) note_exit_with_zero(child);
  // It uses no attempt if the order is withdrawn before the pack has ended.
  if (result.end == PackReport::End::Terminated) {
    children_[child.job][child.index].started_since_rerun.erase(text(pod, "metadata", "uid"));
  }
  if (result.end != PackReport::End::Running) return;
  if (runs.size() > 1) check_turn_in_sequence(pod, runs[runs.size() - 2], child);
  if (pack_in(pod).value().rerun ==
      integer(server_.find("batchjobs", workload_.jobs[child.job].name), "spec", "rerun")) {
    count_start(pod, child);
  }
}

const Json& Referee::job_that_owns(const Json& pod) const {
  static const Json kNone;
  for (const Json& owner : at(pod, "metadata", "ownerReferences")) {
    const Json& job = server_.find("jobs", text(owner, "name"));
    if (at(job, "metadata", "uid") == at(owner, "uid")) return job;
  }
  return kNone;
}

void Referee::check_pack(const Json& pod) {
  const std::vector<Child> children = children_of(pod);
  const std::string& uid = text(pod, "metadata", "uid");
  // An order that stops a whole pack costs no attempt to the children that it is not meant for.
  if (told_to_stop(pod) && got_an_order.contains(job_of(pod))) {
    for (const Child& child : children) children_[child.job][child.index].started_since_rerun.erase(uid);
  }
  // However the pod has ended, a success in a sound report stands. But while a pod has no label, an operator that does
  // not know of it may obey an order to fail its children. And one whose Job has gone, as in a restore, is never read.
  if (!at(pod, "metadata", "labels").contains("batchjob.dev/tracked")) ever_unlabelled_.insert(uid);
  const std::vector<PackReport::Result> results = results_in(text(main_state(pod, "terminated"), "message"));
  const bool is_watched = !ever_unlabelled_.contains(uid) && !job_that_owns(pod).is_null();
  for (size_t i = 0; i < results.size(); ++i) {
    if (results[i].is_success()) children_[children[i].job][children[i].index].reported_as_success = is_watched;
  }
}

void Referee::check_placement(const Json& pod) const {
  const bool queued = at(job_that_owns(pod), "metadata", "labels").contains("queued");
  require(!queued || at(pod, "spec", "nodeSelector").contains(kFlavor), "a pod came before its Job was admitted", pod);
}

void Referee::check_pod(const Json& before, const Json& after) {
  if (after.is_null()) return;
  if (before.is_null()) {
    check_new_pod(after);
    check_placement(after);
  }
  if (pack_in(after)) {
    check_pack(after);
  } else {
    check_pod_of_one_child(before, after);
  }
}

void Referee::check_pod_of_one_child(const Json& before, const Json& after) {
  const Child child = children_of(after).front();
  // A pod may get a node and start on its way out, after the rerun that is to replace it.
  const bool on_its_way_out = at(after, "metadata", "annotations").contains("batchjob.dev/stop-cause");
  if (!at(before, "status").contains("startTime") && at(after, "status").contains("startTime") && !on_its_way_out) {
    count_start(after, child);
  }
  // The note of a stop that was ordered before the rerun may land only after the pod has started.
  const Json& job = server_.find("batchjobs", workload_.jobs[child.job].name);
  const auto stopped_in = integer(after, "metadata", "annotations", "batchjob.dev/stop-rerun");
  if (stopped_in && stopped_in < integer(job, "status", "checkpoint", "rerun")) {
    children_[child.job][child.index].started_since_rerun.erase(text(after, "metadata", "uid"));
  }
  // A stop that follows within the clock margin makes the exit doubtful to an operator that did not see it in time.
  if (at(main_state(after, "terminated"), "exitCode") == 0 && main_state(before, "terminated").is_null() &&
      text(main_state(after, "terminated"), "message") != kSignalled) {
    note_exit_with_zero(child);
  }
}

void Referee::check_status(const Json& before, const Json& after) {
  const int job = std::stoi(text(after, "metadata", "name").substr(1));
  const Workload::Job& planned = workload_.jobs[job];
  stored_whole_[job] = text(after, "status", "phase") == "FAILED" ? End::Failed : End::Open;
  const bool rerun = at(after, "status", "checkpoint", "rerun") != at(before, "status", "checkpoint", "rerun");
  for (int index = 0; index < workload_.jobs[job].size; ++index) {
    const End end = end_in(at(after, "status"), index);
    Past& past = children_[job][index];
    const End was = std::exchange(stored_[job][index], end);
    const bool may_be_reopened = got_rerun_indexes.contains(job) || (was == End::Skipped && was_mended.contains(job));
    require(end == was || was == End::Open || was == End::Failed || (rerun && may_be_reopened),
            "a final result changed", after);
    const bool needs_no_pod = planned.kind == Workload::Kind::Empty;
    require(end != End::Succeeded || past.exited_with_zero || needs_no_pod,
            "a child that did not succeed is listed as if it had", after);
    require(end != End::Failed || !has_succeeded(job, index), "a success was lost", after);
    // Its failure may have been taken back before it was ever stored.
    if (rerun || (was == End::Failed && end != was)) past.started_since_rerun.clear();
  }
  const bool is_tolerated = std::ranges::count(stored_[job], End::Failed) <= planned.tolerated;
  if (text(after, "status", "phase") == "SUCCEEDED") require(is_tolerated, "too many failures were tolerated", after);
  if (stored_whole_[job] == End::Failed && !got_an_order.contains(job)) {
    require(!is_tolerated, "a failure was not tolerated", after);
  }
  for (const Json& failure : at(after, "status", "failures")) {
    const std::string& reason = text(failure, "reason");
    const bool own_fault = at(failure, "exitCode") == 1 || at(failure, "exitCode") == 2;
    require(own_fault || reason != "Essential container in task exited", "a child was blamed for its node", after);
    require(!reason.starts_with("CannotPull"), "a child failed though its image could be pulled", after);
  }
  for (int other = 0; std::cmp_less(other, children_.size()); ++other) {
    for (int index = 0; index < workload_.jobs[other].size; ++index) {
      Past& past = children_[other][index];
      past.ever_allowed |= gate(other, index) == End::Succeeded;
      past.ever_allowed_by_other_jobs |= gate(other, index, Workload::Entries::OnOtherJobs) == End::Succeeded;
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
    return !is_live(pod, universe_.now()) && (unlabelled || at(pod, "metadata", "finalizers").empty());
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
