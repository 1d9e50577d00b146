// The only file that knows cpprestsdk. Its threads do no more than move bytes into the loop.
#include "kube/https_transport.h"

#include <cpprest/http_client.h>
#include <cpprest/producerconsumerstream.h>
#include <fmt/format.h>
#include <pplx/threadpool.h>

#include <mutex>

#include "base/text.h"
#include "kube/credentials.h"
#include "kube/proxy.h"
#include "kube/tls.h"

namespace batchjob::kube {
namespace {

namespace http = web::http;

constexpr size_t kThreads = 2;
/// With this much waiting for the loop, the socket is not read.
constexpr size_t kUnreadLimit = size_t{256} << 10U;

/// Lets other threads post tasks to the loop, until the transport goes.
class TaskQueue {
 public:
  explicit TaskQueue(Loop& loop) : loop_(&loop) {}

  void post(Loop::Task task) {
    const std::scoped_lock lock(mutex_);
    if (loop_ != nullptr) loop_->post(std::move(task));
  }
  void close() {
    const std::scoped_lock lock(mutex_);
    loop_ = nullptr;
  }

 private:
  std::mutex mutex_;
  Loop* loop_;
};

/// Takes a reply's body. The library reads on only when a write's task completes, which is our back-pressure.
/// No write may fail: the library would block a thread until another had closed the stream, and there are only two.
class Sink final : public Concurrency::streams::details::basic_producer_consumer_buffer<uint8_t> {
 public:
  /// Without `on_data`, the body gathers here until it is whole.
  Sink(std::function<void()> on_data, std::function<void()> on_overflow)
      : basic_producer_consumer_buffer(0), on_data_(std::move(on_data)), on_overflow_(std::move(on_overflow)) {}

  std::string take() {
    std::unique_lock lock(mutex_);
    std::string data = std::exchange(unread_, {});
    const auto held = std::exchange(held_, std::nullopt);
    lock.unlock();
    if (held) held->set();
    return data;
  }

  void abandon() {
    abandoned_ = true;
    take();
  }

 protected:
  pplx::task<size_t> _putn(const uint8_t* data, size_t count) override {
    const std::scoped_lock lock(mutex_);
    if (!abandoned_ && unread_.size() + count > kMaxReplyBytes) {
      abandoned_ = true;
      on_overflow_();
    }
    if (abandoned_) return pplx::task_from_result(count);
    if (on_data_ && unread_.empty()) on_data_();
    unread_.append(reinterpret_cast<const char*>(data), count);
    if (!on_data_ || unread_.size() < kUnreadLimit) return pplx::task_from_result(count);
    return pplx::create_task(held_.emplace()).then([count] { return count; });
  }

 private:
  std::function<void()> on_data_;
  std::function<void()> on_overflow_;
  std::atomic<bool> abandoned_ = false;
  std::mutex mutex_;
  std::string unread_;
  std::optional<pplx::task_completion_event<void>> held_;
};

/// One request and its reply. Only the loop touches it.
class Exchange {
 public:
  Exchange(Transport::OnResponse on_response, Transport::OnLine on_line)
      : on_response_(std::move(on_response)), on_line_(std::move(on_line)) {}
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange() { abort(); }

  void abort() {
    on_response_ = nullptr;
    deadline.reset();
    if (!complete) cancellation.cancel();
    if (sink) sink->abandon();
  }

  [[nodiscard]] bool open() const { return on_response_ != nullptr; }
  [[nodiscard]] bool streams() const { return on_line_ != nullptr; }

  /// Passes on the whole lines that have come. What a failure sends is kept for its response.
  void read() {
    if (!open() || response.status == 0) return;
    std::string& unsplit = response.body;
    size_t end = unsplit.size();
    unsplit += sink->take();
    size_t start = 0;
    while (streams() && response.ok() && open() && (end = unsplit.find('\n', end)) != std::string::npos) {
      on_line_(std::string_view(unsplit).substr(start, end - start));
      start = ++end;
    }
    unsplit.erase(0, start);
    if (unsplit.size() > kMaxReplyBytes) end_with({.body = "the reply is too large"});
  }

  void end_with(const Response& result) {
    const auto on_response = std::exchange(on_response_, nullptr);
    abort();
    if (on_response) on_response(result);
  }

  Response response;
  bool complete = false;
  Handle deadline;
  std::shared_ptr<Sink> sink;
  pplx::cancellation_token_source cancellation;

