// What the records of attempts cost, and how quickly they are read.
#include <csignal>
#include <random>

#include "bench/probes.h"
#include "bench/works.h"
#include "model/attempt_codec.h"
#include "model/names.h"
#include "model/read_spec.h"
#include "support/recall.h"
#include "support/worst_status.h"

namespace batchjob::bench {
namespace {

bool is_unlucky(int index) { return std::mt19937(index)() % 10 < 3; }

Json create_job(Stage& stage, const std::string& name, const Json& spec) {
  const Json job = {{"apiVersion", kApiVersion}, {"kind", "BatchJob"}, {"metadata", {{"name", name}}}, {"spec", spec}};
  return stage.store(kube::post(kBatchJobs.path(Stage::kNamespace), job));
}

/// Gives the job the status that it would have once its first `count` children had ended.
void skip_ahead(Stage& stage, const Json& job, int count, Outcome of_unlucky, const std::vector<Binding>& bindings) {
  const JobSpec spec = read_job_spec(at(job, "spec"));
  Checkpoint checkpoint{
      .children = ChildRecords(spec.size), .bindings = bindings, .uids = {text(job, "metadata", "uid")}};
  for (int index = 0; index < count; ++index) {
    const Outcome outcome = is_unlucky(index) ? of_unlucky : Outcome::Succeeded;
    const unsigned pods = outcome == Outcome::DependencyFailed ? 0 : 1;
    checkpoint.children.set(index, test::ended_as(outcome, pods));
    if (outcome == Outcome::Failed) add_failure(checkpoint.failures, index, {.cause = {}, .exit_code = 1});
  }
  stage.store(kube::merge_patch(kBatchJobs.path(Stage::kNamespace, text(job, "metadata", "name")) + "/status",
                                {{"status", test::write_status(spec, checkpoint, {})}}));
}

bool shows(Stage& stage, const std::string& job, const char* condition) {
  const Json object = stage.store(kube::get(kBatchJobs.path(Stage::kNamespace, job)));
  return is_set(element_with(at(object, "status", "conditions"), "type", condition));
}

/// Of the job's pages as etcd holds them, over the attempts in them.
double bytes_for_an_attempt(Stage& stage, const std::string& job) {
  const Json pages = stage.store(
      kube::get(fmt::format("{}?labelSelector={}%3D{}", kPages.path(Stage::kNamespace), label::kJobName, job)));
  size_t bytes = 0;
  size_t attempts = 0;
  for (const Json& page : at(pages, "items")) {
    bytes += page.dump().size();
    attempts += decompress_attempts(text(page, "spec", "attempts")).value().size();
  }
  return static_cast<double>(bytes) / static_cast<double>(attempts);
}

}  // namespace

Figures etcd_load(Stage& stage, int size, int to_run) {
  stage.script([](const test::PodLife& pod) {
    return test::Fate{
        .exit_code = pod.job == "a" && is_unlucky(pod.index) ? 1 : 0, .runs_for = 250ms, .in_one_write = true};
  });
  stage.running_operator->end(SIGTERM);
  Json spec = test::yaml(
      "{containerProperties: {image: busybox, command: ['true']}, podTemplate: {spec: {nodeName: stand-in}}}");
  spec["arrayProperties"] = {{"size", size}, {"parallelism", 10}};
  const Json first = create_job(stage, "a", spec);
  spec["dependsOn"] = test::yaml("[{jobId: a, type: N_TO_N}]");
  const Json second = create_job(stage, "b", spec);
  if (to_run < size) {
    skip_ahead(stage, first, size - to_run, Outcome::Failed, {});
    skip_ahead(stage, second, size - to_run, Outcome::DependencyFailed, {{text(first, "metadata", "uid")}});
  }

  const double bytes_before = stage.cluster.bytes_sent_to_etcd();
  const double since = seconds_now();
  stage.start_operator();
  if (!test::eventually([&] { return shows(stage, "b", "Failed"); }, 2h)) {
    throw std::runtime_error("the work did not end");
  }
  const double seconds = seconds_now() - since;
  stage.await_quiet();
  const double bytes = stage.cluster.bytes_sent_to_etcd() - bytes_before;
  const auto pods = static_cast<double>(stage.history().of().size());
  return {{"kilobytes_per_child", bytes / 1000 / to_run},
          {"kilobytes_a_second", bytes / 1000 / seconds},
          {"writes_per_child", writes_of(*stage.running_operator) / pods},
          {"peak_mib", mebibytes(stage.running_operator->pid(), "VmHWM")},
          {"bytes_per_success", bytes_for_an_attempt(stage, "b")}};
}

Figures cost_of_items(Stage& stage, Sized sized) {
  constexpr int kSize = 10'000;
  stage.script([](const test::PodLife&) { return test::Fate{.in_one_write = true}; });
  Json spec = test::yaml(
      "{containerProperties: {image: busybox, command: ['true']}, podTemplate: {spec: {nodeName: stand-in}}}");
  std::string sheet = "name,genome,reads\n";
  for (int row = 0; row < kSize; ++row) {
    sheet += fmt::format("S{0:05},human,s3://reads/{1}/S{0:05}.fastq\n", row, digest(std::to_string(row), 8));
  }
  if (sized == Sized::BySheet) {
    stage.store(kube::post(kConfigMaps.path(Stage::kNamespace),
                           {{"metadata", {{"name", "sheet"}}}, {"data", {{"sheet.csv", sheet}}}}));
    spec["arrayProperties"]["items"]["configMap"] = {{"name", "sheet"}, {"key", "sheet.csv"}};
  } else {
    spec["arrayProperties"]["size"] = kSize;
  }
  Figures figures;
  for (const std::string name : {"packs", "pods"}) {
    Json this_spec = spec;
    if (name == "packs") this_spec["arrayProperties"]["packing"] = test::yaml("{childrenPerPod: 1000, entrypoint: []}");
    const double bytes_before = stage.cluster.bytes_sent_to_etcd();
    const double since = seconds_now();
    create_job(stage, name, this_spec);
    if (!test::eventually([&] { return shows(stage, name, "Complete"); }, 1h)) {
      throw std::runtime_error("the work did not end");
    }
    figures[name + "_s"] = seconds_now() - since;
    stage.await_quiet();
    figures[name + "_megabytes"] = (stage.cluster.bytes_sent_to_etcd() - bytes_before) / 1e6;
  }
  return figures;
}

Figures recall(Stage& stage) {
  stage.script(test::scattered_fate);
  stage.collects_pods = true;
  create_job(stage, "a", test::scattered_spec(100'000));
  Figures figures;
  const auto note_memory = [&] {
    figures["peak_mib"] = std::max(figures["peak_mib"], mebibytes(stage.running_operator->pid(), "VmHWM"));
  };
  while (!test::eventually([&] { return shows(stage, "a", "Failed"); }, 75s)) {
    note_memory();
    stage.running_operator.reset();
    stage.start_operator({"--leader-elect=false"});
    ++figures["kills"];
  }
  const auto all_are_gone = [&] {
    return at(stage.store(kube::get(kube::kPods.path(Stage::kNamespace) + "?limit=1")), "items").empty();
  };
  if (!test::eventually(all_are_gone, 30min)) throw std::runtime_error("some pods stayed");
  note_memory();

  const test::PodHistory pods = stage.history();
  test::check_plugin_recalls(stage.cluster, Stage::kNamespace, "a", pods);
  test::GatewayClient gateway(stage.cluster, Stage::kNamespace);
  test::check_gateway_recalls(gateway, "a", pods);
  figures["attempts"] = static_cast<double>(pods.of().size());
  figures["bytes_per_attempt"] = bytes_for_an_attempt(stage, "a");
  figures["gateway_mib"] = mebibytes(gateway.pid(), "VmHWM");
  figures["table_s"] = time_plugin(stage, {"children", "a"});
  figures["json_s"] = time_plugin(stage, {"children", "a", "-o", "json"});
  figures["csv_s"] = time_plugin(stage, {"children", "a", "-o", "csv", "--sort=duration"});
  figures["describe_s"] = time_plugin(stage, {"describe", "a"});
  figures["describe_child_s"] = time_plugin(stage, {"describe", "a:54321"});
  figures["usage_s"] = time_plugin(stage, {"usage"});
  return figures;
}

}  // namespace batchjob::bench
