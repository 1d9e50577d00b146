#include "base/system.h"

#include <fmt/format.h>

#include <utility>  // before Asio 1.74, which forgets it

#include <boost/asio/io_context.hpp>
#include <boost/process.hpp>
#include <boost/process/extend.hpp>
#include <cstring>
#include <fstream>
#include <future>
#include <sstream>

#include "base/text.h"

namespace batchjob {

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
  namespace process = boost::process;
  const std::string& name = command.arguments.at(0);
  const auto program = name.find('/') == std::string::npos ? process::search_path(name) : name;
  if (program.empty()) throw InputError(fmt::format("{} is not on PATH", name));
  // Boost 1.74's own environment type reads past the end of short entries.
  std::vector<std::string> added;
  std::vector<char*> environment;
  added.reserve(command.environment.size());
  environment.reserve(command.environment.size());
  for (const auto& [key, value] : command.environment)
    environment.push_back(added.emplace_back(key + '=' + value).data());
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!command.environment.contains(std::string(*entry, std::strcspn(*entry, "=")))) environment.push_back(*entry);
  }
  environment.push_back(nullptr);
  // And its own list of arguments cannot hold an empty one.
  std::vector<std::string> words = command.arguments;
  words.front() = program.string();
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  const auto set_up = [&](auto& executor) {
    executor.env = environment.data();
    executor.cmd_line = arguments.data();
  };

  boost::asio::io_context io;
  std::future<std::string> output;
  std::future<std::string> errors;
  std::error_code error;
  const auto spawn = [&](auto&&... streams) {
    return process::child(process::exe = program, process::extend::on_setup = set_up, (process::std_out > output), io,
                          error, std::forward<decltype(streams)>(streams)...);
  };
  process::child child;
  switch (command.shares) {
    case Shares::Nothing:
      child = spawn(process::std_in<process::null, process::std_err> errors);
      break;
    case Shares::Errors:
      child = spawn(process::std_in < process::null);
      break;
    case Shares::InputAndErrors:
      child = spawn();
      break;
  }
  if (error) throw InputError(fmt::format("cannot run {}: {}", name, error.message()));
  io.run_for(command.timeout);
  if (!io.stopped()) throw InputError(fmt::format("{} did not end within {} s", name, command.timeout / 1s));
  child.wait();
  return {.exit_code = child.exit_code(), .output = output.get(), .errors = errors.valid() ? errors.get() : ""};
}

}  // namespace batchjob
