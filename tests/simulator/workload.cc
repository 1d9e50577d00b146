#include "simulator/workload.h"

#include <fmt/format.h>
#include <map>
#include <set>

namespace batchjob::sim {
namespace {

using End = Workload::End;
using Kind = Workload::Kind;

void add_entry(Universe& universe, Workload::Job& job, const std::vector<Workload::Job>& earlier) {
  Workload::Entry entry{
      .condition = std::array{"SUCCEEDED", "FAILED", "FINISHED"}.at(universe.chance(75) ? 0 : universe.below(3))};
  Json written = {{"condition", entry.condition}};
  if (earlier.empty() || universe.chance(20)) {
    if (job.is_sized_by_output()) return;
    written["type"] = "SEQUENTIAL";
  } else {
    entry.job = universe.below(earlier.size());
    const Workload::Job& prerequisite = earlier[entry.job];
    // A job that is skipped before it has a size cannot tell its children apart, and the model can.
    const bool has_children = !job.is_sized_by_output() && prerequisite.kind != Kind::Empty;
    entry.n_to_n = has_children && prerequisite.size == job.size && universe.chance(70);
    if (entry.n_to_n) written["type"] = "N_TO_N";
    if (has_children && !entry.n_to_n && universe.chance(30)) entry.child = universe.below(prerequisite.size);
    written["jobId"] = prerequisite.name;
    if (entry.child >= 0) {
      const std::string prefix = universe.chance(70) ? prerequisite.item_prefix : "";
      written["jobId"] = fmt::format("{}:{}{}", prerequisite.name, prefix, entry.child);
    }
  }
  job.entries.push_back(entry);
  job.spec["dependsOn"].push_back(written);
}

void take_items_from(Universe& universe, Workload::Job& job, int number, const Workload::Job& source) {
  const bool is_plain = source.kind == Kind::Plain;
  job.kind = is_plain || source.is_sized_by_output() ? Kind::SizeFromOutput : Kind::ItemsOfJob;
  if (source.kind == Kind::Empty || (is_plain && source.size_output == 0)) job.kind = Kind::Empty;
  job.size = is_plain ? std::max(source.size_output, 1) : source.size;
  job.item_prefix = source.item_prefix;
  const Workload::Entry entry{
      .job = number, .n_to_n = !is_plain && universe.chance(70), .condition = "SUCCEEDED", .takes_output = is_plain};
  Json written = {{"jobId", source.name}};
  if (entry.n_to_n) written["type"] = "N_TO_N";
  if (entry.takes_output) written["outputs"] = {"author"};
  job.entries.push_back(entry);
  job.spec["dependsOn"].push_back(written);
  job.spec["arrayProperties"]["items"]["jobId"] = source.name;
}

void choose_kind(Universe& universe, Workload::Job& job, const std::vector<Workload::Job>& earlier,
                 int percent_with_items) {
  if (job.size == 1 && universe.chance(60)) {
    job.kind = Kind::Plain;
    job.size_output = universe.below(4);
  } else if (!universe.chance(percent_with_items)) {
    job.spec["arrayProperties"]["size"] = job.size;
  } else if (!earlier.empty() && universe.chance(65)) {
    const int source = universe.below(earlier.size());
    take_items_from(universe, job, source, earlier[source]);
  } else {
    job.kind = universe.chance(50) ? Kind::Matrix : Kind::Sheet;
    job.item_prefix = job.name + "-item-";
    Json& items = job.spec["arrayProperties"]["items"];
    if (job.kind == Kind::Sheet) items["configMap"] = {{"name", job.name}, {"key", "sheet.csv"}};
    for (int index = 0; job.kind == Kind::Matrix && index < job.size; ++index) {
      items["matrix"]["name"].push_back(job.item_prefix + std::to_string(index));
    }
  }
}

void add_failure_policies(Universe& universe, Workload::Job& job) {
  if (job.size > 1 && universe.chance(25)) {
    job.tolerated = 1 + universe.below(job.size - 1);
    job.spec["arrayProperties"]["toleratedFailures"] = job.tolerated;
  }
  if (universe.chance(20)) {
    job.backoff_seconds = 1 + universe.below(3);
    job.spec["retryStrategy"]["backoffSeconds"] = job.backoff_seconds;
  }
  job.doubles_memory = job.spec.contains("containerProperties") && universe.chance(30);
  if (!job.doubles_memory) return;
  job.spec["containerProperties"]["memory"] = kFirstMebibytes;
  job.spec["retryStrategy"]["evaluateOnExit"].push_back({{"onExitCode", 1}, {"action", "RETRY"}, {"memoryFactor", 2}});
}

void make_impossible(Universe& universe, Workload::Job& job, const std::vector<Workload::Job>& earlier) {
  const auto other = std::ranges::find_if(
      earlier, [&](const Workload::Job& each) { return each.size != job.size && each.kind == Kind::Array; });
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
    if (job.kind != Kind::Empty && universe.chance(percent_failing)) {
      child = {1 + universe.below(3), flaws[universe.below(flaws.size())]};
    }
  }
}

/// `packed` is the chance that it has packs, in percent.
void add_what_to_run(Universe& universe, Workload::Job& job, int packed) {
  if (universe.chance(30)) {
    job.spec["jobDefinition"] = universe.chance(50) ? "d" : "d:1";
  } else {
    job.spec["containerProperties"] = {{"image", "x"}, {"vcpus", 1 + universe.below(2)}};
  }
  if (job.kind != Kind::Plain && universe.chance(packed)) {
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
  const int with_items = std::array{0, 40, 90}.at(universe.below(3));
  const bool has_run_id = universe.chance(20);
  for (int left = 1 + universe.below(5); left > 0; --left) {
    Job job{.name = "j" + std::to_string(jobs.size()),
            .size = universe.chance(70) ? usual_size : 1,
            .attempts = 1 + universe.below(3)};
    job.spec = {{"retryStrategy", {{"attempts", job.attempts}}}, {"rerun", 0}};
    choose_kind(universe, job, jobs, with_items);
    add_what_to_run(universe, job, packed);
    if (universe.chance(60)) job.spec["jobQueue"] = universe.chance(50) ? "fifo" : "fair";
    if (job.kind != Kind::Plain && universe.chance(30)) {
      job.spec["arrayProperties"]["parallelism"] = 1 + universe.below(2);
    }
    if (universe.chance(20)) job.spec["ttlSecondsAfterFinished"] = universe.below(5);
    for (int entries = universe.below(3); entries > 0; --entries) add_entry(universe, job, jobs);
    if (universe.chance(30)) job.spec["shareIdentifier"] = std::to_string(universe.below(2));
    if (universe.chance(30)) job.spec["schedulingPriorityOverride"] = universe.below(3);
    if (has_run_id) job.spec["runId"] = "tonight";
    if (job.kind == Kind::Array && universe.chance(6)) make_impossible(universe, job, jobs);
    add_children(universe, job, failing);
    add_failure_policies(universe, job);
    jobs.push_back(std::move(job));
  }
}

End Workload::awaited_end(int job, int index, const Entry& entry, const Ends& ends) const {
  if (entry.job < 0) return ends(job, index - 1);
  if (entry.n_to_n || entry.child >= 0) return ends(entry.job, entry.n_to_n ? index : entry.child);
  const Job& prerequisite = jobs[entry.job];
  std::map<End, int> counts;
  for (int child = 0; child < prerequisite.size; ++child) ++counts[ends(entry.job, child)];
  if (counts[End::Open] > 0) return End::Open;
  if (counts[End::Failed] > prerequisite.tolerated || ends(entry.job, kWhole) == End::Failed) return End::Failed;
  return counts[End::Skipped] == prerequisite.size ? End::Skipped : End::Succeeded;
}

End Workload::gate(int job, int index, const Ends& ends, Entries entries) const {
  if (jobs[job].impossible) return End::Failed;
  std::set<End> says;
  for (const Entry& entry : jobs[job].entries) {
    if (entry.job < 0 && index == 0) continue;
    if (entries == (entry.job < 0 ? Entries::OnOtherJobs : Entries::Sequential)) continue;
    const End end = awaited_end(job, index, entry, ends);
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
      const End allowed =
          gate(job, index, [&](int other, int child) { return child == kWhole ? End::Open : ends[other][child]; });
      const auto [bad_attempts, flaw] = jobs[job].children[index];
      const bool runs_out = bad_attempts >= (flaw == Flaw::Fails ? jobs[job].attempts : 1);
      ends[job].push_back(allowed == End::Succeeded && runs_out ? End::Failed : allowed);
    }
  }
  return ends;
}

}  // namespace batchjob::sim
