#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/time.h"

namespace batchjob {

/// Throws InputError, which names the file.
std::string read_file(const std::filesystem::path& path);

/// Empty if the variable is not set.
std::string environment_variable(const char* name);

/// Which of our own streams a command shares, as one that talks to the user must.
enum class Shares : uint8_t { Nothing, Errors, InputAndErrors };

struct Command {
  std::vector<std::string> arguments{};  ///< The first is a path, or a name to look for on PATH. No shell reads them.
  std::map<std::string, std::string> environment{};  ///< Added to ours.
  Duration timeout = 2min;
  Shares shares = Shares::Nothing;
};

struct CommandResult {
  int exit_code = 0;
  std::string output;
  std::string errors;
};

/// Blocks until the command ends. Throws InputError if it cannot start or passes its timeout.
CommandResult run_command(const Command& command);

}  // namespace batchjob
