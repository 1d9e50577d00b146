#include "support/tls_server.h"

#include <fmt/format.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <list>
#include <thread>

namespace batchjob::test {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;

Certificate::Certificate(const std::string& names) {
  const TempDir dir;
  output_of(
      {{"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-subj",
        "/CN=localhost", "-addext", "subjectAltName=" + names, "-keyout", dir.path("key"), "-out", dir.path("pem")}});
  pem = read_file(dir.path("pem"));
  key = read_file(dir.path("key"));
}

void TlsServer::Exchange::reply(int status, const std::string& content, const std::string& more_headers) const {
  send(fmt::format("HTTP/1.1 {} X\r\nContent-Type: application/json\r\nContent-Length: {}\r\n{}\r\n{}", status,
                   content.size(), more_headers, content));
}

void TlsServer::Exchange::begin_chunks() const { send("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"); }

bool TlsServer::Exchange::chunk(const std::string& content) const {
  return send(fmt::format("{:x}\r\n{}\r\n", content.size(), content));
}

struct TlsServer::State {
  using Stream = asio::ssl::stream<tcp::socket>;

  void serve(Stream& stream) const {
    boost::system::error_code error;
    boost::beast::flat_buffer buffer;
    std::ignore = stream.handshake(Stream::server, error);
    for (bool reused = false; !error; reused = true) {
      http::request<http::string_body> request;
      http::read(stream, buffer, request, error);
      if (error) break;
      Exchange exchange{.target = std::string(request.target()),
                        .body = request.body(),
                        .headers = {},
                        .has_client_certificate = SSL_get0_peer_certificate(stream.native_handle()) != nullptr,
                        .reused = reused,
                        .send = [&](const std::string& bytes) {
                          if (!error) asio::write(stream, asio::buffer(bytes), error);
                          return !error;
                        }};
      for (const auto& field : request) exchange.headers[std::string(field.name_string())] = std::string(field.value());
      handler(exchange);
      if (exchange.hang_up) break;
    }
    shutdown(stream.next_layer().native_handle(), SHUT_RDWR);
  }

  void accept() {
    for (boost::system::error_code error; !error;) {
      Stream& stream = streams.emplace_back(io, tls);
      if (!acceptor.accept(stream.next_layer(), error)) threads.emplace_back([this, &stream] { serve(stream); });
    }
  }

  std::function<void(Exchange&)> handler;
  asio::io_context io;
  asio::ssl::context tls{asio::ssl::context::tls_server};
  tcp::acceptor acceptor{io, {asio::ip::address_v4::loopback(), 0}};
  std::list<Stream> streams;
  std::list<std::jthread> threads;
  std::thread accepting;
};

TlsServer::TlsServer(std::function<void(Exchange&)> handler, Certificate certificate)
    : certificate_(std::move(certificate)), state_(std::make_unique<State>()) {
  state_->handler = std::move(handler);
  state_->tls.use_certificate_chain(asio::buffer(certificate_.pem));
  state_->tls.use_private_key(asio::buffer(certificate_.key), asio::ssl::context::pem);
  SSL_CTX_set_verify(state_->tls.native_handle(), SSL_VERIFY_PEER, [](int, X509_STORE_CTX*) { return 1; });
  state_->accepting = std::thread([this] { state_->accept(); });
}

TlsServer::~TlsServer() {
  shutdown(state_->acceptor.native_handle(), SHUT_RDWR);
  state_->accepting.join();
  for (auto& stream : state_->streams) shutdown(stream.next_layer().native_handle(), SHUT_RDWR);
}

std::string TlsServer::url(const std::string& host) const {
  return fmt::format("https://{}:{}", host, state_->acceptor.local_endpoint().port());
}

}  // namespace batchjob::test
