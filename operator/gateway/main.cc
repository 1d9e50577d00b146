#include <spdlog/spdlog.h>

#include <utility>  // before Asio 1.74, which forgets it

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/thread_pool.hpp>

#include "gateway/router.h"
#include "service/flags.h"
#include "service/logging.h"

namespace batchjob::gateway {
namespace {

constexpr size_t kReaders = 4;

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
  // Apart, so that writes that hang on the API server hold up no read.
  boost::asio::thread_pool writers(options.max_requests_in_flight);
  boost::asio::thread_pool readers(kReaders);
  std::atomic<size_t> unanswered = 0;
  bool stopping = false;
  const std::string address = service::serve_http(io, options.http, [&](service::HttpRequest request, auto reply) {
    // /readyz is for the kubelet, which has no key. It tells nothing of any job.
    if (stopping || request.target == "/readyz") {
      reply(service::HttpResponse{store.ready() && !stopping ? 200 : 503});
      return;
    }
    ++unanswered;
    auto& pool =
        request.target.starts_with("/v1/describe") || request.target.starts_with("/v1/list") ? readers : writers;
    boost::asio::post(pool, [&, request = std::move(request), reply = std::move(reply)]() mutable {
      reply(router.answer(request));
      --unanswered;
    });
  });
  spdlog::info("batchjob-gateway {} for namespace {} of {}, listening on {}", BATCHJOB_VERSION, ns, config.server,
               address);

  boost::asio::signal_set signals(io, SIGINT, SIGTERM);
  signals.async_wait([&](const boost::system::error_code&, int) { io.stop(); });
  io.run();
  // Calls under way get their answers, or a client would submit its job again.
  stopping = true;
  io.restart();
  while (unanswered > 0) io.run_for(50ms);
  io.run_for(200ms);
}

}  // namespace
}  // namespace batchjob::gateway

int main(int argc, char** argv) try {
  batchjob::gateway::Options options;
  CLI::App app("Lets unchanged AWS Batch clients use one namespace of a Kubernetes cluster.", "batchjob-gateway");
  options.add_all_to(app);
  CLI11_PARSE(app, argc, argv);
  batchjob::service::start_logging(options.log_level, options.log_format);
  batchjob::gateway::serve(options);
} catch (const std::exception& error) {
  spdlog::error(error.what());
  return 1;
}
