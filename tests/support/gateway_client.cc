#include "support/gateway_client.h"

#include "support/gateway_keys.h"

namespace batchjob::test {

GatewayClient::GatewayClient(Cluster& cluster, const std::string& ns)
    : process_(cluster,
               {"--listen=127.0.0.1:0", "--kubeconfig=" + cluster.kubeconfig_for(ns),
                "--credentials-file=" + cluster.files.write("credentials", credentials_file())},
               BUILD "/bin/batchjob-gateway"),
      url_("http://" + process_.address()) {
  eventually([&] { return run_command({{"curl", "-sf", "--noproxy", "*", url_ + "/readyz"}}).exit_code == 0; });
}

std::string GatewayClient::call(const char* operation, const Json& request, int times) {
  return output_of(
      {.arguments = {"curl", "-sS", "--fail", "--fail-early", "--noproxy", "*", "--parallel", "--parallel-max", "16",
                     "--aws-sigv4", "aws:amz:eu-west-1:batch", "--user", fmt::format("{}:{}", kKeyId, kSecret),
                     "--json", request.dump(), fmt::format("{}/v1/{}?n=[1-{}]", url_, operation, times)},
       .timeout = 10min});
}

std::string GatewayClient::call_logs(const std::string& operation, const Json& request) {
  return output_of({{"curl", "-sS", "--fail", "--noproxy", "*", "--aws-sigv4", "aws:amz:eu-west-1:logs", "--user",
                     fmt::format("{}:{}", kKeyId, kSecret), "--header", "X-Amz-Target: Logs_20140328." + operation,
                     "--json", request.dump(), url_ + "/"}});
}

}  // namespace batchjob::test
