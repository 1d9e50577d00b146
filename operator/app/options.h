#pragma once

#include <string>
#include <variant>
#include <vector>

#include "plan/stopping.h"

namespace batchjob::app {

struct Options {
  std::string kubeconfig;
  std::string context;
  std::vector<std::string> namespaces;
  bool leader_elect = true;
  std::string http_address = "127.0.0.1:0";
  size_t max_requests_in_flight = 16;
  plan::Limits limits;
  std::string log_level = "info";
  std::string log_format = "text";
};

/// The options or, once help or a mistake has been printed, the exit code.
std::variant<Options, int> parse_options(int argc, const char* const* argv);

}  // namespace batchjob::app
