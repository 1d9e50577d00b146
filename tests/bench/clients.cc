// The plugin and the gateway, timed from outside as their users would.
#include <csignal>
#include <sstream>

#include "bench/probes.h"
#include "bench/works.h"
#include "model/names.h"
#include "model/status.h"
#include "support/gateway_client.h"
#include "support/worst_status.h"

namespace batchjob::bench {
namespace {

/// A job of 100,000 children that all wait, and one with the largest status there can be.
void add_widest_jobs(Stage& stage) {
  const test::WorstCase worst;
  Json job = test::yaml(
      "{apiVersion: batchjob.dev/v1alpha1, kind: BatchJob, metadata: {name: waiting},"
      " spec: {containerProperties: {image: x}, arrayProperties: {size: 100000}, dependsOn: [{jobId: absent}]}}");
  stage.store(kube::post(kBatchJobs.path(Stage::kNamespace), job));
  stage.await_quiet();
  stage.running_operator->end(SIGTERM);
  job["metadata"]["name"] = "worst";
  job["spec"]["dependsOn"] = std::vector(100, Json{{"jobId", "job-0"}});
  stage.store(kube::post(kBatchJobs.path(Stage::kNamespace), job));
  stage.store(kube::merge_patch(kBatchJobs.path(Stage::kNamespace, "worst") + "/status",
                                {{"status", test::write_status(worst.spec, worst.progress, {})}}));
}

double milliseconds(test::GatewayClient& gateway, const char* operation, const Json& request) {
  return 1000 * median_seconds([&] { gateway.call(operation, request); });
}

}  // namespace

Figures clients(Stage& stage) {
  constexpr int kSubmissions = 5000;
  Figures figures = {{"list_s", time_plugin(stage, {"list"})}, {"graph_s", time_plugin(stage, {"graph"})}};

  test::GatewayClient gateway(stage.cluster, Stage::kNamespace);
  gateway.call("createjobqueue", {{"jobQueueName", "default"}, {"priority", 1}});
  gateway.call("registerjobdefinition", parse_json(read_file(REPO "/examples/aws/definition.json")));
  const double since = seconds_now();
  gateway.call("submitjob", {{"jobName", "one"}, {"jobQueue", "default"}, {"jobDefinition", "Greet:1"}}, kSubmissions);
  figures["submits_per_second"] = kSubmissions / (seconds_now() - since);
  test::eventually(
      [&] {
        return at(parse_json(gateway.call("listjobs", {{"jobQueue", "default"}, {"jobStatus", "RUNNABLE"}})),
                  "jobSummaryList")
            .empty();
      },
      10min);
  add_widest_jobs(stage);

  const Json succeeded = {{"jobQueue", "default"}, {"jobStatus", "SUCCEEDED"}};
  const Json newest = parse_json(
      gateway.call("listjobs", test::yaml("{jobQueue: default, filters: [{name: JOB_NAME, values: [one]}]}")));
  Json jobs;
  Json children;
  for (const Json& job : at(newest, "jobSummaryList")) {
    jobs.push_back(at(job, "jobId"));
    children.push_back(fmt::format("worst:{}", jobs.size() * 999));
  }
  figures["describe_jobs_ms"] = milliseconds(gateway, "describejobs", {{"jobs", jobs}});
  figures["describe_children_ms"] = milliseconds(gateway, "describejobs", {{"jobs", children}});
  figures["list_jobs_ms"] = milliseconds(gateway, "listjobs", succeeded);
  figures["list_children_ms"] =
      std::max(milliseconds(gateway, "listjobs", {{"arrayJobId", "worst"}, {"jobStatus", "FAILED"}}),
               milliseconds(gateway, "listjobs", {{"arrayJobId", "waiting"}}));
  figures["gateway_mib"] = mebibytes(gateway.pid(), "VmHWM");
  figures["describe_s"] = time_plugin(stage, {"describe", "worst"});
  return figures;
}

Figures log_page(Stage& stage) {
  constexpr size_t kPage = 10'000;
  const std::vector<Array> work = {
      {.name = "talker",
       .command = {"sh", "-c", "seq 30000 | sed 's/$/ is a line of the length that programs often write/'; sleep 2"}}};
  stage.submit(work);
  if (!stage.await(work)) throw std::runtime_error("the job never ended");
  test::GatewayClient gateway(stage.cluster, Stage::kNamespace);
  const Json jobs = at(parse_json(gateway.call("describejobs", {{"jobs", {"talker"}}})), "jobs");
  const std::string stream = text(jobs.at(0), "container", "logStreamName");
  std::this_thread::sleep_for(3s);  // FilterLogEvents holds back the newest lines

  const auto time_page = [&](const std::string& operation, Json request) {
    request["logGroupName"] = "/aws/batch/job";
    std::string reply;
    const double seconds = median_seconds([&] { reply = gateway.call_logs(operation, request); });
    if (at(parse_json(reply), "events").size() != kPage) throw std::runtime_error(operation + " gave no full page");
    return 1000 * seconds;
  };
  return {{"first_ms", time_page("GetLogEvents", {{"logStreamName", stream}, {"startFromHead", true}})},
          {"last_ms", time_page("GetLogEvents", {{"logStreamName", stream}})},
          {"filter_ms", time_page("FilterLogEvents", {{"logStreamNames", {stream}}})}};
}

}  // namespace batchjob::bench