 private:
  Transport::OnResponse on_response_;
  Transport::OnLine on_line_;
};

/// Lets any thread run a step of an exchange on the loop, for as long as somebody waits for the exchange.
struct ExchangeRef {
  std::shared_ptr<TaskQueue> tasks;
  std::weak_ptr<Exchange> exchange;

  void post(std::function<void(Exchange&)> step) const {
    tasks->post([exchange = exchange, step = std::move(step)] {
      if (const auto held = exchange.lock(); held && held->open()) step(*held);
    });
  }
  void fail(const std::string& why) const {
    post([why](Exchange& failed) { failed.end_with({.body = why}); });
  }
};

Response without_body(const http::http_response& reply) {
  std::string seconds;
  reply.headers().match("Retry-After", seconds);
  return {.status = reply.status_code(), .retry_after = parse_number<uint16_t>(seconds).value_or(0) * 1s};
}

web::uri server_address(const std::string& server) {
  if (!server.starts_with("https://") || !web::uri::validate(server)) {
    throw InputError(fmt::format("the server \"{}\" is not an https:// URL", server));
  }
  web::uri address(server);
  if (address.host().starts_with('[')) {
    throw InputError(fmt::format("the server {} is an IPv6 address, which is not supported; use a host name", server));
  }
  return address;
}

/// The URL is never quoted, since it may hold a password.
web::web_proxy proxy_for(const Proxy& proxy, const web::uri& server) {
  if (!goes_through(proxy, server.host(), server.port() > 0 ? server.port() : 443)) return {};
  const std::string source = proxy.exceptions ? "HTTPS_PROXY" : "proxy-url";
  const std::string url = proxy.url.find("://") == std::string::npos ? "http://" + proxy.url : proxy.url;
  if (!web::uri::validate(url)) throw InputError(source + " is not a URL");
  const web::uri address(url);
  if (address.scheme() != "http") {
    throw InputError(
        fmt::format("{} names a proxy of type {}, and only http:// is supported", source, address.scheme()));
  }
  web::web_proxy result(
      web::uri(fmt::format("http://{}:{}", address.host(), address.port() > 0 ? address.port() : 80)));
  if (const std::string& login = address.user_info(); !login.empty()) {
    const size_t colon = std::min(login.find(':'), login.size());
    result.set_credentials(
        {unescape(login.substr(0, colon)), unescape(login.substr(std::min(colon + 1, login.size())))});
  }
  return result;
}

std::map<std::string, std::string> impersonation_headers(const Impersonation& as) {
  if (as.user.empty() && (!as.uid.empty() || !as.groups.empty() || !as.extra.empty())) {
    throw InputError("to act as a group or a UID, name a user to act as too");
  }
  std::map<std::string, std::string> headers;
  const auto add = [&](const std::string& name, const std::string& value) {
    if (value != printable(value) || value.find('\n') != std::string::npos) {
      throw InputError(name + " holds a line break or another character that a header cannot carry");
    }
    if (value.empty()) return;
    // The library would join the values of one header with commas, and the server would take them for one name.
    std::string& values = headers[name];
    values += values.empty() ? value : fmt::format("\r\n{}: {}", name, value);
  };
  add("Impersonate-User", as.user);
  add("Impersonate-Uid", as.uid);
  for (const std::string& group : as.groups) add("Impersonate-Group", group);
  for (const auto& [key, values] : as.extra) {
    for (const std::string& value : values) add("Impersonate-Extra-" + escape(key), value);
  }
  return headers;
}

class HttpsTransport final : public Transport {
 public:
  HttpsTransport(Loop& loop, const Config& config)
      : loop_(loop),
        address_(server_address(config.server)),
        proxy_(proxy_for(config.proxy, address_)),
        impersonation_(impersonation_headers(config.impersonation)),
        request_timeout_(config.request_timeout),
        tls_server_name_(config.tls_server_name),
        tls_{.authority = config.certificate_authority,
             .server_name = tls_server_name_.empty() ? address_.host() : tls_server_name_,
             .certificate = {},
             .key = {}},
        tasks_(std::make_shared<TaskQueue>(loop)),
        credentials_(loop, config) {
    open_client(tls_);
  }
  ~HttpsTransport() override { tasks_->close(); }

  Handle send(Request request, OnResponse on_response, OnLine on_line) override {
    auto exchange = std::make_shared<Exchange>(std::move(on_response), std::move(on_line));
    const ExchangeRef ref{.tasks = tasks_, .exchange = exchange};
    credentials_.get([this, ref, request = std::move(request)](const Credentials& credentials) {
      try {
        if (const auto held = ref.exchange.lock(); held && held->open()) {
          start(*held, ref, request, credentials);
        }
      } catch (const std::exception& error) {
        ref.fail(error.what());
      }
    });
    // The caller's handle is apart from the exchange, so that dropping it within a callback stops the next one.
    return {exchange.get(), [exchange](void*) { exchange->abort(); }};
  }

