#include <csignal>

#include "support/gateway_scenario.h"

namespace batchjob::test {
namespace {

class Gateway : public GatewayScenario {
 protected:
  void SetUp() override {
    GatewayScenario::SetUp();
    // The clients' tests choose a child's fate by its vCPUs.
    script([](const PodLife& pod) {
      const bool fails = (pod.vcpus == 2 && pod.index % 2 == 0) || (pod.vcpus == 3 && pod.attempt == 1);
      return Fate{.exit_code = fails ? 7 : 0, .held = pod.vcpus == 4 && pod.attempt == 1, .has_address = true};
    });
  }

  std::string refusal(const std::string& flag) {
    std::vector<std::string> arguments = flags;
    arguments.insert(arguments.begin(), {kGatewayProgram, flag});
    const CommandResult result = run_command({arguments});
    EXPECT_NE(result.exit_code, 0);
    return result.errors;
  }
};

TEST_F(Gateway, Jobs) { run_clients("test_jobs"); }
TEST_F(Gateway, DefinitionsQueuesEnvironmentsAndTags) { run_clients("test_resources"); }
TEST_F(Gateway, NodesTasksPoliciesAndConsumableResources) { run_clients("test_job_model"); }

TEST_F(Gateway, EachFieldOfTheModelReadsBack) { run_clients("test_read_back"); }

TEST_F(Gateway, TerraformConverges) {
  if (newest_clients().empty()) GTEST_SKIP() << "`make test-clients` runs it";
  run_clients("test_terraform");
}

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
