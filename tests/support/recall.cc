#include "support/recall.h"

#include <fmt/format.h>

#include <random>

namespace batchjob::test {
namespace {

/// Each child's pods, in the order of their creation.
std::vector<std::vector<PodLife>> pods_by_child(const PodHistory& history, const std::string& job) {
  std::vector<std::vector<PodLife>> children;
  for (PodLife& pod : history.of(job)) {
    children.resize(std::max<size_t>(children.size(), pod.index + 1));
    children[pod.index].push_back(std::move(pod));
  }
  if (children.empty()) throw std::runtime_error(job + " had no pod");
  return children;
}

void expect_same(const Json& shown, const Json& real) {
  if (shown != real) throw std::runtime_error(fmt::format("expected {}, and got {}", real.dump(), shown.dump()));
}

const char* state_of(const PodLife& pod) { return pod.exit_code == 0 ? "SUCCEEDED" : "FAILED"; }

/// What a child's row and an attempt's have in common.
Json row_for(const PodLife& pod) {
  const bool failed = pod.exit_code != 0;
  return {{"index", pod.index},
          {"state", state_of(pod)},
          {"startedAt", format_time(pod.started_at.value())},
          {"stoppedAt", format_time(pod.stopped_at.value())},
          {"seconds", (*pod.stopped_at - *pod.started_at) / 1s},
          {"node", pod.node},
          {"exitCode", pod.exit_code.value()},
          {"reason", failed ? Json("Essential container in task exited") : Json()},
          {"lastLine", failed ? Json(fmt::format("error in row {}", pod.index)) : Json()}};
}

Json aws_attempt_for(const PodLife& pod) {
  return {{"startedAt", pod.started_at.value().time_since_epoch().count()},
          {"stoppedAt", pod.stopped_at.value().time_since_epoch().count()},
          {"statusReason", "Essential container in task exited"},
          {"container", {{"exitCode", pod.exit_code.value()}, {"logStreamName", "inline/default/" + pod.name}}}};
}

void check_aws_child(const Json& shown, const std::vector<PodLife>& pods) {
  Json attempts;
  for (const PodLife& pod : pods) attempts.push_back(aws_attempt_for(pod));
  expect_same(at(shown, "attempts"), attempts);
  expect_same(at(shown, "status"), state_of(pods.back()));
  expect_same(at(shown, "container", "exitCode"), pods.back().exit_code.value());
  expect_same(pick(shown, {"startedAt", "stoppedAt"}), pick(attempts.back(), {"startedAt", "stoppedAt"}));
}

}  // namespace

Fate scattered_fate(const PodLife& pod) {
  std::mt19937 random((pod.index * 16) + pod.attempt);
  const bool fails = random() % 100 < (pod.attempt == 1 ? 10 : 50);
  return {.exit_code = fails ? 1 + static_cast<int>(random() % 40) : 0,
          .in_one_write = true,
          .claims_to_take = static_cast<int>(random() % 3600) * 1s,
          .output = fails ? fmt::format("reading\nerror in row {}\n", pod.index) : ""};
}

Json scattered_spec(int size) {
  Json spec = yaml(R"({containerProperties: {image: stand-in, vcpus: 2, memory: 512}, retryStrategy: {attempts: 2},
      podTemplate: {spec: {nodeName: stand-in}}})");
  spec["arrayProperties"] = {{"size", size}, {"parallelism", 200}};
  return spec;
}

void check_plugin_recalls(Cluster& cluster, const std::string& ns, const std::string& job, const PodHistory& history) {
  const auto list = [&](const char* flag) {
    return parse_json(
        output_of(cluster.command({"kubectl", "batchjob", "children", job, "-n", ns, "-o", "json", flag})));
  };
  const Json children = list("--sort=index");
  const Json attempts = list("--attempts");
  const auto real = pods_by_child(history, job);
  expect_same(children.size(), real.size());
  size_t next_attempt = 0;
  for (size_t index = 0; index < real.size(); ++index) {
    Json child = row_for(real[index].back());
    child["attempts"] = real[index].size();
    expect_same(children.at(index), child);
    for (const PodLife& pod : real[index]) {
      Json attempt = row_for(pod);
      attempt.update(
          {{"run", 0}, {"attempt", pod.attempt}, {"pod", pod.name}, {"vcpus", 2}, {"memoryMiB", 512}, {"gpus", 0}});
      expect_same(attempts.at(next_attempt++), attempt);
    }
  }
  expect_same(attempts.size(), next_attempt);
}

void check_gateway_recalls(GatewayClient& gateway, const std::string& job, const PodHistory& history) {
  constexpr size_t kMostInOneCall = 100;
  const auto real = pods_by_child(history, job);
  for (size_t first = 0; first < real.size(); first += kMostInOneCall) {
    Json ids;
    for (size_t index = first; index < std::min(real.size(), first + kMostInOneCall); ++index) {
      ids.push_back(fmt::format("{}:{}", job, index));
    }
    const Json reply = parse_json(gateway.call("describejobs", {{"jobs", ids}}));
    for (size_t i = 0; i < ids.size(); ++i) check_aws_child(at(reply, "jobs").at(i), real[first + i]);
  }
}

}  // namespace batchjob::test
