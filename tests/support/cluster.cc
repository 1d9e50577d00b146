#include "support/cluster.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <regex>

#include "base/text.h"

namespace batchjob::test {
namespace {

constexpr const char* kScript = REPO "/hack/cluster";

/// The child gets `farewell` if the tests die, so that nothing outlives them.
pid_t spawn(std::vector<std::string> arguments, const std::string& log, int farewell) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  const pid_t pid = fork();
  if (pid == 0) {
    setsid();
    prctl(PR_SET_PDEATHSIG, farewell);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    execv(argv[0], argv.data());
    _exit(127);
  }
  close(output);
  if (pid < 0) throw std::system_error(errno, std::generic_category(), "fork");
  return pid;
}

int wait_for(pid_t pid) {
  int status = 0;
  waitpid(pid, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace

/// Removes the cluster when told to, or when the tests die.
struct Cluster::Janitor {
  Janitor(const std::string& dir, const std::string& log)
      : pid(spawn({"/bin/sh", "-c", R"(trap '"$0" down "$1"; exit' TERM; while sleep 0.2; do :; done)", kScript, dir},
                  log, SIGTERM)) {}
  Janitor(const Janitor&) = delete;
  Janitor& operator=(const Janitor&) = delete;
  ~Janitor() {
    kill(pid, SIGTERM);
    wait_for(pid);
  }

  pid_t pid;
};

Cluster::Cluster(Nodes nodes, const std::string& kubernetes, int rate_limit) {
  const std::string dir = files.path("cluster");
  janitor_ = std::make_unique<Janitor>(dir, files.path("janitor.log"));
  Command up{.arguments = {kScript, "up", dir}, .environment = {{"KUBERNETES", kubernetes}}, .timeout = 20min};
  if (nodes == Nodes::Real) up.arguments.emplace_back("--node");
  up.environment["KCM_FLAGS"] =
      rate_limit == 0 ? "" : fmt::format("--kube-api-qps={0} --kube-api-burst={0}", rate_limit);
  // A stand-in node sends no heartbeat, for which its pods would be evicted.
  if (nodes == Nodes::StandIn) up.environment["KCM_FLAGS"] += " --controllers=*,-node-lifecycle-controller";
  output_of(up);
  if (nodes == Nodes::Real && setns(open((dir + "/network").c_str(), O_RDONLY | O_CLOEXEC), CLONE_NEWNET) != 0) {
    throw std::system_error(errno, std::generic_category(), "setns");
  }
  operator_kubeconfig = dir + "/kubeconfig";
  session_.emplace(kube::load_config(operator_kubeconfig, ""));
  if (nodes == Nodes::StandIn) send(kube::post("/api/v1/nodes", {{"metadata", {{"name", "stand-in"}}}}));
}

Cluster::~Cluster() = default;

Command Cluster::command(std::vector<std::string> arguments) const {
  if (arguments.front().find('/') == std::string::npos) {
    arguments.front() = files.path("cluster/bin/" + arguments.front());
  }
  return {.arguments = std::move(arguments),
          .environment = {{"KUBECONFIG", files.path("cluster/kubeconfig")},
                          {"HOME", files.path()},
                          {"PATH", fmt::format("{}/bin:{}:/usr/bin:/bin", BUILD, files.path("cluster/bin"))}}};
}

void Cluster::run_script(const char* verb) const { output_of({{kScript, verb, files.path("cluster")}}); }

double Cluster::bytes_sent_to_etcd() const {
  constexpr std::string_view kCounter = "\netcd_network_client_grpc_received_bytes_total ";
  const std::string metrics = output_of({{kScript, "metrics", files.path("cluster")}});
  return std::stod(metrics.substr(metrics.find(kCounter) + kCounter.size()));
}

void Cluster::load_operator_image() const {
  const char* build =
      R"(cd "$2"; [ -e operator.tar ] && exit; "$0/hack/gather" image "$1"/bin/batchjob-* "$1"/bin/kubectl-batchjob
    buildah="buildah --root $2/images --runroot $2/run --storage-driver vfs"
    container=$($buildah from scratch)
    $buildah copy "$container" image /
    $buildah config --user 65532:65532 --entrypoint '["/batchjob-operator"]' "$container"
    $buildah commit "$container" docker-archive:operator.tar:localhost/batchjob-operator:0.1.0
    "$0/hack/cluster" load cluster operator.tar)";
  output_of({{"sh", "-ec", build, REPO, BUILD, files.path()}});
}

CommandResult Cluster::upgrade_chart(std::vector<std::string> flags) const {
  flags.insert(flags.begin(), {"helm", "upgrade", "--install", "batchjob-operator", kChart,
                               "--namespace=batchjob-system", "--create-namespace", "--wait", "--timeout=100s"});
  return run_command(command(std::move(flags)));
}

void Cluster::install_chart() {
  if (const CommandResult result = upgrade_chart({"--set=replicas=0"}); result.exit_code != 0) {
    throw std::runtime_error(result.errors);
  }
  operator_kubeconfig = kubeconfig_for("batchjob-system", "batchjob-operator");
}

std::string Cluster::kubeconfig_for(const std::string& ns, const std::string& account) {
  Json config = yaml(read_file(files.path("cluster/kubeconfig")));
  if (!account.empty()) {
    config["users"][0]["user"]["token"] =
        trim(output_of(command({"kubectl", "create", "token", account, "-n", ns, "--duration=6h"})));
  }
  config["contexts"][0]["context"]["namespace"] = ns;
  return files.write(fmt::format("{}-{}.kubeconfig", ns, account), config.dump());
}

Operator::Operator(Cluster& cluster, std::vector<std::string> flags, const std::string& program) {
  static int started = 0;
  log_ = cluster.files.path(fmt::format("operator-{}.log", ++started));
  const auto chooses_cluster = [](const std::string& flag) { return flag.starts_with("--kubeconfig"); };
  if (std::ranges::none_of(flags, chooses_cluster)) flags.push_back("--kubeconfig=" + cluster.operator_kubeconfig);
  flags.insert(flags.begin(), program);
  pid_ = spawn(std::move(flags), log_, SIGKILL);
}

Operator::~Operator() {
  if (pid_ != 0) end(SIGKILL);
}

void Operator::signal(int number) const { kill(pid_, number); }

void Operator::await_log(const std::string& words) const {
  if (!eventually([&] { return log().find(words) != std::string::npos; })) {
    throw std::runtime_error(fmt::format("the operator never said \"{}\": {}", words, log()));
  }
}

std::string Operator::address() const {
  await_log(" on 127.");
  std::smatch found;
  const std::string said = log();
  std::regex_search(said, found, std::regex(" on (127[0-9.:]+)"));
  return found[1];
}

int Operator::end(int signal) {
  kill(pid_, signal);
  return wait_for(std::exchange(pid_, 0));
}

bool Operator::running() const {
  siginfo_t info{};
  return pid_ != 0 && waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == 0;
}

bool eventually(const std::function<bool()>& condition, Duration limit) {
  const auto end = std::chrono::steady_clock::now() + limit;
  for (Duration pause = 10ms; !condition(); pause = std::min(pause + 10ms, 500ms)) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(pause);
  }
  return true;
}

}  // namespace batchjob::test
