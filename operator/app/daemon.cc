#include "app/daemon.h"

#include <spdlog/spdlog.h>

#include <boost/asio/ip/host_name.hpp>
#include <boost/asio/signal_set.hpp>

#include "app/metrics.h"
#include "app/options.h"
#include "control/controller.h"
#include "control/preflight.h"
#include "kube/asio_loop.h"
#include "kube/https_transport.h"
#include "kube/lease.h"
#include "service/http_server.h"
#include "service/logging.h"

namespace batchjob::app {
namespace {

/// How long a graceful stop waits for writes under way. After that, the lease is left to run out.
constexpr Duration kDrainFor = 5s;

/// The process's life: check the cluster, win the lease, work, hand over.
class Daemon {
 public:
  explicit Daemon(Options options)
      : options_(std::move(options)),
        config_(kube::load_config(options_.kubeconfig, options_.context)),
        transport_(kube::connect(loop_, config_)),
        client_(loop_, *transport_, options_.max_requests_in_flight) {}

  int run() {
    client_.on_reply(std::bind_front(&Metrics::request_ended, &metrics_));
    const std::string address = service::serve_http(
        loop_.io(), {.address = options_.http_address},
        [this](const service::HttpRequest& request, const auto& reply) { reply(answer(request.target)); });
    spdlog::info("batchjob-operator {} for {}, with probes on {}", BATCHJOB_VERSION, config_.server, address);
    signals_.async_wait([this](const boost::system::error_code&, int) { stop(); });
    const control::Preflight preflight(
        client_, options_.namespaces.empty() ? std::vector{config_.default_namespace} : options_.namespaces,
        [this](const std::string& refusal) {
          if (refusal.empty()) {
            stand_for_election();
          } else {
            fail("Refusing to start: " + refusal);
          }
        });
    loop_.io().run();
    return exit_code_;
  }

 private:
  /// On the control loop's own thread, so an answer shows that the loop is turning.
  [[nodiscard]] service::HttpResponse answer(const std::string& target) const {
    const std::string path = target.substr(0, target.find('?'));
    if (path == "/healthz") return {};
    if (path == "/readyz") return readiness();
    if (path != "/metrics") return {404};
    return {200, metrics_.render(controllers_), {{"Content-Type", "text/plain; version=0.0.4"}}};
  }

  /// One namespace that cannot be watched must not hold up a rollout for the others, so it is only named.
  [[nodiscard]] service::HttpResponse readiness() const {
    std::string failures;
    bool serves_any = controllers_.empty();
    for (const control::Controller& controller : controllers_) {
      const std::string failure = controller.failure();
      serves_any |= failure.empty();
      if (!failure.empty()) {
        failures += fmt::format("{}: {}\n", controller.ns().empty() ? "cluster" : controller.ns(), failure);
      }
    }
    return {ready_ && serves_any ? 200 : 503, failures};
  }

  void stand_for_election() {
    if (stopping_) return;
    ready_ = true;  // a standby counts, or a rolling update would wait for ever
    client_.guard_writes([this] { return !stopping_ && (!lease_ || lease_->held()); });
    if (!options_.leader_elect) {
      work();
      return;
    }
    spdlog::info("Waiting for the lease {}/batchjob-operator", config_.default_namespace);
    lease_.emplace(client_, config_.default_namespace, "batchjob-operator",
                   fmt::format("{}_{:x}", boost::asio::ip::host_name(), loop_.random()),
                   kube::Lease::Handlers{.acquired = [this] { work(); }, .lost = [this] { fail("Lost the lease"); }});
  }

  void work() {
    std::set<std::string> namespaces(options_.namespaces.begin(), options_.namespaces.end());
    if (namespaces.empty()) namespaces.insert("");
    for (const std::string& ns : namespaces) {
      controllers_.emplace_back(client_, budget_, ns, options_.limits, options_.runner_image,
                                [this](const Launch& launch) { metrics_.pod_created(launch, loop_.now()); });
    }
  }

  void fail(const std::string& why) {
    spdlog::error(why);
    exit_code_ = 1;
    loop_.io().stop();
  }

  void stop() {
    spdlog::info("Stopping");
    stopping_ = true;
    drain(loop_.uptime() + kDrainFor);
  }

  void drain(Duration until) {
    if (!lease_ || loop_.uptime() >= until) {
      loop_.io().stop();
    } else if (client_.idle()) {
      lease_->release([this] { loop_.io().stop(); });
    } else {
      drain_timer_ = loop_.after(10ms, [this, until] { drain(until); });
    }
  }

  Options options_;
  Metrics metrics_;
  kube::AsioLoop loop_;
  kube::Config config_;
  std::unique_ptr<kube::Transport> transport_;
  kube::Client client_;
  control::WriteBudget budget_{options_.max_bytes_per_second};
  boost::asio::signal_set signals_{loop_.io(), SIGINT, SIGTERM};
  std::optional<kube::Lease> lease_;
  std::list<control::Controller> controllers_;  // none in a standby
  kube::Handle drain_timer_;
  bool ready_ = false;
  bool stopping_ = false;
  int exit_code_ = 0;
};

}  // namespace

int run(int argc, const char* const* argv) try {
  const auto parsed = parse_options(argc, argv);
  if (const int* exit_code = std::get_if<int>(&parsed)) return *exit_code;
  const auto& options = std::get<Options>(parsed);
  service::start_logging(options.log_level, options.log_format);
  return Daemon(options).run();
} catch (const std::exception& error) {
  spdlog::error(error.what());
  return 1;
}

}  // namespace batchjob::app
