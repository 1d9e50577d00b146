#pragma once

#include <CLI/CLI.hpp>

namespace batchjob::service {

/// Reads 90, 90s, 5m, 2h or 7d.
inline CLI::Validator in_seconds() {
  return CLI::AsNumberWithUnit(std::map<std::string, uint32_t>{{"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}})
      .description("");
}

/// The flags that the operator and the gateway share.
struct CommonFlags {
  std::string kubeconfig;
  std::string context;
  size_t max_requests_in_flight = 16;
  std::string log_level = "info";
  std::string log_format = "text";

  void add_to(CLI::App& app) {
    app.set_version_flag("--version", BATCHJOB_VERSION);
    app.add_option("--kubeconfig", kubeconfig, "Default: KUBECONFIG, else the pod's account, else ~/.kube/config");
    app.add_option("--context", context, "The kubeconfig context. Default: the current one");
    app.option_defaults()->always_capture_default();
    app.add_option("--max-requests-in-flight", max_requests_in_flight, "To the API server, watches apart")
        ->check(CLI::Range(1, 1000));
    app.add_option("--log-level", log_level)->check(CLI::IsMember({"trace", "debug", "info", "warn", "error"}));
    app.add_option("--log-format", log_format)->check(CLI::IsMember({"text", "json"}));
  }
};

}  // namespace batchjob::service
