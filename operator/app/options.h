#pragma once

#include <string>
#include <variant>
#include <vector>

#include "control/write_budget.h"
#include "plan/limits.h"
#include "service/flags.h"

namespace batchjob::app {

struct Options : service::CommonFlags {
  std::vector<std::string> namespaces;
  bool leader_elect = true;
  std::string http_address = "127.0.0.1:0";
  std::string runner_image = "localhost/batchjob-operator:" BATCHJOB_VERSION;
  size_t max_bytes_per_second = control::WriteBudget::kDefaultBytesPerSecond;
  plan::Limits limits;
};

/// The options or, once help or a mistake has been printed, the exit code.
std::variant<Options, int> parse_options(int argc, const char* const* argv);

}  // namespace batchjob::app
