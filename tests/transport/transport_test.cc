#include <atomic>
#include <set>
#include <thread>
#include "kube/asio_loop.h"
#include "kube/https_transport.h"
#include "support/tls_server.h"

namespace batchjob::test {
namespace {

using Exchange = TlsServer::Exchange;

class Transport : public ::testing::Test {
 protected:
  void connect(const TlsServer& server, const std::string& host = "127.0.0.1") {
    config.server = server.url(host);
    if (config.certificate_authority.empty()) config.certificate_authority = server.certificate();
    transport = kube::connect(loop, config);
  }
  void run_until(const std::function<bool()>& done) {
    for (const Duration end = loop.uptime() + 60s; !done() && loop.uptime() < end;) loop.io().run_one_for(10ms);
    ASSERT_TRUE(done());
  }
  kube::Response send(kube::Request request = {.target = "/"}, kube::Transport::OnLine on_line = {}) {
    std::optional<kube::Response> response;
    const auto handle =
        transport->send(std::move(request), [&](const kube::Response& reply) { response = reply; }, std::move(on_line));
    run_until([&] { return response.has_value(); });
    return response.value();
  }
  static void echo_token(Exchange& exchange) { exchange.reply(200, exchange.headers["Authorization"]); }

  kube::AsioLoop loop;
  kube::Config config;
  std::unique_ptr<kube::Transport> transport;
};

TEST_F(Transport, EachLineOfAWatchArrivesOnceAndAtOnce) {
  std::atomic<bool> first_arrived = false;
  const TlsServer server([&](Exchange& exchange) {
    exchange.begin_chunks();
    exchange.chunk("a\nsp");
    first_arrived.wait(false);
    for (const char* piece : {"li", "t\nb\nunfinished", ""}) exchange.chunk(piece);
  });
  connect(server);
  std::vector<std::string> lines;
  EXPECT_TRUE(send({.target = "/"}, [&](std::string_view line) {
                lines.emplace_back(line);
                first_arrived = true;
                first_arrived.notify_all();
              }).ok());
  EXPECT_THAT(lines, ElementsAre("a", "split", "b"));
}

TEST_F(Transport, ARefusedWatchGivesItsBodyAndNoLines) {
  const TlsServer server([](Exchange& exchange) { exchange.reply(429, "busy\n", "Retry-After: 7\r\n"); });
  connect(server);
  const kube::Response response = send({.target = "/"}, [](std::string_view) { FAIL(); });
  EXPECT_EQ(response.body, "busy\n");
  EXPECT_EQ(response.retry_after, 7s);
}

TEST_F(Transport, OnlyItsOwnDeadlineEndsARequest) {
  const TlsServer server([](Exchange& exchange) {
    exchange.begin_chunks();
    if (exchange.target == "/quiet") std::this_thread::sleep_for(600ms);
    while (exchange.target == "/trickle" && exchange.chunk("x")) std::this_thread::sleep_for(20ms);
    exchange.chunk("");
  });
  connect(server);
  EXPECT_EQ(send({.target = "/trickle", .deadline = 300ms}).body, "the request timed out");
  EXPECT_TRUE(send({.target = "/quiet"}, [](std::string_view) {}).ok());
}

TEST_F(Transport, AStalledConsumerHoldsTheServerBack) {
  constexpr size_t kMebibytes = 200;
  std::atomic<size_t> sent = 0;
  const TlsServer server([&](Exchange& exchange) {
    exchange.begin_chunks();
    while (sent < kMebibytes && exchange.chunk(std::string(1 << 20, 'x') + '\n')) ++sent;
    exchange.chunk("");
  });
  connect(server);
  size_t lines = 0;
  send({.target = "/"}, [&](std::string_view) {
    if (++lines > 1) return;
    std::this_thread::sleep_for(1s);
    EXPECT_LT(sent, kMebibytes / 2);
  });
  EXPECT_EQ(lines, kMebibytes);
}

TEST_F(Transport, APostOnADroppedConnectionMayArriveTwiceAndSoMeetsItsOwnName) {
  std::atomic<int> posts = 0;
  const TlsServer server([&](Exchange& exchange) {
    const bool stored = !exchange.body.empty() && ++posts == 1;
    exchange.hang_up = stored;
    if (!stored) exchange.reply(posts > 0 ? 409 : 200, "");
  });
  connect(server);
  send();
  EXPECT_THAT(send({.method = "POST", .target = "/", .body = "{}"}).status, ::testing::AnyOf(0, 409));
}

TEST_F(Transport, FollowsNoRedirectAndKeepsEscapes) {
  const TlsServer server([](Exchange& exchange) { exchange.reply(307, exchange.target, "Location: /elsewhere\r\n"); });
  connect(server);
  const kube::Response response = send({.target = "/a%2Fb?c=d%26e"});
  EXPECT_EQ(response.status, 307);
  EXPECT_EQ(response.body, "/a%2Fb?c=d%26e");
}

TEST_F(Transport, TrustsTheClustersAuthorityAlone) {
  const TlsServer server(echo_token);
  TempDir dir;
  setenv("SSL_CERT_FILE", dir.write("system.pem", server.certificate()).c_str(), 1);
  config.server = server.url();
  transport = kube::connect(loop, config);
  EXPECT_TRUE(send().ok()) << "with no authority of its own, the system's are trusted";
  config.certificate_authority = Certificate().pem;
  connect(server);
  EXPECT_THAT(send().body, HasSubstr("SSL handshake"));
  unsetenv("SSL_CERT_FILE");
}

TEST_F(Transport, ChecksTheServersName) {
  const TlsServer server(echo_token, Certificate("DNS:api.example"));
  for (const char* host : {"127.0.0.1", "localhost"}) {  // the second is its common name
    connect(server, host);
    EXPECT_EQ(send().status, 0);
  }
  config.tls_server_name = "api.example";
  connect(server);
  EXPECT_TRUE(send().ok());
}

TEST_F(Transport, PresentsAClientCertificate) {
  const TlsServer server([](Exchange& exchange) { exchange.reply(exchange.has_client_certificate ? 200 : 401, ""); });
  const Certificate client;
  config.client_certificate.value = client.pem;
  config.client_key.value = client.key;
  connect(server);
  EXPECT_TRUE(send().ok());
  config.client_key.value = Certificate().key;
  connect(server);
  EXPECT_THAT(send().body, HasSubstr("not the client certificate's"));
}

TEST_F(Transport, ReadsARotatedTokenAfterA401) {
  const TlsServer server(
      [](Exchange& exchange) { exchange.reply(exchange.headers["Authorization"] == "Bearer new" ? 200 : 401, ""); });
  TempDir dir;
  config.token.file = dir.write("token", "old");
  connect(server);
  EXPECT_EQ(send().status, 401);
  dir.write("token", "new");
  EXPECT_EQ(send().status, 200);
}

TEST_F(Transport, CancellingAtAnyMomentIsSilent) {
  const TlsServer server([](Exchange& exchange) {
    exchange.begin_chunks();
    while (exchange.chunk("line\n")) std::this_thread::sleep_for(1ms);
  });
  int late = 0;
  for (Duration wait = 0ms; wait < 60ms; wait += 3ms) {
    connect(server);
    auto cancelled = std::make_shared<bool>(false);
    auto handle =
        transport->send({.target = "/"}, [&](const auto&) { ++late; }, [&, cancelled](auto) { late += *cancelled; });
    loop.io().run_for(wait);
    handle.reset();
    *cancelled = true;
    transport.reset();
  }
  loop.io().run_for(100ms);
  EXPECT_EQ(late, 0);
}

TEST_F(Transport, CancellingManyBusyStreamsAtOnceLeavesItWorking) {
  const TlsServer server([](Exchange& exchange) {
    exchange.begin_chunks();
    while (exchange.target == "/busy" && exchange.chunk(std::string(1000, 'x') + '\n')) {
    }
    exchange.chunk("");
  });
  connect(server);
  for (int round = 0; round < 10; ++round) {
    std::set<int> flowing;
    std::vector<kube::Handle> streams;
    streams.reserve(8);
    for (int i = 0; i < 8; ++i) {
      streams.push_back(transport->send({.target = "/busy"}, [](const auto&) {}, [&, i](auto) { flowing.insert(i); }));
    }
    run_until([&] { return flowing.size() == streams.size(); });
    streams.clear();
    ASSERT_TRUE(send().ok());
  }
}

TEST_F(Transport, ExplainsAnAddressThatItCannotUse) {
  config.server = "https://[::1]:6443";
  EXPECT_THAT(error_of([&] { kube::connect(loop, config); }), HasSubstr("use a host name"));
  config.server = "http://127.0.0.1:1";
  EXPECT_THAT(error_of([&] { kube::connect(loop, config); }), HasSubstr("not an https:// URL"));
}

}  // namespace
}  // namespace batchjob::test
