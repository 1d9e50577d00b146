#include "simulator/history_referee.h"

#include "model/attempt_codec.h"
#include "model/checkpoint_codec.h"
#include "model/names.h"
#include "model/page.h"
#include "model/read_spec.h"
#include "simulator/kubelets.h"
#include "support/pod_facts.h"

namespace batchjob::sim {
namespace {

using namespace test;

void insist(bool holds, const char* what, const std::string& name) {
  if (!holds) throw std::runtime_error(what + (": " + name));
}

JobId id_of(const Json& job) { return {"ns", text(job, "metadata", "name"), text(job, "metadata", "uid")}; }

/// 0 if the pack has left no sound report.
size_t children_reported(const Json& pod) { return results_in(text(main_state(pod, "terminated"), "message")).size(); }

bool exited_by_itself(const Json& pod) {
  return text(main_state(pod, "terminated"), "message").starts_with("earlier output");
}

}  // namespace

HistoryReferee::HistoryReferee(ApiServer& server, const std::set<int>& lost_a_job)
    : server_(server), lost_a_job_(lost_a_job) {
  server.observers.emplace_back([this](const ApiServer::Change& change) {
    if (change.plural == "pods") observe_pod(change.before, change.after);
  });
}

HistoryReferee::Stored HistoryReferee::stored(const Json& job) const {
  Stored found{read_checkpoint(read_job_spec(at(job, "spec")), at(job, "status")).value(), {}};
  const Checkpoint& checkpoint = found.checkpoint;
  const auto add = [&](const std::vector<AttemptRecord>& attempts) {
    for (const AttemptRecord& attempt : attempts) {
      if (attempt.id.ordinal >= checkpoint.children[attempt.id.index].ordinal) continue;
      std::erase_if(found.attempts, [&](const auto& earlier) { return earlier.second.id == attempt.id; });
      const JobId then{"ns", id_of(job).name, checkpoint.uids.at(attempt.restores)};
      found.attempts[{pod_name(then, attempt.pod()), attempt.id.index}] = attempt;
    }
  };
  for (int64_t number = 0; number < checkpoint.history.pages; ++number) {
    const std::string name = page_name(page_stem(id_of(job), checkpoint), number);
    const Json& page = server_.find("batchjobpages", name);
    insist(!page.is_null() || restore_is_under_way, "a status counts a page that does not exist", name);
    add(decompress_attempts(text(page, "spec", "attempts")).value());
  }
  add(checkpoint.history.newest.records());
  return found;
}

void HistoryReferee::observe_pod(const Json& before, const Json& after) {
  if (!after.is_null()) {
    Seen& seen = pods_[text(after, "metadata", "name")];
    if (before.is_null()) seen = {};
    seen.pod = after;
    if (const auto start = timestamp(main_state(after, "running"), "startedAt")) seen.starts.insert(*start);
  }
  const bool is_released = is_set(at(before, "metadata", "finalizers")) && at(after, "metadata", "finalizers").empty();
  if (is_released) check_release(before);
}

void HistoryReferee::check_release(const Json& pod) const {
  const std::string& name = text(pod, "metadata", "name");
  const Json& job = server_.find("batchjobs", "j" + std::to_string(job_of(pod)));
  const bool is_its_job = !job.is_null() && name.starts_with(name_stem(id_of(job)));
  if (!is_its_job || lost_a_job_.contains(job_of(pod)) || !(exited_by_itself(pod) || pack_in(pod))) return;
  if (server_.find("jobs", text(at(pod, "metadata", "ownerReferences").at(0), "name")).is_null()) return;

  const Stored found = stored(job);
  const auto check = [&](AttemptId id) {
    // A create that was given up may land after its child has been cancelled. That pod is no attempt.
    const ChildRecord child = found.checkpoint.children[id.index];
    if (child.ordinal == id.ordinal && child.outcome != Outcome::Open) return;
    insist(found.attempts.contains({name, id.index}), "a pod was released before its record was stored", name);
  };
  if (const std::optional<Pack> pack = pack_in(pod)) {
    for (size_t i = 0; i < children_reported(pod); ++i) check({pack->children[i].index, pack->children[i].ordinal});
  } else {
    check(parse_pod_name(name).value().id.attempt());
  }
}

void HistoryReferee::check_record_in_pack(const Seen& seen, const AttemptRecord& attempt) {
  const std::string& name = text(seen.pod, "metadata", "name");
  const size_t reported = children_reported(seen.pod);
  const bool was_lost = text(main_state(seen.pod, "terminated"), "reason") == "Unknown";
  const auto run =
      std::ranges::find(seen.runs, attempt.id.index, [](const ChildRun& each) { return Index(each.child.index); });
  if (std::cmp_greater_equal(run - seen.runs.begin(), reported)) {
    insist(attempt.result.kind != AttemptResult::Kind::Succeeded, "a success has no evidence", name);
    insist(reported == 0 || was_lost, "a child that was given back has used an attempt", name);
    return;
  }
  insist(attempt.started == run->start, "a record has the wrong start", name);
  insist((attempt.result.kind == AttemptResult::Kind::Succeeded) == run->result.is_success(),
         "a record has the wrong result", name);
  if (run->result.end != PackReport::End::Exited) return;
  const Exit& exit = attempt.result.exit;
  insist(exit.code == run->result.code, "a record has the wrong exit code", name);
  insist(exit.at == run->start + run->result.took, "a record has the wrong end", name);
  insist(exit.log == (exit.code == 0 ? "" : run->result.line), "a record has the wrong last line", name);
}

void HistoryReferee::check_record(const std::string& pod_name, const AttemptRecord& attempt) const {
  insist(pods_.contains(pod_name), "a record has no pod", pod_name);
  const auto& [pod, starts, runs] = pods_.at(pod_name);
  const Json& exit = main_state(pod, "terminated");
  const Exit& recorded = attempt.result.exit;
  const Json& container = at(pod, "spec", "containers").at(0);
  insist(attempt.node == text(pod, "spec", "nodeName"), "a record has the wrong node", pod_name);
  const auto is_its_attempt = [&](const Child& child) {
    return std::cmp_equal(child.index, attempt.id.index) && std::cmp_equal(child.attempt, attempt.number);
  };
  insist(std::ranges::any_of(children_of(pod), is_its_attempt), "a record has the wrong number", pod_name);
  insist(attempt.resources.millicpus == 1000 * integer(container, "resources", "requests", "cpu").value_or(1),
         "a record has the wrong vCPUs", pod_name);
  if (attempt.pack) {
    check_record_in_pack(pods_.at(pod_name), attempt);
    return;
  }
  insist(attempt.started ? starts.contains(*attempt.started) : starts.empty(), "a record has the wrong start",
         pod_name);
  if (!exited_by_itself(pod)) return;
  insist(recorded.code == integer(exit, "exitCode"), "a record has the wrong exit code", pod_name);
  insist(recorded.at == timestamp(exit, "finishedAt"), "a record has the wrong end", pod_name);
  insist(recorded.log == (recorded.code == 0 ? "" : pod_name), "a record has the wrong last line", pod_name);
}

void HistoryReferee::check_records(const Json& job, const Stored& found) const {
  int64_t vcpu_seconds = 0;
  int64_t before_restore = 0;
  for (const auto& [place, attempt] : found.attempts) {
    check_record(place.first, attempt);
    const Duration time = attempt.started ? *attempt.result.exit.at - *attempt.started : 0s;
    const int64_t cost = attempt.resources.millicpus / 1000 * (time / 1s);
    vcpu_seconds += cost;
    if (attempt.restores + 1 < found.checkpoint.uids.size()) before_restore += cost;
  }
  // A backup may hold a page with an attempt that its status does not have. That record shows if the attempt that takes
  // its place never starts.
  const int64_t usage = integer(job, "status", "usage", "vcpuSeconds").value();
  insist(usage <= vcpu_seconds && usage >= vcpu_seconds - before_restore, "usage is not the sum of the records",
         id_of(job).name);
}

void HistoryReferee::check_all() const {
  for (const auto& [name, job] : server_.all("batchjobs")) {
    const Stored found = stored(job);
    if (!lost_a_job_.contains(std::stoi(name.substr(1)))) check_records(job, found);
    for (int64_t number = 0; number < found.checkpoint.history.pages; ++number) {
      const std::string page = page_name(page_stem(id_of(job), found.checkpoint), number);
      insist(is_set(at(server_.find("batchjobpages", page), "metadata", "ownerReferences")), "a page has no owner",
             page);
    }
  }
}

}  // namespace batchjob::sim
