#include "app/options.h"

namespace batchjob::app {

std::variant<Options, int> parse_options(int argc, const char* const* argv) {
  Options options;
  CLI::App app("Runs AWS Batch's job model on a Kubernetes cluster.", "batchjob-operator");
  app.add_option("--namespace", options.namespaces, "Serve only this namespace; may be repeated. Default: all")
      ->check([](const std::string& name) { return name.empty() ? "a namespace has a name" : ""; });
  options.add_to(app);
  app.add_flag("--leader-elect", options.leader_elect, "Work only while holding a Lease; =false turns it off");
  app.add_option("--http-address", options.http_address, "HOST:PORT for /healthz, /readyz and /metrics");
  app.add_option("--runner-image", options.runner_image, "The image from which packs get /batchjob-runner");
  app.add_option("--max-pending-pods", options.limits.max_pending_pods, "The most pods of one job that wait for a node")
      ->check(CLI::Range(1, 100'000));
  app.add_option("--max-bytes-per-second", options.max_bytes_per_second,
                 "The most that the operator has etcd store, over a few minutes")
      ->check(CLI::Range(10'000, 1'000'000'000));
  const auto add_duration = [&](const char* name, Duration& value, const char* description) {
    app.add_option_function<uint32_t>(
           name, [&value](uint32_t seconds) { value = seconds * 1s; }, description)
        ->transform(service::in_seconds())
        ->default_str(std::to_string(value / 1min) + "m");
  };
  add_duration("--start-timeout", options.limits.start_timeout,
               "How long a kubelet may report that a pod cannot start");
  add_duration("--lost-timeout", options.limits.lost_timeout, "How long a deleted pod may outstay its grace period");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error);
  }
  return options;
}

}  // namespace batchjob::app
