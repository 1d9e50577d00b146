#include "client/fields.h"
#include "containers/release.h"
#include "model/names.h"
#include "support/gateway_scenario.h"
#include "support/tls_server.h"

namespace batchjob::test {
namespace {

/// Writes examples/workflow-small.yaml as AWS's requests, with a folder on the node in place of its claim.
void write_requests(TempDir& files) {
  const std::string path = REPO "/examples/workflow-small.yaml";
  for (const Json& object : documents_in(read_file(path), path)) {
    if (!text(object, "kind").starts_with("Batch")) continue;
    Json request = at(object, "spec");
    std::string name = text(object, "metadata", "name");
    if (text(object, "kind") == "BatchJobQueue") {
      request.update({{"priority", 1}, {"computeEnvironmentOrder", Json::array()}});
      name = "queue";
    } else if (text(object, "kind") == "BatchJobDefinition") {
      request.erase("podTemplate");
      request["type"] = "container";
      request["containerProperties"]["volumes"][0] = {{"name", "data"}, {"host", {{"sourcePath", files.path("data")}}}};
      name = "definition-" + name;
    } else {
      request["jobName"] = name;
      request = client::conform(kBatchJobs, request);  // the CLI wants amounts in quotes
    }
    files.write("requests/" + name + ".json", request.dump());
  }
}

class GatewayLogs : public GatewayScenario {
 protected:
  GatewayLogs() : GatewayScenario(Cluster::Nodes::Real) {}
};

TEST_F(GatewayLogs, AreServedAsCloudWatchDoes) { run_clients("test_logs"); }

TEST_F(Release, TheAwsCliRunsTheWorkflowThroughTheChartsGateway) {
  TempDir& files = cluster().files;
  const Certificate certificate;
  kubectl({"create", "secret", "tls", "gateway-tls", "--namespace=batchjob-system", "--cert",
           files.write("gateway.crt", certificate.pem), "--key", files.write("gateway.key", certificate.key)});
  kubectl({"create", "secret", "generic", "gateway-keys", "--namespace=batchjob-system", "--from-file",
           files.write("credentials", credentials_file())});
  upgrade(
      "--set=gateway.enabled=true,gateway.credentialsSecret=gateway-keys,gateway.tlsSecret=gateway-tls,gateway."
      "namespace=" +
      ns);
  Operator forward(cluster(),
                   {"port-forward", "--kubeconfig=" + cluster().kubeconfig_for("batchjob-system"),
                    "service/batchjob-gateway", "18443:443"},
                   files.path("cluster/bin/kubectl"));
  forward.await_log("Forwarding from");

  write_requests(files);
  Command workflow = as_aws_client(cluster().command({REPO "/tests/aws_clients/workflow.sh", files.path("requests")}),
                                   "https://127.0.0.1:18443");
  workflow.environment["AWS_CA_BUNDLE"] = files.path("gateway.crt");
  workflow.timeout = 5min;
  const std::string last = output_of(workflow);
  ASSERT_THAT(last, ::testing::EndsWith(" SUCCEEDED\n"));
  EXPECT_EQ(plugin({"logs", last.substr(0, last.find(' '))}),
            "To team@example.com: the result for input-data is 72763 (expected 72763)\n");
  EXPECT_EQ(history().of().size(), 17);
}

}  // namespace
}  // namespace batchjob::test
