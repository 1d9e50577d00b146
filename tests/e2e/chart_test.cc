#include <regex>

#include "support/scenario.h"

namespace batchjob::test {
namespace {

class Chart : public Scenario {
 protected:
  CommandResult helm(const std::string& major, std::vector<std::string> arguments) {
    const std::string folder = trim(output_of({{REPO "/hack/tools", "helm", major}}));
    arguments.insert(arguments.begin(), {folder + "/helm", "--namespace", ns});
    return run_command(cluster().command(std::move(arguments)));
  }

  bool can(const std::string& account, const std::string& verb, const std::string& resource,
           const std::string& where = "") {
    std::vector<std::string> question = {"auth", "can-i", verb, resource.substr(0, resource.find('/')),
                                         fmt::format("--as=system:serviceaccount:{}:{}", ns, account)};
    if (resource.ends_with("/status")) question.emplace_back("--subresource=status");
    if (!where.empty()) question.push_back(where);
    return try_kubectl(question).exit_code == 0;
  }
};

TEST_F(Chart, BothHelmsRefuseAnUnknownValueAndRenderEveryOption) {
  for (const char* major : {"3", ""}) {
    const auto render = [&](const std::string& settings) {
      return helm(major, {"template", "r", kChart, "--kube-version=1.32.0", "--set", settings});
    };
    EXPECT_THAT(render("replicaCount=2").errors, HasSubstr("replicaCount"));
    EXPECT_THAT(render("gateway.enabled=true").errors, HasSubstr("credentialsSecret is required"));
    EXPECT_THAT(render("gateway.enabled=true,gateway.credentialsSecret=a,gateway.tlsSecret=b").errors,
                HasSubstr("gateway.namespace is required"));
    EXPECT_THAT(render("gateway.enabled=true,gateway.namespace=" + ns).errors, HasSubstr("must differ"));
    EXPECT_THAT(render("image.tag=20270103").output,
                AllOf(HasSubstr("operator:20270103\""), Not(HasSubstr("batchjob-gateway")),
                      HasSubstr("resource-policy: keep")));
    EXPECT_THAT(render("serviceMonitor.enabled=true,prometheusRule.enabled=true").output,
                AllOf(HasSubstr("kind: ServiceMonitor"), HasSubstr("alert: BatchJobQueueStalled")));
  }
}

TEST_F(Chart, ANamespacedReleaseByHelm3IsRestrictedAndWorksWithNoClusterWideRights) {
  kubectl({"label", "namespace", ns, "pod-security.kubernetes.io/warn=restricted"});
  kubectl({"create", "namespace", ns + "-jobs"});
  const CommandResult result =
      helm("3", {"install", "tenant", kChart,
                 fmt::format("--set=watchNamespaces={{{0},{0}-jobs}},gateway.namespace={0}-jobs", ns),
                 "--set=crds.enabled=false,replicas=2,podDisruptionBudget.enabled=true,networkPolicy.enabled=true,"
                 "dashboard.enabled=true",
                 "--set=gateway.enabled=true,gateway.credentialsSecret=keys,gateway.tlsSecret=tls"});
  EXPECT_EQ(result.errors, "") << "no failure, and no warning from Pod Security";
  EXPECT_THAT(helm("3", {"get", "manifest", "tenant"}).output,
              AllOf(HasSubstr("kind: NetworkPolicy"), Not(HasSubstr("ClusterRole"))));
  EXPECT_FALSE(can("tenant-batchjob-operator", "list", "pods", "--all-namespaces"));
  EXPECT_TRUE(can("tenant-batchjob-gateway", "create", "batchjobs", "--namespace=" + ns + "-jobs"));
  EXPECT_FALSE(can("tenant-batchjob-gateway", "create", "batchjobs"));
  EXPECT_FALSE(can("tenant-batchjob-gateway", "get", "secrets", "--namespace=" + ns + "-jobs"));
  start_operator({"--kubeconfig=" + cluster().kubeconfig_for(ns, "tenant-batchjob-operator")});
  submit("a", "arrayProperties: {size: 2}");
  await_end("a", "Complete");
}

TEST_F(Chart, KubernetesOwnRolesGainWhatSuitsThem) {
  for (const std::string role : {"view", "edit", "admin"}) {
    kubectl({"create", "rolebinding", role, "--clusterrole=" + role, fmt::format("--serviceaccount={}:{}", ns, role)});
    EXPECT_TRUE(eventually([&] { return can(role, "list", "batchjobqueues"); }));
    EXPECT_EQ(can(role, "create", "batchjobs"), role != "view");
    EXPECT_EQ(can(role, "patch", "batchjobqueues"), role == "admin");
    EXPECT_FALSE(can(role, "patch", "batchjobs/status"));
    EXPECT_TRUE(can(role, "list", "batchjobpages"));
    EXPECT_FALSE(can(role, "create", "batchjobpages"));
  }
}

TEST_F(Chart, MetricsPassPromtoolAndAreAllThatTheAlertsAndTheDashboardUse) {
  apply("BatchJobQueue", "q", "");
  submit("a-job-name", "jobQueue: q, arrayProperties: {size: 3}, dependsOn: [{type: SEQUENTIAL}]");
  await_end("a-job-name", "Complete");
  const std::string metrics =
      output_of({{"curl", "-s", "--noproxy", "*", "http://" + running_operator->address() + "/metrics"}});
  output_of({{"sh", "-c", "promtool check metrics <\"$0\"", cluster().files.write("metrics", metrics)}});
  EXPECT_THAT(
      metrics,
      AllOf(HasSubstr(fmt::format(R"(batchjob_children{{namespace="{}",queue="q",state="SUCCEEDED"}} 3)", ns)),
            HasSubstr("batchjob_handoff_seconds_count 2\n"), HasSubstr("batchjob_child_wait_seconds_count 3\n"),
            HasSubstr(fmt::format(R"(batchjob_jobs_ended_total{{namespace="{}",queue="q",state="SUCCEEDED"}} 1)", ns)),
            HasSubstr(fmt::format(R"(batchjob_jobs_ended_total{{namespace="{}",queue="q",state="FAILED"}} 0)", ns)),
            HasSubstr("batchjob_vcpu_seconds_total{"), HasSubstr("batchjob_leader 1\n"), Not(HasSubstr("a-job-name"))));

  const std::string folder = std::string(kChart) + "/monitoring/";
  Json rules = yaml(read_file(folder + "alerts.yaml"));
  const Json dashboard = parse_json(read_file(folder + "dashboard.json"));
  for (const Json& panel : at(dashboard, "panels")) {
    for (const Json& target : at(panel, "targets")) {
      rules["groups"][0]["rules"].push_back(
          {{"record", "panel"},
           {"expr", std::regex_replace(text(target, "expr"), std::regex(R"(\$__rate_interval)"), "5m")}});
    }
  }
  const std::string all = rules.dump();
  EXPECT_THAT(output_of({{"promtool", "check", "rules", "--lint=none", cluster().files.write("rules.json", all)}}),
              HasSubstr("17 rules found"));
  const std::regex name("batchjob_[a-z_]+");
  for (std::sregex_iterator used(all.begin(), all.end(), name); used != std::sregex_iterator(); ++used) {
    EXPECT_THAT(metrics, HasSubstr('\n' + used->str()));
  }
}

TEST(Alerts, AFailedJobRaisesOneEvenIfItIsTheFirstOfItsQueue) {
  TempDir files;
  const std::string test = fmt::format(R"(
rule_files: [{}/monitoring/alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - {{series: 'batchjob_jobs_ended_total{{namespace="n",queue="old",state="FAILED"}}', values: 3x30 4x60}}
      - {{series: 'batchjob_jobs_ended_total{{namespace="n",queue="new",state="FAILED"}}', values: _x30 1x60}}
      - {{series: 'batchjob_jobs_ended_total{{namespace="n",queue="sound",state="FAILED"}}', values: _x30 0x60}}
    promql_expr_test:
      - {{eval_time: 25m, expr: 'count(ALERTS{{alertname="BatchJobFailed"}})', exp_samples: []}}
      - {{eval_time: 35m, expr: 'count(ALERTS{{alertname="BatchJobFailed"}})', exp_samples: [{{value: 2}}]}}
      - {{eval_time: 55m, expr: 'count(ALERTS{{alertname="BatchJobFailed"}})', exp_samples: []}}
)",
                                       kChart);
  const CommandResult result = run_command({{"promtool", "test", "rules", files.write("test.yaml", test)}});
  EXPECT_EQ(result.exit_code, 0) << result.output << result.errors;
}

}  // namespace
}  // namespace batchjob::test
