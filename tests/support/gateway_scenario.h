#pragma once

#include <csignal>

#include "support/gateway_keys.h"
#include "support/scenario.h"

namespace batchjob::test {

inline constexpr const char* kGatewayProgram = BUILD "/bin/batchjob-gateway";

/// A gateway with the rights that the chart gives it.
class GatewayScenario : public Scenario {
 protected:
  using Scenario::Scenario;

  /// The folder of today's AWS clients. Without one, Debian's are used.
  static std::string newest_clients() { return environment_variable("AWS_CLIENTS"); }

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
    const std::string programs = newest_clients().empty() ? "/usr/bin" : newest_clients();
    flags.emplace_back("--listen=127.0.0.1:0");
    Operator gateway(cluster(), flags, kGatewayProgram);
    Command tests = as_aws_client(cluster().command({programs + "/python3", "-B", "-m", "unittest", "discover", "-s",
                                                     REPO "/tests/aws_clients", "-p", module + ".py"}),
                                  "http://" + gateway.address());
    tests.environment.insert({{"NAMESPACE", ns},
                              {"PROGRAMS", programs},
                              {"GATEWAY_KEYS", keys},
                              {"API_SERVER_PID", std::to_string(cluster().pid_of("apiserver"))}});
    tests.timeout = 10min;
    const CommandResult result = run_command(tests);
    EXPECT_EQ(result.exit_code, 0) << result.errors;
    EXPECT_THAT(result.errors, Not(HasSubstr("Ran 0 tests")));
    EXPECT_EQ(gateway.end(SIGTERM), 0);
    EXPECT_THAT(gateway.log(), AllOf(Not(HasSubstr(kSecret)), Not(HasSubstr(kKeyId)), Not(HasSubstr("forbidden"))));
  }

  std::string keys;
  std::vector<std::string> flags;
};

}  // namespace batchjob::test
