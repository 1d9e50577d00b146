// Two libraries could own more of this, and neither will do on Debian 12. Boost 1.81 cannot be installed beside
// cpprestsdk. cpp-httplib gives each connection a thread, so a few idle ones shut out the probes, and it puts no limit
// on the number of headers.
#include "service/http_server.h"

#include <spdlog/spdlog.h>

#include <fmt/chrono.h>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <list>

#include "base/text.h"

namespace batchjob::service {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

/// How long a refused client may go on sending. Closing at once would reset the connection and lose the refusal.
constexpr Duration kLinger = 1s;
constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";

/// Hands one kind of completion handler to Asio, which spares the compiler a copy of Beast for each.
using Done = std::function<void(error_code, size_t)>;

class Connection;

struct Site {
  HttpOptions options;
  HttpHandler handler;
  std::list<Connection*> connections{};  ///< The one that has been quiet longest comes first.

  [[nodiscard]] bool uses_tls() const { return !options.certificate_file.empty(); }

  [[nodiscard]] asio::ssl::context tls_context() const try {
    asio::ssl::context context(asio::ssl::context::tls_server);
    SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
    context.set_password_callback([](size_t, asio::ssl::context::password_purpose) { return ""; });
    context.use_certificate_chain_file(options.certificate_file);
    context.use_private_key_file(options.key_file, asio::ssl::context::pem);
    return context;
  } catch (const boost::system::system_error& error) {
    throw InputError(fmt::format("cannot use the certificate {} with the key {}: {}", options.certificate_file,
                                 options.key_file, error.what()));
  }
};

HttpRequest plain_form(http::request<http::string_body> message) {
  HttpRequest request{.method = std::string(message.method_string()),
                      .target = std::string(message.target()),
                      .body = std::move(message.body())};
  for (const auto& field : message) {
    const auto [entry, added] = request.headers.try_emplace(boost::to_lower_copy(std::string(field.name_string())));
    entry->second.append(added ? "" : ",").append(std::string(field.value()));
  }
  return request;
}

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(std::shared_ptr<Site> site, tcp::socket socket)
      : site_(std::move(site)),
        place_(site_->connections.insert(site_->connections.end(), this)),
        socket_(std::move(socket)) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { close(); }

  void start() {
    socket_.set_option(tcp::no_delay(true));
    if (!site_->uses_tls()) {
      read();
      return;
    }
    asio::ssl::context context = site_->tls_context();
    close_after(site_->options.timeout);
    tls_.emplace(socket_, context)
        .async_handshake(asio::ssl::stream_base::server, [self = shared_from_this()](error_code error) {
          if (!error) self->read();
        });
  }

  void close() {
    if (!socket_.is_open()) return;
    site_->connections.erase(place_);
    error_code ignored;
    std::ignore = socket_.close(ignored);
  }

  /// Its request is being worked on, so closing it would hide the outcome.
  [[nodiscard]] bool busy() const { return busy_; }

 private:
  template <typename Use>
  void with_stream(const Use& use) {
    if (tls_) {
      use(*tls_);
    } else {
      use(socket_);
    }
  }

  void close_after(Duration time) {
    deadline_.expires_after(time);
    deadline_.async_wait([weak = weak_from_this()](error_code cancelled) {
      if (const auto self = weak.lock(); self && !cancelled && !self->busy_) self->close();
    });
  }

  void read() {
    if (!socket_.is_open()) return;
    site_->connections.splice(site_->connections.end(), site_->connections, place_);
    close_after(site_->options.timeout);
    parser_.emplace().header_limit(site_->options.max_header_bytes);
    parser_->body_limit(site_->options.max_body_bytes);
    asked_for_body_ = false;
    read_header();
  }

  // All of it before any is parsed, because Beast 1.74 applies its limit to each part that arrives.
  void read_header() {
    const std::string_view arrived(static_cast<const char*>(buffer_.data().data()), buffer_.size());
    if (arrived.find("\r\n\r\n") != std::string_view::npos) {
      read_some();
    } else if (arrived.size() >= site_->options.max_header_bytes) {
      write({431}, false);
    } else {
      const Done done = [self = shared_from_this()](error_code error, size_t size) {
        self->buffer_.commit(size);
        if (!error) self->read_header();
      };
      const auto room = buffer_.prepare(site_->options.max_header_bytes - arrived.size());
      with_stream([&](auto& stream) { stream.async_read_some(room, done); });
    }
  }

  // In parts, because in one go Beast 1.74 forgets the body's limit when the body arrives with the header.
  void read_some() {
    const Done done = [self = shared_from_this()](error_code error, size_t) { self->on_read(error); };
    with_stream([&](auto& stream) { http::async_read_some(stream, buffer_, *parser_, done); });
  }

  void on_read(error_code error) {
    if (error == http::error::body_limit) {
      write({413, fmt::format("A request's body may have {} bytes at most\n", site_->options.max_body_bytes)}, false);
    } else if (error == http::error::header_limit || error == http::error::buffer_overflow) {
      write({431}, false);
    } else if (error) {
      return;
    } else if (parser_->is_done()) {
      handle();
    } else if (parser_->is_header_done() && boost::iequals(parser_->get()[http::field::expect], "100-continue") &&
               !asked_for_body_) {
      ask_for_body();
    } else {
      read_some();
    }
  }

