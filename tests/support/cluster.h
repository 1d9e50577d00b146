#pragma once

#include <future>
#include <memory>
#include <thread>

#include "client/session.h"
#include "support/files.h"

namespace batchjob::test {

inline constexpr const char* kChart = REPO "/charts/batchjob-operator";

/// A cluster that hack/cluster started for these tests, with the chart installed and no operator pod.
class Cluster {
 public:
  enum class Nodes : uint8_t { StandIn, Real };

  /// With a real node, the calling thread and all that it starts move into the cluster's network.
  /// `rate_limit` is the controller manager's, in requests a second; 0 leaves it as shipped.
  explicit Cluster(Nodes nodes, const std::string& kubernetes = "1.34", int rate_limit = 200);
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  ~Cluster();

  /// Runs kubectl, with our plugin, or helm, or a program by its path, as the cluster's administrator.
  [[nodiscard]] Command command(std::vector<std::string> arguments) const;
  /// With that default namespace, for one of its service accounts or else the administrator.
  std::string kubeconfig_for(const std::string& ns, const std::string& account = "");
  /// With no operator pod.
  void install_chart();
  [[nodiscard]] CommandResult upgrade_chart(std::vector<std::string> flags) const;
  /// Gives the real node an image of the programs as they were built.
  void load_operator_image() const;
  void restart_api_server() const { run_script("restart"); }
  [[nodiscard]] pid_t pid_of(const std::string& program) const {
    return std::stoi(read_file(files.path("cluster/" + program + ".pid")));
  }
  /// All that etcd's clients have sent it.
  [[nodiscard]] double bytes_sent_to_etcd() const;
  void compact_etcd() const { run_script("compact"); }

  /// After this no callback runs, so what they use may go.
  void stop_loop() { session_->stop(); }
  /// Ahead of the stand-in nodes' requests.
  kube::Response send(kube::Request request) { return session_->send(std::move(request), kube::Lane::Immediate); }
  /// Runs `action` on the thread of the test's own client, and waits for it.
  void on_loop(const std::function<void(kube::Client&)>& action) { session_->on_loop(action); }

  TempDir files;
  /// The chart's service account, so that every test proves the chart's RBAC too.
  std::string operator_kubeconfig;

 private:
  struct Janitor;

  void run_script(const char* verb) const;

  std::unique_ptr<Janitor> janitor_;
  std::optional<client::Session> session_;
};

/// A batchjob-operator process, or one of another program that takes --kubeconfig.
class Operator {
 public:
  Operator(Cluster& cluster, std::vector<std::string> flags,
           const std::string& program = BUILD "/bin/batchjob-operator");
  Operator(const Operator&) = delete;
  Operator& operator=(const Operator&) = delete;
  ~Operator();

  /// Sends the signal, if any, and returns the exit code.
  int end(int signal);
  void signal(int number) const;
  void await_log(const std::string& words) const;
  /// Of its HTTP port.
  [[nodiscard]] std::string address() const;
  [[nodiscard]] pid_t pid() const { return pid_; }
  [[nodiscard]] bool running() const;
  [[nodiscard]] std::string log() const { return read_file(log_); }

 private:
  std::string log_;
  pid_t pid_ = 0;
};

/// Polls until `condition` holds. The limit only keeps a broken test from hanging.
bool eventually(const std::function<bool()>& condition, Duration limit = 90s);

}  // namespace batchjob::test
