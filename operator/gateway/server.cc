#include "gateway/server.h"

#include <spdlog/spdlog.h>

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/thread_pool.hpp>

#include "gateway/router.h"
#include "service/flags.h"
#include "service/logging.h"

namespace batchjob::gateway {
namespace {

constexpr size_t kReaders = 4;
/// How long a call may wait to hear of an object that the watches have not brought.
constexpr Duration kReadAsksFor = 5s;
constexpr Duration kWriteAsksFor = 30s;
constexpr Duration kLogAsksFor = 30s;

bool only_reads(const service::HttpRequest& request) {
  return request.method == "GET" || request.target.starts_with("/v1/describe") ||
         request.target.starts_with("/v1/list") || request.target.starts_with("/v1/get");
}

/// Answers calls on four pools of threads, so that none that waits for the API server holds up one that need not.
class Workers {
 public:
  using Reply = std::function<void(service::HttpResponse)>;

  Workers(const Router& router, size_t writers) : router_(router), writers_(writers) {}

  void take(const service::HttpRequest& request, const Reply& reply) {
    ++unanswered_;
    const Deadline arrived = std::chrono::steady_clock::now();
    if (is_for_logs(request)) {
      boost::asio::post(log_readers_, [=, this] { answer(request, arrived + kLogAsksFor, reply); });
      return;
    }
    if (!only_reads(request)) {
      boost::asio::post(writers_,
                        [=, this] { answer(request, std::chrono::steady_clock::now() + kWriteAsksFor, reply); });
      return;
    }
    boost::asio::post(readers_, [=, this] {
      const bool answered = answer(request, std::nullopt, reply);
      if (answered) return;
      boost::asio::post(slow_readers_, [=, this] { answer(request, arrived + kReadAsksFor, reply); });
    });
  }

  [[nodiscard]] bool busy() const { return unanswered_ > 0; }

 private:
  /// Returns whether it could.
  bool answer(const service::HttpRequest& request, std::optional<Deadline> may_ask_until, const Reply& reply) {
    std::optional<service::HttpResponse> response = router_.answer(request, may_ask_until);
    if (!response) return false;
    reply(std::move(*response));
    --unanswered_;
    return true;
  }

  const Router& router_;
  std::atomic<size_t> unanswered_ = 0;
  boost::asio::thread_pool writers_;
  boost::asio::thread_pool slow_readers_{kReaders};  // reads that turned out to need the API server
  boost::asio::thread_pool log_readers_{kReaders};   // which wait for nodes
  boost::asio::thread_pool readers_{kReaders};
};

struct Options : service::CommonFlags {
  std::string ns;
  std::string credentials_file;
  uint32_t job_ttl_seconds = 7 * 24 * 3600;
  service::HttpOptions http{.address = "127.0.0.1:8443",
                            .max_connections = 512,
                            .max_body_bytes = size_t{256} << 10U,
                            .timeout = 30s,
                            .plain_only_on_loopback = true};

  void add_all_to(CLI::App& app) {
    app.add_option("--credentials-file", credentials_file, "The keys that may call, in AWS's INI format")->required();
    app.add_option("--namespace", ns, "Where jobs run. Default: the context's, or the pod's");
    CLI::Option* certificate =
        app.add_option("--tls-cert-file", http.certificate_file, "PEM; needed on any address but loopback");
    certificate->needs(app.add_option("--tls-key-file", http.key_file, "PEM")->needs(certificate));
    add_to(app);
    app.add_option("--listen", http.address, "HOST:PORT");
    app.add_option("--job-ttl", job_ttl_seconds, "How long a job that has ended is kept; 0 keeps it")
        ->transform(service::in_seconds())
        ->check(CLI::Range(0, INT32_MAX))
        ->default_str("7d");
  }
};

void serve(const Options& options) {
  KeyFile keys(options.credentials_file);
  const kube::Config config = kube::load_config(options.kubeconfig, options.context);
  const std::string ns = options.ns.empty() ? config.default_namespace : options.ns;
  if (!is_object_name(ns)) throw InputError(fmt::format("\"{}\" cannot be the name of a namespace", ns));
  client::Session session(config, options.max_requests_in_flight);
  Store store(session, ns);
  const Router router{store, keys, options.job_ttl_seconds * 1s};

  boost::asio::io_context io(1);
  Workers workers(router, options.max_requests_in_flight);
  bool stopping = false;
  const std::string address =
      service::serve_http(io, options.http, [&](const service::HttpRequest& request, const auto& reply) {
        // /readyz is for the kubelet, which has no key. It tells nothing of any job.
        if (stopping || request.target == "/readyz") {
          reply(service::HttpResponse{store.ready() && !stopping ? 200 : 503});
          return;
        }
        workers.take(request, reply);
      });
  spdlog::info("batchjob-gateway {} for namespace {} of {}, listening on {}", BATCHJOB_VERSION, ns, config.server,
               address);

  boost::asio::signal_set signals(io, SIGINT, SIGTERM);
  signals.async_wait([&](const boost::system::error_code&, int) { io.stop(); });
  io.run();
  // Calls under way get their answers, or a client would submit its job again.
  stopping = true;
  io.restart();
  while (workers.busy()) io.run_for(50ms);
  io.run_for(200ms);
}

}  // namespace

int run(int argc, const char* const* argv) try {
  Options options;
  CLI::App app("Lets unchanged AWS Batch clients use one namespace of a Kubernetes cluster.", "batchjob-gateway");
  options.add_all_to(app);
  CLI11_PARSE(app, argc, argv);
  service::start_logging(options.log_level, options.log_format);
  serve(options);
  return 0;
} catch (const std::exception& error) {
  spdlog::error(error.what());
  return 1;
}

}  // namespace batchjob::gateway
