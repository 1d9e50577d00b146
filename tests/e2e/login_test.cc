// The plugin logs in as kubectl does.
#include <boost/asio.hpp>
#include <mutex>

#include "support/scenario.h"

namespace batchjob::test {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;

/// An HTTP proxy on loopback that tunnels every CONNECT to one port of loopback, whatever it names.
class Proxy {
 public:
  explicit Proxy(uint16_t port) : port_(port) { accept(); }
  Proxy(const Proxy&) = delete;
  Proxy& operator=(const Proxy&) = delete;
  ~Proxy() {
    io_.stop();
    thread_.join();
  }

  [[nodiscard]] std::string address() const { return fmt::format("127.0.0.1:{}", acceptor_.local_endpoint().port()); }
  /// The heads of the requests since the last call.
  std::string take_requests() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(requests_, "");
  }

 private:
  using Socket = std::shared_ptr<tcp::socket>;

  void accept() {
    acceptor_.async_accept([this](boost::system::error_code, tcp::socket accepted) {
      const auto client = std::make_shared<tcp::socket>(std::move(accepted));
      const auto server = std::make_shared<tcp::socket>(io_);
      std::string head;
      asio::read_until(*client, asio::dynamic_buffer(head), "\r\n\r\n");
      {
        const std::scoped_lock lock(mutex_);
        requests_ += head;
      }
      server->connect({asio::ip::address_v4::loopback(), port_});
      asio::write(*client, asio::buffer(std::string("HTTP/1.1 200 OK\r\n\r\n")));
      relay(client, server);
      relay(server, client);
      accept();
    });
  }

  static void relay(const Socket& from, const Socket& to) {
    const auto block = std::make_shared<std::array<char, 4096>>();
    from->async_read_some(asio::buffer(*block), [=](boost::system::error_code error, size_t size) {
      if (!error) asio::write(*to, asio::buffer(*block, size), error);
      if (!error) relay(from, to);
    });
  }

  uint16_t port_;
  std::mutex mutex_;
  std::string requests_;
  asio::io_context io_;
  asio::executor_work_guard<asio::io_context::executor_type> working_{io_.get_executor()};
  tcp::acceptor acceptor_{io_, {asio::ip::address_v4::loopback(), 0}};
  std::thread thread_{[this] { io_.run(); }};
};

class Login : public Scenario {
 protected:
  void SetUp() override {
    Scenario::SetUp();
    config = yaml(read_file(cluster().kubeconfig_for(ns)));
  }
  Json& server() { return config["clusters"][0]["cluster"]; }
  Json& user() { return config["users"][0]["user"]; }

  Command list(std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {BUILD "/bin/kubectl-batchjob", "list"});
    Command command = cluster().command(std::move(flags));
    command.environment["KUBECONFIG"] = cluster().files.write("login.kubeconfig", config.dump());
    return command;
  }
  /// `script` runs first, and may read the token from $TOKEN.
  void log_in_with(const std::string& script) {
    const std::string program = cluster().files.write("login", "#!/bin/sh\n" + script + R"(
        printf '{"apiVersion": "client.authentication.k8s.io/v1", "status": {"token": "%s"}}' "$TOKEN")");
    user() = {{"exec",
               {{"apiVersion", "client.authentication.k8s.io/v1"},
                {"command", program},
                {"interactiveMode", "IfAvailable"},
                {"env", Json::array({{{"name", "TOKEN"}, {"value", at(user(), "token")}}})}}}};
  }

  Json config;
};

TEST_F(Login, APromptIsShownAndTheTimeForARequestStartsAfterIt) {
  log_in_with("echo Open the login page >&2; sleep 3");
  const CommandResult result = run_command(list({"--request-timeout=2s"}));
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.errors, StartsWith("Open the login page\n"));
}

TEST_F(Login, OnATerminalAPluginMayReadFromIt) {
  log_in_with(R"([ -t 0 ] && case $KUBERNETES_EXEC_INFO in *'"interactive":true'*) echo it can ask >&2;; esac)");
  Command command = list();
  command.arguments = {"/usr/bin/script", "-qec", command.arguments[0] + " list", "/dev/null"};
  EXPECT_THAT(output_of(command), HasSubstr("it can ask"));
}

TEST_F(Login, ActsAsAnotherUserWithEachOfTheirGroups) {
  kubectl({"create", "rolebinding", "second", "--clusterrole=batchjob-operator", "--group=second"});
  EXPECT_THAT(run_command(list({"--as=somebody"})).errors, HasSubstr(R"(User "somebody" cannot list)"));
  EXPECT_TRUE(eventually(
      [&] { return run_command(list({"--as=somebody", "--as-group=first", "--as-group=second"})).exit_code == 0; },
      20s));
  EXPECT_THAT(run_command(list({"--as=a\r\nX: y"})).errors, HasSubstr("a header cannot carry"));
  user()["as"] = "another";
  EXPECT_THAT(run_command(list()).errors, HasSubstr(R"(User "another" cannot list)"));
}

TEST_F(Login, GoesThroughTheKubeconfigsProxyOrElseTheEnvironments) {
  const std::string url = text(server(), "server");
  Proxy proxy(std::stoi(url.substr(url.rfind(':') + 1)));
  server()["proxy-url"] = "http://me:p%40ss@" + proxy.address();
  EXPECT_EQ(run_command(list()).exit_code, 0);
  EXPECT_THAT(proxy.take_requests(), AllOf(HasSubstr("CONNECT " + url.substr(std::strlen("https://"))),
                                           HasSubstr("Proxy-Authorization: Basic " + to_base64("me:p@ss"))));
  server()["proxy-url"] = "socks5://" + proxy.address();
  EXPECT_THAT(run_command(list()).errors, HasSubstr("only http:// is supported"));

  // Loopback is never reached through the environment's proxy, so the server goes by a name that only the proxy gets.
  server().erase("proxy-url");
  server().update({{"server", "https://cluster.invalid"}, {"tls-server-name", "127.0.0.1"}});
  Command command = list();
  command.environment.insert({{"HTTPS_PROXY", proxy.address()}, {"NO_PROXY", "other.invalid"}});
  EXPECT_EQ(run_command(command).exit_code, 0);
  EXPECT_THAT(proxy.take_requests(), HasSubstr("CONNECT cluster.invalid:443"));
}

TEST_F(Login, GivesUpOnASilentServerAfterTheRequestTimeout) {
  asio::io_context io;
  const tcp::acceptor silent(io, {asio::ip::address_v4::loopback(), 0});
  server()["server"] = fmt::format("https://127.0.0.1:{}", silent.local_endpoint().port());
  Command command = list({"--request-timeout=300ms"});
  command.timeout = 25s;  // less than the usual deadline
  EXPECT_THAT(run_command(command).errors, HasSubstr("the request timed out"));
  EXPECT_THAT(run_command(list({"--request-timeout=soon"})).errors, HasSubstr("write a time such as 30s"));
}

}  // namespace
}  // namespace batchjob::test