  /// The client would otherwise wait a second or more before it sent the body.
  void ask_for_body() {
    asked_for_body_ = true;
    const Done done = [self = shared_from_this()](error_code error, size_t) {
      if (!error) self->read_some();
    };
    with_stream([&](auto& stream) { asio::async_write(stream, asio::buffer(kContinue), done); });
  }

  void handle() {
    busy_ = true;
    const bool keep_alive = parser_->keep_alive();
    site_->handler(
        plain_form(parser_->release()), [self = shared_from_this(), keep_alive](HttpResponse response) mutable {
          const auto executor = self->deadline_.get_executor();
          // The last owner must be on the server's thread.
          asio::post(executor, [self = std::move(self), keep_alive, response = std::move(response)]() mutable {
            self->write(std::move(response), keep_alive);
          });
        });
  }

  void write(HttpResponse response, bool keep_alive) {
    busy_ = false;
    close_after(site_->options.timeout);
    response_ = {};
    response_.result(response.status);
    // AWS's SDKs correct their clocks by this, when a signature has expired.
    response_.set(http::field::date, fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))));
    for (const auto& [name, value] : response.headers) response_.set(name, value);
    response_.body() = response.body.empty() ? std::string(response_.reason()) + '\n' : std::move(response.body);
    response_.keep_alive(keep_alive);
    response_.prepare_payload();
    const Done done = [self = shared_from_this(), keep_alive](error_code error, size_t) {
      if (error) return;
      self->response_ = {};
      if (keep_alive) {
        self->read();
      } else {
        self->linger();
      }
    };
    with_stream([&](auto& stream) { http::async_write(stream, response_, done); });
  }

  void linger() {
    error_code ignored;
    std::ignore = socket_.shutdown(tcp::socket::shutdown_send, ignored);
    close_after(kLinger);
    discard();
  }

  void discard() {
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(buffer_.max_size()),
                            Done([self = shared_from_this()](error_code error, size_t) {
                              if (!error) self->discard();
                            }));
  }

  std::shared_ptr<Site> site_;
  std::list<Connection*>::iterator place_;
  tcp::socket socket_;
  std::optional<asio::ssl::stream<tcp::socket&>> tls_;
  asio::steady_timer deadline_{socket_.get_executor()};
  boost::beast::flat_buffer buffer_{2 * site_->options.max_header_bytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
  bool busy_ = false;
  bool asked_for_body_ = false;
};

class Listener : public std::enable_shared_from_this<Listener> {
 public:
  Listener(tcp::acceptor acceptor, std::shared_ptr<Site> site)
      : acceptor_(std::move(acceptor)), site_(std::move(site)) {}

  void accept() {
    acceptor_.async_accept([self = shared_from_this()](error_code error, tcp::socket socket) {
      if (!error) self->serve(std::move(socket));
      self->pause_.expires_after(error ? 100ms : 0ms);
      self->pause_.async_wait([self](error_code) { self->accept(); });
    });
  }

 private:
  void serve(tcp::socket socket) const try {
    // The quietest gives way, so that idle connections cannot shut out the rest.
    if (site_->connections.size() >= site_->options.max_connections) {
      const auto quietest = std::ranges::find_if_not(site_->connections, &Connection::busy);
      if (quietest == site_->connections.end()) return;
      (*quietest)->close();
    }
    std::make_shared<Connection>(site_, std::move(socket))->start();
  } catch (const std::runtime_error& error) {
    spdlog::warn("Dropped a connection: {}", error.what());
  }

  tcp::acceptor acceptor_;
  asio::steady_timer pause_{acceptor_.get_executor()};
  std::shared_ptr<Site> site_;
};

}  // namespace

std::string serve_http(asio::io_context& io, HttpOptions options, HttpHandler handler) {
  const auto site = std::make_shared<Site>(Site{std::move(options), std::move(handler)});
  const std::string& address = site->options.address;
  const size_t colon = address.rfind(':');
  const auto port = parse_number<uint16_t>(address.substr(colon + 1));
  if (colon == std::string::npos || !port) throw InputError(fmt::format("the address {} is not HOST:PORT", address));
  std::string host = colon == 0 ? "0.0.0.0" : address.substr(0, colon);
  std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
  try {
    const tcp::endpoint endpoint = tcp::resolver(io).resolve(host, std::to_string(*port))->endpoint();
    if (site->uses_tls()) {
      std::ignore = site->tls_context();
    } else if (site->options.plain_only_on_loopback && !endpoint.address().is_loopback()) {
      throw InputError(fmt::format("{} is not loopback, so it needs --tls-cert-file and --tls-key-file", address));
    }
    tcp::acceptor acceptor(io, endpoint);
    std::string bound = fmt::format("{}:{}", host, acceptor.local_endpoint().port());
    std::make_shared<Listener>(std::move(acceptor), site)->accept();
    return bound;
  } catch (const boost::system::system_error& error) {
    throw InputError(fmt::format("cannot listen on {}: {}", address, error.what()));
  }
}

}  // namespace batchjob::service
