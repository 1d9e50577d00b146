#include "simulator/workload.h"

#include <set>

namespace batchjob::sim {
namespace {

using End = Workload::End;

void add_entry(Universe& universe, Workload::Job& job, const std::vector<Workload::Job>& earlier) {
  Workload::Entry entry{
      .condition = std::array{"SUCCEEDED", "FAILED", "FINISHED"}.at(universe.chance(75) ? 0 : universe.below(3))};
  Json written = {{"condition", entry.condition}};
  if (earlier.empty() || universe.chance(20)) {
    written["type"] = "SEQUENTIAL";
  } else {
    entry.job = universe.below(earlier.size());
    const Workload::Job& prerequisite = earlier[entry.job];
    entry.n_to_n = prerequisite.size == job.size && universe.chance(70);
    if (entry.n_to_n) written["type"] = "N_TO_N";
    if (!entry.n_to_n && universe.chance(30)) entry.child = universe.below(prerequisite.size);
    written["jobId"] = prerequisite.name + (entry.child < 0 ? "" : ":" + std::to_string(entry.child));
  }
  job.entries.push_back(entry);
  job.spec["dependsOn"].push_back(written);
}

void make_impossible(Universe& universe, Workload::Job& job, const std::vector<Workload::Job>& earlier) {
  const auto other = std::ranges::find_if(earlier, [&](const Workload::Job& each) { return each.size != job.size; });
  const bool misfit = other != earlier.end() && universe.chance(50);
  job.spec["dependsOn"].push_back({{"jobId", misfit ? other->name : job.name}, {"type", "N_TO_N"}});
  job.impossible = true;
}

void add_children(Universe& universe, Workload::Job& job, int percent_failing) {
  std::vector flaws(2, Workload::Flaw::Fails);
  if (universe.chance(30)) {
    job.spec["retryStrategy"]["evaluateOnExit"].push_back({{"onExitCode", 2}, {"action", "EXIT"}});
    flaws.push_back(Workload::Flaw::FailsForGood);
  }
  if (universe.chance(30)) {
    job.spec["timeout"]["attemptDurationSeconds"] = 10;
    flaws.push_back(Workload::Flaw::Hangs);
  }
  job.children.resize(job.size);
  for (Workload::Child& child : job.children) {
    if (universe.chance(percent_failing)) child = {1 + universe.below(3), flaws[universe.below(flaws.size())]};
  }
}

End end_of_whole(const std::set<End>& children) {
  for (const End end : {End::Open, End::Failed, End::Succeeded}) {
    if (children.contains(end)) return end;
  }
  return End::Skipped;
}

/// `packed` is the chance that it has packs, in percent.
void add_what_to_run(Universe& universe, Workload::Job& job, int packed) {
  if (universe.chance(30)) {
    job.spec["jobDefinition"] = universe.chance(50) ? "d" : "d:1";
  } else {
    job.spec["containerProperties"] = {{"image", "x"}, {"vcpus", 1 + universe.below(2)}};
  }
  if (universe.chance(packed)) {
    job.spec["arrayProperties"]["packing"] = any_packing(universe);
  } else if (universe.chance(30)) {
    job.spec["podTemplate"] = Json::parse(R"({"spec": {"containers": [{"name": "main", "restartPolicy": "Never",
          "restartPolicyRules": [{"action": "Restart", "exitCodes": {"operator": "In", "values": [42]}}]}]}})");
  }
}

}  // namespace

Json any_packing(Universe& universe) {
  return {
      {"childrenPerPod", 1 + universe.below(5)}, {"maxSeconds", universe.chance(50) ? 2 : 60}, {"entrypoint", {"x"}}};
}

Workload::Workload(Universe& universe) : max_vcpus(2 + universe.below(6)) {
  const int usual_size = 1 + universe.below(universe.chance(20) ? 9 : 5);
  const int failing = universe.below(4) * 12;
  const int packed = std::array{0, 60, 100}.at(universe.below(3));
  const bool has_run_id = universe.chance(20);
  for (int left = 1 + universe.below(5); left > 0; --left) {
    Job job{.name = "j" + std::to_string(jobs.size()),
            .size = universe.chance(70) ? usual_size : 1,
            .attempts = 1 + universe.below(3)};
    job.spec = {
        {"arrayProperties", {{"size", job.size}}}, {"retryStrategy", {{"attempts", job.attempts}}}, {"rerun", 0}};
    add_what_to_run(universe, job, packed);
    if (universe.chance(60)) job.spec["jobQueue"] = universe.chance(50) ? "fifo" : "fair";
    if (universe.chance(30)) job.spec["arrayProperties"]["parallelism"] = 1 + universe.below(2);
    if (universe.chance(20)) job.spec["ttlSecondsAfterFinished"] = universe.below(5);
    for (int entries = universe.below(3); entries > 0; --entries) add_entry(universe, job, jobs);
    if (universe.chance(30)) job.spec["shareIdentifier"] = std::to_string(universe.below(2));
    if (universe.chance(30)) job.spec["schedulingPriorityOverride"] = universe.below(3);
    if (has_run_id) job.spec["runId"] = "tonight";
    if (universe.chance(4)) make_impossible(universe, job, jobs);
    add_children(universe, job, failing);
    jobs.push_back(std::move(job));
  }
}

End Workload::gate(int job, int index, const Ends& ends, Entries entries) const {
  if (jobs[job].impossible) return End::Failed;
  std::set<End> says;
  for (const Entry& entry : jobs[job].entries) {
    if (entry.job < 0 && index == 0) continue;
    if (entries == (entry.job < 0 ? Entries::OnOtherJobs : Entries::Sequential)) continue;
    std::set<End> children;
    if (entry.job < 0) {
      children.insert(ends(job, index - 1));
    } else if (entry.n_to_n || entry.child >= 0) {
      children.insert(ends(entry.job, entry.n_to_n ? index : entry.child));
    } else {
      for (int child = 0; child < jobs[entry.job].size; ++child) children.insert(ends(entry.job, child));
    }
    const End end = end_of_whole(children);
    if (end == End::Open || entry.condition == "SUCCEEDED") {
      says.insert(end);
    } else if (entry.condition == "FAILED" && end != End::Failed) {
      says.insert(End::Skipped);
    }
  }
  for (const End end : {End::Failed, End::Open, End::Skipped}) {
    if (says.contains(end)) return end;
  }
  return End::Succeeded;
}

std::vector<std::vector<End>> Workload::undisturbed_ends() const {
  std::vector<std::vector<End>> ends(jobs.size());
  for (int job = 0; std::cmp_less(job, jobs.size()); ++job) {
    for (int index = 0; index < jobs[job].size; ++index) {
      const End allowed = gate(job, index, [&](int other, int child) { return ends[other][child]; });
      const auto [bad_attempts, flaw] = jobs[job].children[index];
      const bool runs_out = bad_attempts >= (flaw == Flaw::Fails ? jobs[job].attempts : 1);
      ends[job].push_back(allowed == End::Succeeded && runs_out ? End::Failed : allowed);
    }
  }
  return ends;
}

}  // namespace batchjob::sim
