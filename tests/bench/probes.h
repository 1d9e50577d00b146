#pragma once

#include <unistd.h>

#include <regex>

#include "bench/stage.h"

// What can be read from a running process.
namespace batchjob::bench {

/// `field` is VmRSS, or VmHWM for its peak.
inline double mebibytes(pid_t pid, const std::string& field) {
  const std::string status = read_file(fmt::format("/proc/{}/status", pid));
  return std::stod(status.substr(status.find(field + ':') + field.size() + 1)) / 1024;
}

inline double cpu_seconds(pid_t pid) {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0) {
    throw std::runtime_error("it has ended");
  }
  return static_cast<double>(used.tv_sec) + (static_cast<double>(used.tv_nsec) / 1e9);
}

/// The operator's own count of its requests whose labels match a pattern.
inline double requests_of(const test::Operator& process, const std::string& labels) {
  const std::string metrics =
      test::output_of({{"curl", "-s", "--noproxy", "*", "http://" + process.address() + "/metrics"}});
  const std::regex line(R"re(batchjob_api_requests_total\{.*)re" + labels + R"re(.*\} (.+))re");
  double requests = 0;
  for (std::sregex_iterator match(metrics.begin(), metrics.end(), line); match != std::sregex_iterator(); ++match) {
    requests += std::stod((*match)[1]);
  }
  return requests;
}

/// With its lease's.
inline double writes_of(const test::Operator& process) {
  return requests_of(process, "method=\"(?:POST|PUT|PATCH|DELETE)\"");
}

inline double quantile(std::vector<double> values, double fraction) {
  std::ranges::sort(values);
  return values.at(static_cast<size_t>(fraction * static_cast<double>(values.size())));
}

inline double median_seconds(const std::function<void()>& action) {
  std::vector<double> times;
  for (int i = 0; i < 5; ++i) {
    const double since = seconds_now();
    action();
    times.push_back(seconds_now() - since);
  }
  return quantile(times, 0.5);
}

inline double time_plugin(Stage& stage, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"kubectl", "batchjob"});
  return median_seconds([&] { test::output_of(stage.cluster.command(arguments)); });
}

}  // namespace batchjob::bench
