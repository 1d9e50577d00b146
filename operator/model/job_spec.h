#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/time.h"
#include "model/dependency.h"

namespace batchjob {

using Labels = std::map<std::string, std::string>;

/// Thousandths of a vCPU.
using Millicpus = int64_t;

constexpr double in_vcpus(Millicpus millicpus) { return static_cast<double>(millicpus) / 1000; }

struct JobId {
  std::string ns;
  std::string name;
  std::string uid;
};

/// One entry of `evaluateOnExit`. An empty pattern is no condition.
struct RetryRule {
  bool retry = false;
  std::string on_exit_code{};
  std::string on_reason{};
  std::string on_status_reason{};
};

struct RetryStrategy {
  unsigned attempts = 1;
  std::vector<RetryRule> rules{};
};

/// `cancel` or `terminate`.
struct StopOrder {
  std::string reason;
  std::optional<IndexSet> indexes{};
  std::vector<StopOrder> earlier{};  ///< Orders that this one took in, oldest first. They keep their own reasons.

  [[nodiscard]] bool covers(Index index) const { return !indexes || indexes->contains(index); }
  /// The order that first named a child that this one covers.
  [[nodiscard]] const StopOrder& first_for(Index index) const {
    const auto first = std::ranges::find_if(earlier, [&](const StopOrder& order) { return order.covers(index); });
    return first == earlier.end() ? *this : *first;
  }
  bool operator==(const StopOrder&) const = default;
};

/// `arrayProperties.packing`.
struct Packing {
  size_t children_per_pod = 1;
  std::chrono::seconds max_seconds{60};
  std::optional<std::vector<std::string>> entrypoint{};  ///< Nothing if it is not stated.
};

/// What decides when a job's children run: its spec, with its definition's defaults.
struct JobSpec {
  bool is_array = false;
  Index size = 1;
  std::optional<Index> parallelism{};
  std::optional<Packing> packing{};
  std::vector<Dependency> dependencies{};
  std::string definition{};  ///< As the user wrote it, or empty.
  std::string run_id{};
  std::string queue{};
  std::string share{};
  int priority = 0;
  RetryStrategy retry{};
  std::optional<Duration> timeout{};
  bool suspend = false;
  std::optional<StopOrder> cancel{};
  std::optional<StopOrder> terminate{};
  int64_t rerun = 0;
  std::optional<Duration> ttl{};
  bool delete_after_ttl = false;
};

/// What each child asks of a compute environment.
struct Needs {
  Millicpus millicpus = 1000;
  Labels node_selector{};
  size_t quota_digest = 0;  ///< Equal for pods that a ResourceQuota cannot tell apart.

  bool operator==(const Needs&) const = default;
};

}  // namespace batchjob
