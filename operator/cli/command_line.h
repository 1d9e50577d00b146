#pragma once

#include <string>
#include <vector>

namespace batchjob::cli {

/// Runs `kubectl batchjob` with these words after it, and returns the exit code. It prints its errors.
int run_command_line(std::vector<std::string> words);

}  // namespace batchjob::cli