 private:
  void open_client(const TlsIdentity& tls) {
    check_tls(tls);
    http::client::http_client_config options;
    options.set_timeout(1h);  // it measures silence; each request has a deadline of its own
    options.set_proxy(proxy_);
    options.set_max_redirects(0);  // a redirect would carry our token to any host
    boost::system::error_code not_an_address;
    boost::asio::ip::make_address(tls.server_name, not_an_address);
    options.set_tlsext_sni_enabled(not_an_address.failed());
    options.set_ssl_context_callback(
        [tls](boost::asio::ssl::context& context) { configure_tls(context.native_handle(), tls); });
    client_ = std::make_unique<http::client::http_client>(address_, options);
    tls_ = tls;
  }

  [[nodiscard]] http::http_request compose(const Request& request, const Credentials& credentials) const {
    http::http_request message(request.method);
    message.set_request_uri(request.target);
    message.headers().add("Accept", request.accept);
    message.headers().add("User-Agent", "batchjob-operator/" BATCHJOB_VERSION);
    if (!credentials.token.empty()) message.headers().add("Authorization", "Bearer " + credentials.token);
    for (const auto& [name, value] : impersonation_) message.headers().add(name, value);
    // The library checks the certificate against this header.
    if (!tls_server_name_.empty()) message.headers().add("Host", tls_server_name_);
    if (request.body.empty()) return message;
    // As bytes: the overload for text casts one stream type to another, which is undefined.
    message.set_body(std::vector<unsigned char>(request.body.begin(), request.body.end()));
    message.headers().set_content_type(request.content_type);
    return message;
  }

  void start(Exchange& exchange, const ExchangeRef& ref, const Request& request, const Credentials& credentials) {
    if (!credentials.error.empty()) throw InputError(credentials.error);
    if (credentials.certificate != tls_.certificate || credentials.key != tls_.key) {
      open_client({tls_.authority, tls_.server_name, credentials.certificate, credentials.key});
    }
    const bool streams = exchange.streams();
    // Only now, since a login may have had to wait for a person.
    exchange.deadline = loop_.after(streams ? request.deadline : request_timeout_.value_or(request.deadline),
                                    [ref] { ref.fail("the request timed out"); });
    const std::function<void()> on_data = [ref] { ref.post(&Exchange::read); };
    exchange.sink = std::make_shared<Sink>(streams ? on_data : nullptr, [ref] { ref.fail("the reply is too large"); });
    http::http_request message = compose(request, credentials);
    message.set_response_stream(Concurrency::streams::streambuf<uint8_t>(exchange.sink).create_ostream());

    client_->request(message, exchange.cancellation.get_token())
        .then(
            [ref, streams](const http::http_response& reply) {
              if (streams) {
                ref.post([response = without_body(reply)](Exchange& begun) {
                  begun.response = response;
                  begun.read();
                });
              }
              return reply.content_ready();
            },
            pplx::cancellation_token::none())
        .then([this, ref](const pplx::task<http::http_response>& outcome) {
          try {  // an exception that nobody looks at would end the process
            ref.post([this, response = without_body(outcome.get())](Exchange& ended) { finish(ended, response); });
          } catch (const std::exception& error) {
            ref.fail(error.what());
          }
        });
  }

  void finish(Exchange& exchange, const Response& response) {
    if (response.status == 401) credentials_.expire();
    exchange.complete = true;
    if (!exchange.streams()) exchange.response = response;
    exchange.read();
    exchange.end_with(exchange.response);
  }

  Loop& loop_;
  web::uri address_;
  web::web_proxy proxy_;
  std::map<std::string, std::string> impersonation_;
  std::optional<Duration> request_timeout_;
  std::string tls_server_name_;
  TlsIdentity tls_;
  std::shared_ptr<TaskQueue> tasks_;
  CredentialCache credentials_;
  std::unique_ptr<http::client::http_client> client_;
};

}  // namespace

std::unique_ptr<Transport> connect(Loop& loop, const Config& config) {
  static std::once_flag started;
  std::call_once(started, [] {
    // OpenSSL first, so that at exit it is torn down only after the threads that use it have ended.
    OPENSSL_init_ssl(0, nullptr);
    crossplat::threadpool::initialize_with_threads(kThreads);
  });
  return std::make_unique<HttpsTransport>(loop, config);
}

}  // namespace batchjob::kube
