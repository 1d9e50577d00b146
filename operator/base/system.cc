#include "base/system.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/read.hpp>
#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

#include "base/text.h"

namespace batchjob {
namespace {

namespace asio = boost::asio;

/// Gathers what a command writes to one of its streams, while `io` runs.
class Capture {
 public:
  explicit Capture(asio::io_context& io) : ours_(io), theirs_(io) {}

  void connect(int stream, posix_spawn_file_actions_t& actions) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "no pipe");
    ours_.assign(ends[0]);
    theirs_.assign(ends[1]);
    posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
    asio::async_read(ours_, asio::dynamic_buffer(text), [](boost::system::error_code, size_t) {});
  }
  /// Call it once the command has its own copy, or the read would never end.
  void close_their_end() { theirs_.close(); }

  std::string text;

 private:
  asio::posix::stream_descriptor ours_;
  asio::posix::stream_descriptor theirs_;
};

std::vector<std::string> environment_for(const Command& command) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string ours = *entry;
    if (!command.environment.contains(ours.substr(0, ours.find('=')))) entries.push_back(ours);
  }
  for (const auto& [name, value] : command.environment) entries.push_back(name + '=' + value);
  return entries;
}

std::vector<char*> c_strings(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

pid_t spawn(const Command& command, Capture& output, Capture& errors) {
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  const std::unique_ptr<posix_spawn_file_actions_t, int (*)(posix_spawn_file_actions_t*)> owner(
      &actions, posix_spawn_file_actions_destroy);
  output.connect(STDOUT_FILENO, actions);
  if (command.shares == Shares::Nothing) errors.connect(STDERR_FILENO, actions);
  if (command.shares != Shares::InputAndErrors) {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  }
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = environment_for(command);
  const std::string& name = command.arguments.at(0);
  std::signal(SIGCHLD, SIG_DFL);  // if our parent had it ignored, the exit code would be discarded
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, name.c_str(), &actions, nullptr, c_strings(arguments).data(), c_strings(environment).data());
  if (error == ENOENT && name.find('/') == std::string::npos) {
    throw InputError(name + " is not on PATH, or its interpreter is missing");
  }
  if (error != 0) throw InputError(fmt::format("cannot run {}: {}", name, std::generic_category().message(error)));
  output.close_their_end();
  errors.close_their_end();
  return child;
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(fmt::format("cannot read {}: {}", path.string(), std::generic_category().message(errno)));
  std::ostringstream content;
  content << file.rdbuf();
  return std::move(content).str();
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

CommandResult run_command(const Command& command) {
  const auto deadline = std::chrono::steady_clock::now() + command.timeout;
  asio::io_context io;
  Capture output(io);
  Capture errors(io);
  const pid_t child = spawn(command, output, errors);
  io.run_until(deadline);
  // It has closed its streams, so nearly always it has ended or is about to.
  while (std::chrono::steady_clock::now() < deadline) {
    int status = 0;
    if (waitpid(child, &status, WNOHANG) == child) {
      const int exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
      return {exit_code, std::move(output.text), std::move(errors.text)};
    }
    std::this_thread::sleep_for(1ms);
  }
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  throw InputError(fmt::format("{} did not end within {} s", command.arguments.front(), command.timeout / 1s));
}

}  // namespace batchjob
