// The plugin and the gateway, timed from outside as their users would.
#include <csignal>
#include <sstream>

#include "bench/probes.h"
#include "bench/works.h"
#include "model/names.h"
#include "model/status.h"
#include "support/gateway_keys.h"
#include "support/worst_status.h"

namespace batchjob::bench {
namespace {

double median_seconds(const std::function<void()>& action) {
  std::vector<double> times;
  for (int i = 0; i < 5; ++i) {
    const double since = seconds_now();
    action();
    times.push_back(seconds_now() - since);
  }
  return quantile(times, 0.5);
}

double time_plugin(Stage& stage, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"kubectl", "batchjob"});
  return median_seconds([&] { test::output_of(stage.cluster.command(arguments)); });
}

void store(Stage& stage, const kube::Request& request) {
  if (const kube::Response response = stage.cluster.send(request); !response.ok()) throw client::ApiError(response);
}

/// A job of 100,000 children that all wait, and one with the largest status there can be.
void add_widest_jobs(Stage& stage) {
  const test::WorstCase worst;
  Json job = test::yaml(
      "{apiVersion: batchjob.dev/v1alpha1, kind: BatchJob, metadata: {name: waiting},"
      " spec: {containerProperties: {image: x}, arrayProperties: {size: 100000}, dependsOn: [{jobId: absent}]}}");
  store(stage, kube::post(kBatchJobs.path(Stage::kNamespace), job));
  stage.await_quiet();
  stage.running_operator->end(SIGTERM);
  job["metadata"]["name"] = "worst";
  job["spec"]["dependsOn"] = std::vector(100, Json{{"jobId", "job-0"}});
  store(stage, kube::post(kBatchJobs.path(Stage::kNamespace), job));
  store(stage, kube::merge_patch(kBatchJobs.path(Stage::kNamespace, "worst") + "/status",
                                 {{"status", test::write_status(worst.spec, worst.progress, {})}}));
}

class Gateway {
 public:
  explicit Gateway(Stage& stage)
      : process_(stage.cluster,
                 {"--listen=127.0.0.1:0", "--kubeconfig=" + stage.cluster.kubeconfig_for(Stage::kNamespace),
                  "--credentials-file=" + stage.cluster.files.write("credentials", test::credentials_file())},
                 BUILD "/bin/batchjob-gateway"),
        url_("http://" + process_.address()) {
    test::eventually([&] { return run_command({{"curl", "-sf", "--noproxy", "*", url_ + "/readyz"}}).exit_code == 0; });
  }

  /// Makes the call `times` times over, on 16 connections at most. Throws unless each succeeds.
  std::string call(const char* operation, const Json& request, int times = 1) {  // NOLINT(modernize-use-nodiscard)
    return test::output_of({.arguments = {"curl", "-sS", "--fail", "--fail-early", "--noproxy", "*", "--parallel",
                                          "--parallel-max", "16", "--aws-sigv4", "aws:amz:eu-west-1:batch", "--user",
                                          fmt::format("{}:{}", test::kKeyId, test::kSecret), "--json", request.dump(),
                                          fmt::format("{}/v1/{}?n=[1-{}]", url_, operation, times)},
                            .timeout = 10min});
  }

  double milliseconds(const char* operation, const Json& request) {
    return 1000 * median_seconds([&] { call(operation, request); });
  }

  [[nodiscard]] pid_t pid() const { return process_.pid(); }

 private:
  test::Operator process_;
  std::string url_;
};

}  // namespace

Figures clients(Stage& stage) {
  constexpr int kSubmissions = 5000;
  Figures figures = {{"list_s", time_plugin(stage, {"list"})}, {"graph_s", time_plugin(stage, {"graph"})}};

  Gateway gateway(stage);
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
  figures["describe_jobs_ms"] = gateway.milliseconds("describejobs", {{"jobs", jobs}});
  figures["describe_children_ms"] = gateway.milliseconds("describejobs", {{"jobs", children}});
  figures["list_jobs_ms"] = gateway.milliseconds("listjobs", succeeded);
  figures["list_children_ms"] =
      std::max(gateway.milliseconds("listjobs", {{"arrayJobId", "worst"}, {"jobStatus", "FAILED"}}),
               gateway.milliseconds("listjobs", {{"arrayJobId", "waiting"}}));
  figures["gateway_mib"] = mebibytes(gateway.pid(), "VmHWM");
  figures["describe_s"] = time_plugin(stage, {"describe", "worst"});
  return figures;
}

}  // namespace batchjob::bench
