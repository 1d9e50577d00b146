#include "runner/processes.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>

#include "base/text.h"

namespace batchjob::runner {
namespace {

/// As a shell and a container runtime give it.
constexpr int kCodeOfSignals = 128;
constexpr size_t kBytesOfRead = size_t{64} << 10U;
/// A process may enlarge its pipe to 1 MiB.
constexpr int kReadsOfFullPipe = 16;

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::optional<pid_t> parent_of(const std::filesystem::path& process) {
  // The line is `PID (NAME) STATE PARENT …`, and the name may hold anything.
  const std::string line = File::for_reading(process / "stat").contents();
  std::string_view fields = line;
  fields.remove_prefix(std::min(line.rfind(") ") + 2, line.size()));
  take_until(fields, ' ');
  return parse_number<pid_t>(take_until(fields, ' '));
}

/// Whatever a child leaves behind comes to have the runner as its parent. Others in the container, such as the shell of
/// a `kubectl exec`, do not.
void kill_leftovers() {
  for (pid_t reaped = waitpid(-1, nullptr, WNOHANG); reaped != -1; reaped = waitpid(-1, nullptr, WNOHANG)) {
    if (reaped != 0) continue;
    bool any_killed = false;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
      const auto pid = parse_number<pid_t>(entry.path().filename().native());
      if (pid && parent_of(entry) == getpid() && kill(*pid, SIGKILL) == 0) any_killed = true;
    }
    if (!any_killed) return;  // one that has become another user is out of reach
    waitpid(-1, nullptr, 0);
  }
}

}  // namespace

Processes::Processes() {
  checked(prctl(PR_SET_CHILD_SUBREAPER, 1), "cannot adopt orphans");
  sigset_t all;
  sigfillset(&all);
  checked(sigprocmask(SIG_BLOCK, &all, nullptr), "cannot block signals");  // NOLINT(concurrency-mt-unsafe)
  sigdelset(&all, SIGPIPE);                                                // which only says that the log is closed
  signals_ = File(checked(signalfd(-1, &all, SFD_CLOEXEC | SFD_NONBLOCK), "cannot take signals"));
}

int Processes::start(Command command) {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
  pipe_ = File(ends[0]);
  const File written(ends[1]);
  checked(fcntl(pipe_.descriptor(), F_SETFL, O_NONBLOCK), "cannot set up a pipe");

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, written.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, written.descriptor(), STDERR_FILENO);
  // In a session of its own, a script's `kill 0` does not reach the runner.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);

  const std::vector<char*> words = pointers_to(command.words);
  const int error =
      posix_spawnp(&child_, words[0], &files, &attributes, words.data(), pointers_to(command.variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

std::optional<int> Processes::wait(Output& output, std::chrono::milliseconds limit) {
  std::array<pollfd, 2> sources = {{{signals_.descriptor(), POLLIN, 0}, {pipe_.descriptor(), POLLIN, 0}}};
  poll(sources.data(), sources.size(), static_cast<int>(limit.count()));
  if (sources[1].revents != 0) pass_on_output(output);
  take_signals();
  const std::optional<int> code = reap();
  if (!code) return std::nullopt;
  kill_leftovers();
  // A leftover that could not be killed may write for ever.
  for (int reads = 0; reads < kReadsOfFullPipe && pipe_.is_open(); ++reads) {
    if (!pass_on_output(output)) break;
  }
  output.finish();
  return code;
}

void Processes::signal_child(int signal) const {
  if (child_ != 0) kill(child_, signal);
}

bool Processes::told_to_stop() {
  take_signals();
  return told_to_stop_;
}

void Processes::take_signals() {
  for (signalfd_siginfo signal{}; read(signals_.descriptor(), &signal, sizeof signal) > 0;) {
    if (signal.ssi_signo == SIGCHLD) continue;
    if (signal.ssi_signo != SIGCONT && signal.ssi_signo != SIGURG) told_to_stop_ = true;
    signal_child(static_cast<int>(signal.ssi_signo));
  }
}

bool Processes::pass_on_output(Output& output) {
  static std::array<char, kBytesOfRead> buffer;
  const ssize_t size = read(pipe_.descriptor(), buffer.data(), buffer.size());
  if (size == 0) pipe_ = File();
  if (size > 0) output.add({buffer.data(), static_cast<size_t>(size)});
  return size > 0;
}

std::optional<int> Processes::reap() {
  int status = 0;
  for (pid_t reaped = waitpid(-1, &status, WNOHANG); reaped > 0; reaped = waitpid(-1, &status, WNOHANG)) {
    if (reaped != child_) continue;
    child_ = 0;
    return WIFSIGNALED(status) ? kCodeOfSignals + WTERMSIG(status) : WEXITSTATUS(status);
  }
  return std::nullopt;
}

}  // namespace batchjob::runner
