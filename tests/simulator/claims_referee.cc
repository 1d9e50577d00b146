#include "simulator/claims_referee.h"

#include <regex>

#include "simulator/referee.h"
#include "simulator/runner.h"
#include "support/pod_facts.h"

namespace batchjob::sim {
namespace {

using namespace test;

/// Of a pod, or of the main node that a pod is to work for.
std::string name_of_main_node(const Json& pod) {
  static const std::regex kNode("-n[0-9]+-([0-9]+)$");
  return std::regex_replace(text(pod, "metadata", "name"), kNode, "-0-$1");
}

}  // namespace

ClaimsReferee::ClaimsReferee(const Universe& universe, ApiServer& server, int max_vcpus)
    : universe_(universe), server_(server), max_vcpus_(max_vcpus) {
  server.observers.emplace_back([this](const ApiServer::Change& change) {
    const Json& pod = change.after;
    if (change.plural != "pods" || pod.is_null()) return;
    if (is_set(main_state(pod, "running"))) note_start(pod);
    const bool is_main_node = !variable_of(pod, "AWS_BATCH_JOB_NUM_NODES").empty() && main_address_of(pod).empty();
    // A stop that was decided before the exit was known may land after it. Until the release, that still counts.
    const bool is_held = !is_terminal(change.before) || is_set(at(pod, "metadata", "finalizers"));
    if (is_main_node && is_held) last_seen_[text(pod, "metadata", "uid")] = pod;
    if (!change.before.is_null()) return;
    check_limits(pod);
    if (!main_address_of(pod).empty()) {
      check_other_node(pod);
    } else if (is_main_node) {
      check_main_node(pod);
    }
  });
}

void ClaimsReferee::note_start(const Json& pod) {
  if (!started_.emplace(text(pod, "metadata", "uid"), pod).second) return;
  addresses_[text(pod, "metadata", "name")] = text(pod, "status", "podIP");
  if (main_address_of(pod).empty()) return;
  require(connected_.emplace(main_address_of(pod), variable_of(pod, "AWS_BATCH_JOB_NODE_INDEX")).second,
          "a node ran twice", pod);
}

int64_t ClaimsReferee::credits_used() const {
  int64_t used = 0;
  for (const auto& [uid, pod] : started_) used += quantity_held(pod, "credits");
  return used;
}

size_t ClaimsReferee::nodes_started(int job) const {
  return std::ranges::count_if(
      started_, [&](const auto& pod) { return job_of(pod.second) == job && !main_address_of(pod.second).empty(); });
}

size_t ClaimsReferee::successes(int job) const {
  return std::ranges::count_if(last_seen_, [&](const auto& entry) {
    const Json& pod = entry.second;
    return job_of(pod) == job && at(main_state(pod, "terminated"), "exitCode") == 0 && !told_to_stop(pod);
  });
}

void ClaimsReferee::check_limits(const Json& pod) const {
  int64_t vcpus = 0;
  int64_t seats = 0;
  int64_t credits = credits_used();
  for (const auto& [name, other] : server_.all("pods")) {
    if (!is_live(other, universe_.now())) continue;
    if (variable_of(other, "AWS_BATCH_JQ_NAME") != "default") {
      vcpus += integer(at(other, "spec", "containers").at(0), "resources", "requests", "cpu").value_or(1);
    }
    seats += quantity_held(other, "seats");
    if (!started_.contains(text(other, "metadata", "uid"))) credits += quantity_held(other, "credits");
  }
  const auto total_of = [&](const char* name) {
    return integer(server_.find("batchconsumableresources", name), "spec", "totalQuantity").value_or(0);
  };
  require(vcpus <= max_vcpus_, "maxvCpus was passed", pod);
  require(seats <= total_of("seats"), "a replenishable resource was overdrawn", pod);
  require(credits <= total_of("credits"), "a resource that is used up was overdrawn", pod);
}

void ClaimsReferee::check_main_node(const Json& pod) const {
  for (const auto& [name, other] : server_.all("pods")) {
    require(name == text(pod, "metadata", "name") || job_of(other) != job_of(pod) || !is_live(other, universe_.now()),
            "a main node came beside a live pod of its job", pod);
  }
}

void ClaimsReferee::check_other_node(const Json& pod) const {
  const auto main = addresses_.find(name_of_main_node(pod));
  require(main != addresses_.end(), "a node came before its main node ran", pod);
  require(main->second == main_address_of(pod), "a node has the wrong address", pod);
}

}  // namespace batchjob::sim
