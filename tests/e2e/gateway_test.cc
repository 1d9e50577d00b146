#include <csignal>

#include "support/gateway_keys.h"
#include "support/scenario.h"

namespace batchjob::test {
namespace {

constexpr const char* kGatewayProgram = BUILD "/bin/batchjob-gateway";

/// A gateway with the rights that the chart gives it.
class Gateway : public Scenario {
 protected:
  void SetUp() override {
    Scenario::SetUp();
    const std::string manifests = output_of(cluster().command(
        {"helm", "template", ns, kChart, "--namespace=batchjob-system", "--kube-version=1.32.0",
         "--show-only=templates/gateway.yaml",
         "--set=gateway.enabled=true,gateway.credentialsSecret=a,gateway.tlsSecret=b,gateway.namespace=" + ns}));
    output_of(cluster().command({"kubectl", "apply", "-f", cluster().files.write("gateway.yaml", manifests)}));
    keys = cluster().files.write("credentials", credentials_file());
    flags = {"--kubeconfig=" + cluster().kubeconfig_for("batchjob-system", ns + "-batchjob-gateway"),
             "--namespace=" + ns, "--credentials-file=" + keys, "--log-level=trace"};
  }

  /// Runs one file of tests/aws_clients.
  void run_clients(const std::string& module) {
    // Those tests choose a child's fate by its vCPUs.
    script([](const PodLife& pod) {
      const bool fails = (pod.vcpus == 2 && pod.index % 2 == 0) || (pod.vcpus == 3 && pod.attempt == 1);
      return Fate{.exit_code = fails ? 7 : 0, .held = pod.vcpus == 4 && pod.attempt == 1};
    });
    flags.emplace_back("--listen=127.0.0.1:0");
    Operator gateway(cluster(), flags, kGatewayProgram);
    Command tests = as_aws_client(cluster().command({"/usr/bin/python3", "-B", "-m", "unittest", "discover", "-s",
                                                     REPO "/tests/aws_clients", "-p", module + ".py"}),
                                  "http://" + gateway.address());
    tests.environment.insert(
        {{"NAMESPACE", ns}, {"GATEWAY_KEYS", keys}, {"API_SERVER_PID", std::to_string(cluster().pid_of("apiserver"))}});
    tests.timeout = 10min;
    const CommandResult result = run_command(tests);
    EXPECT_EQ(result.exit_code, 0) << result.errors;
    EXPECT_THAT(result.errors, Not(HasSubstr("Ran 0 tests")));
    EXPECT_EQ(gateway.end(SIGTERM), 0);
    EXPECT_THAT(gateway.log(), AllOf(Not(HasSubstr(kSecret)), Not(HasSubstr(kKeyId)), Not(HasSubstr("forbidden"))));
  }

  std::string refusal(const std::string& flag) {
    std::vector<std::string> arguments = flags;
    arguments.insert(arguments.begin(), {kGatewayProgram, flag});
    const CommandResult result = run_command({arguments});
    EXPECT_NE(result.exit_code, 0);
    return result.errors;
  }

  std::string keys;
  std::vector<std::string> flags;
};

TEST_F(Gateway, Jobs) { run_clients("test_jobs"); }
TEST_F(Gateway, DefinitionsQueuesEnvironmentsAndTags) { run_clients("test_resources"); }
TEST_F(Gateway, WorkflowEngines) { run_clients("test_engines"); }
TEST_F(Gateway, WhileTheApiServerIsAway) { run_clients("test_outage"); }
TEST_F(Gateway, NobodyGetsInWithoutAKey) { run_clients("test_access"); }

TEST_F(Gateway, DoesNotStartInPlainTextBeyondLoopbackOrWithBadKeys) {
  EXPECT_THAT(refusal("--listen=0.0.0.0:0"), HasSubstr("needs --tls-cert-file"));
  for (const auto& [content, cause] : std::map<std::string, std::string>{
           {"", "holds no aws_access_key_id"},
           {"[a]\naws_access_key_id = A\n", "needs both"},
           {"[a]\naws_access_key_id = A\naws_secret_access_key = short\n", "fewer than 16"},
           {std::string("[a]\naws_access_key_id = A\n") + kSecret, "credentials:3:"}}) {
    cluster().files.write("credentials", content);
    EXPECT_THAT(refusal("--listen=127.0.0.1:0"), AllOf(HasSubstr(cause), Not(HasSubstr(kSecret))));
  }
}

}  // namespace
}  // namespace batchjob::test
