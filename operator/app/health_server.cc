#include "app/health_server.h"

#include <fmt/format.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <deque>

#include "base/text.h"
#include "base/time.h"

namespace batchjob::app {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
using boost::asio::ip::tcp;

constexpr size_t kMaxConnections = 64;
constexpr size_t kMaxHeaderBytes = size_t{16} << 10U;
constexpr Duration kConnectionTimeout = 5s;

/// One request, with no body, and its answer.
struct Connection {
  explicit Connection(tcp::socket socket) : stream(std::move(socket)) {}

  beast::tcp_stream stream;
  beast::flat_buffer buffer{kMaxHeaderBytes};
  http::request_parser<http::empty_body> parser;
  http::response<http::string_body> response;
};

class Server : public std::enable_shared_from_this<Server> {
 public:
  Server(tcp::acceptor acceptor, std::function<bool()> ready)
      : acceptor_(std::move(acceptor)), ready_(std::move(ready)) {}

  void accept() {
    acceptor_.async_accept([self = shared_from_this()](beast::error_code error, tcp::socket socket) {
      if (!error) self->serve(std::make_shared<Connection>(std::move(socket)));
      self->pause_.expires_after(error ? 100ms : 0ms);
      self->pause_.async_wait([self](beast::error_code) { self->accept(); });
    });
  }

 private:
  void serve(const std::shared_ptr<Connection>& connection) {
    // The oldest gives way, so that idle connections cannot shut out the kubelet's probe.
    if (recent_.size() == kMaxConnections) {
      if (const auto oldest = recent_.front().lock()) oldest->stream.close();
      recent_.pop_front();
    }
    recent_.push_back(connection);
    connection->stream.expires_after(kConnectionTimeout);
    connection->parser.header_limit(kMaxHeaderBytes);
    http::async_read_header(connection->stream, connection->buffer, connection->parser,
                            [self = shared_from_this(), connection](beast::error_code error, size_t) {
                              if (!error) self->answer(connection);
                            });
  }

  void answer(const std::shared_ptr<Connection>& connection) const {
    const auto target = connection->parser.get().target();
    auto& response = connection->response;
    if (target == "/readyz" && !ready_()) response.result(http::status::service_unavailable);
    if (target != "/readyz" && target != "/healthz") response.result(http::status::not_found);
    response.body() = std::string(response.reason()) + '\n';
    response.keep_alive(false);
    response.prepare_payload();
    http::async_write(connection->stream, response, [connection](beast::error_code, size_t) {});
  }

  tcp::acceptor acceptor_;
  boost::asio::steady_timer pause_{acceptor_.get_executor()};
  std::function<bool()> ready_;
  std::deque<std::weak_ptr<Connection>> recent_;
};

}  // namespace

std::string serve_health(boost::asio::io_context& io, const std::string& address, std::function<bool()> ready) try {
  const size_t colon = address.rfind(':');
  const auto port = parse_number<uint16_t>(address.substr(colon + 1));
  if (colon == std::string::npos || !port) throw InputError(fmt::format("--http-address {} is not HOST:PORT", address));
  std::string host = colon == 0 ? "0.0.0.0" : address.substr(0, colon);
  std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
  tcp::acceptor acceptor(io, tcp::resolver(io).resolve(host, std::to_string(*port))->endpoint());
  std::string bound = fmt::format("{}:{}", host, acceptor.local_endpoint().port());
  std::make_shared<Server>(std::move(acceptor), std::move(ready))->accept();
  return bound;
} catch (const boost::system::system_error& error) {
  throw InputError(fmt::format("cannot listen on {}: {}", address, error.what()));
}

}  // namespace batchjob::app
