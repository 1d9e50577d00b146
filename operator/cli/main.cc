#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "cli/command_line.h"

int main(int argc, char** argv) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("plugin"));
  spdlog::set_pattern("%l: %v");
  return batchjob::cli::run_command_line({argv + 1, argv + argc});
}
