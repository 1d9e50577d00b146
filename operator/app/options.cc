#include "app/options.h"

#include <CLI/CLI.hpp>

namespace batchjob::app {

std::variant<Options, int> parse_options(int argc, const char* const* argv) {
  Options options;
  CLI::App app("Runs AWS Batch's job model on a Kubernetes cluster.", "batchjob-operator");
  app.set_version_flag("--version", BATCHJOB_VERSION);
  app.add_option("--kubeconfig", options.kubeconfig,
                 "Default: KUBECONFIG, else the pod's account, else ~/.kube/config");
  app.add_option("--context", options.context, "The kubeconfig context. Default: the current one");
  app.add_option("--namespace", options.namespaces, "Serve only this namespace; may be repeated. Default: all")
      ->check([](const std::string& name) { return name.empty() ? "a namespace has a name" : ""; });
  app.option_defaults()->always_capture_default();
  app.add_flag("--leader-elect", options.leader_elect, "Work only while holding a Lease; =false turns it off");
  app.add_option("--http-address", options.http_address, "HOST:PORT for /healthz and /readyz");
  app.add_option("--max-requests-in-flight", options.max_requests_in_flight, "To the API server, watches apart")
      ->check(CLI::Range(1, 1000));
  app.add_option("--max-pending-pods", options.limits.max_pending_pods, "The most pods of one job that wait for a node")
      ->check(CLI::Range(1, 100'000));
  const auto add_duration = [&](const char* name, Duration& value, const char* description) {
    app.add_option_function<uint32_t>(
           name, [&value](uint32_t seconds) { value = seconds * 1s; }, description)
        ->transform(CLI::AsNumberWithUnit(std::map<std::string, uint32_t>{{"s", 1}, {"m", 60}, {"h", 3600}}))
        ->default_str(std::to_string(value / 1min) + "m");
  };
  add_duration("--start-timeout", options.limits.start_timeout,
               "How long a kubelet may report that a pod cannot start");
  add_duration("--lost-timeout", options.limits.lost_timeout, "How long a deleted pod may outstay its grace period");
  app.add_option("--log-level", options.log_level)->check(CLI::IsMember({"trace", "debug", "info", "warn", "error"}));
  app.add_option("--log-format", options.log_format)->check(CLI::IsMember({"text", "json"}));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error);
  }
  return options;
}

}  // namespace batchjob::app
