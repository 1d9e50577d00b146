#include "support/pod_history.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "support/pod_facts.h"

namespace batchjob::test {
namespace {

/// For each job, when each child first succeeded.
using Successes = std::map<std::string, std::vector<uint64_t>>;

uint64_t when_met(const Json& entry, const PodLife& pod, const Successes& successes,
                  const std::map<std::string, uint64_t>& whole) {
  const std::string& id = text(entry, "jobId");
  if (id.empty()) return pod.index == 0 || pod.follows_in_pack ? 0 : successes.at(pod.job).at(pod.index - 1);
  const size_t colon = id.find(':');
  const auto children = successes.find(id.substr(0, colon));
  if (children == successes.end()) return 0;  // deleted since
  if (colon != std::string::npos) return children->second.at(std::stoi(id.substr(colon + 1)));
  return text(entry, "type") == "N_TO_N" ? children->second.at(pod.index) : whole.at(id);
}

}  // namespace

void PodHistory::record(const Json& pod, std::optional<uint64_t> moment) {
  const Json& metadata = at(pod, "metadata");
  const Json& labels = at(metadata, "labels");
  const uint64_t version = moment.value_or(std::stoull(text(metadata, "resourceVersion")));
  const std::string cpu = text(at(pod, "spec", "containers").at(0), "resources", "requests", "cpu");
  PodLife fresh{.name = text(metadata, "name"),
                .job = text(labels, "batchjob.dev/job-name"),
                .job_uid = text(metadata, "annotations", "batchjob.dev/job-uid"),
                .vcpus = cpu.empty() ? 1 : std::stod(cpu) / (cpu.ends_with('m') ? 1000 : 1),
                .licences = static_cast<double>(quantity_held(pod, "licences")),
                .is_other_node = !main_address_of(pod).empty(),
                .created = version};
  const auto life_of = [&](int index, int attempt) -> PodLife& {
    fresh.index = index;
    fresh.attempt = attempt;
    PodLife& life = pods_.try_emplace({text(metadata, "uid"), index}, fresh).first->second;
    life.node = text(pod, "spec", "nodeName");
    if (has_ended(pod)) life.ended = std::min(life.ended, version);
    return life;
  };
  const Json& exit = main_state(pod, "terminated");
  if (const std::optional<Pack> pack = pack_in(pod)) {
    const std::vector<PackReport::Result> results = results_in(text(exit, "message"));
    for (size_t i = 0; i < pack->children.size(); ++i) {
      PodLife& life = life_of(static_cast<int>(pack->children[i].index), static_cast<int>(pack->children[i].attempt));
      fresh.vcpus = fresh.licences = 0;
      fresh.follows_in_pack = true;
      if (i >= results.size()) continue;
      life.exit_code = results[i].code;
      if (results[i].is_success()) life.succeeded = std::min(life.succeeded, version);
    }
    return;
  }
  PodLife& life = life_of(std::stoi(text(labels, fresh.is_other_node ? "batchjob.dev/node-index"
                                                                     : "batch.kubernetes.io/job-completion-index")),
                          std::stoi(text(labels, "batchjob.dev/attempt")));
  if (at(exit, "exitCode") == 0 && text(exit, "message") != kSignalled && !told_to_stop(pod)) {
    life.succeeded = std::min(life.succeeded, version);
  }
  life.exit_code = integer(exit, "exitCode");
  life.started_at = timestamp(exit, "startedAt");
  life.stopped_at = timestamp(exit, "finishedAt");
}

std::vector<PodLife> PodHistory::of(const std::string& job) const {
  std::vector<PodLife> pods;
  for (const auto& [uid, pod] : pods_) {
    if (job.empty() || pod.job == job) pods.push_back(pod);
  }
  std::ranges::sort(pods, {}, [](const PodLife& pod) { return std::pair(pod.created, pod.index); });
  return pods;
}

std::vector<int> PodHistory::indexes_of(const std::string& job) const {
  std::vector<int> indexes;
  for (const PodLife& pod : of(job)) indexes.push_back(pod.index);
  std::ranges::sort(indexes);
  return indexes;
}

std::vector<std::string> PodHistory::violations(const Json& jobs) const {
  Successes successes;
  std::map<std::string, Json> entries;
  std::set<std::string> uids;
  for (const Json& job : jobs) {
    const std::string& name = text(job, "metadata", "name");
    // These rules go by each child's one success, and `rerunIndexes` gives it another.
    if (text(job, "status", "checkpoint", "children").find("forcedRun") != std::string::npos) continue;
    const auto size = std::max(integer(job, "spec", "arrayProperties", "size"), integer(job, "status", "size"));
    successes[name].assign(size.value_or(1), PodLife::kNever);
    uids.insert(text(job, "metadata", "uid"));
    entries[name] = at(job, "spec", "dependsOn");
  }
  std::vector<PodLife> pods = of();
  std::erase_if(pods, [&](const PodLife& pod) { return !uids.contains(pod.job_uid) || pod.is_other_node; });
  for (const PodLife& pod : pods) {
    uint64_t& first = successes[pod.job].at(pod.index);
    first = std::min(first, pod.succeeded);
  }
  std::map<std::string, uint64_t> whole;
  for (const auto& [job, children] : successes) whole[job] = children.empty() ? 0 : std::ranges::max(children);

  std::vector<std::string> found;
  std::map<std::pair<std::string, int>, uint64_t> previous_end;
  for (const PodLife& pod : pods) {
    if (successes[pod.job][pod.index] < pod.created) found.push_back(pod.name + " came after its child had succeeded");
    if (std::exchange(previous_end[{pod.job, pod.index}], pod.ended) > pod.created) {
      found.push_back(pod.name + " came beside a live pod of its child");
    }
    for (const Json& entry : entries[pod.job]) {
      if (!entry.contains("condition") && when_met(entry, pod, successes, whole) > pod.created) {
        found.push_back(fmt::format("{} came before {} held", pod.name, entry.dump()));
      }
    }
  }
  return found;
}

double PodHistory::peak_of(double PodLife::* amount) const {
  std::multimap<uint64_t, double> changes;
  for (const auto& [uid, pod] : pods_) changes.insert({{pod.created, pod.*amount}, {pod.ended, -(pod.*amount)}});
  double held = 0;
  double peak = 0;
  for (const auto& [version, change] : changes) peak = std::max(peak, held += change);
  return peak;
}

}  // namespace batchjob::test
