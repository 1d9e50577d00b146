#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/time.h"
#include "model/dependency.h"
#include "model/items.h"

namespace batchjob {

using Labels = std::map<std::string, std::string>;

/// Thousandths of a vCPU.
using Millicpus = int64_t;

constexpr double in_vcpus(Millicpus millicpus) { return static_cast<double>(millicpus) / 1000; }

/// Of consumable resources, by name.
using Quantities = std::map<std::string, int64_t>;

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
  double memory_factor = 1;
};

struct RetryStrategy {
  unsigned attempts = 1;
  std::vector<RetryRule> rules{};
  Duration backoff{};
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

/// `arrayProperties.items`.
namespace items_from {

struct ConfigMap {
  std::string name;
  std::string key;

  bool operator==(const ConfigMap&) const = default;
};
struct Matrix {
  std::vector<Items::Column> columns;

  bool operator==(const Matrix&) const = default;
};
struct Prerequisite {
  std::string job;

  bool operator==(const Prerequisite&) const = default;
};

}  // namespace items_from

using ItemSource = std::variant<items_from::ConfigMap, items_from::Matrix, items_from::Prerequisite>;

/// Of a multi-node job.
struct NodeLayout {
  Index count = 1;
  Index main = 0;

  bool operator==(const NodeLayout&) const = default;
};

/// A number of children, or a share of them.
struct FailureLimit {
  size_t children = 0;
  size_t per_100000 = 0;

  [[nodiscard]] size_t rounded_down(Index size) const { return children + (per_100000 * size / 100'000); }
  [[nodiscard]] size_t rounded_up(Index size) const { return children + (((per_100000 * size) + 99'999) / 100'000); }
};

/// A job with no children of its own has one that stands in for them, and never gets a pod. Through it, the job waits,
/// fails, is skipped and comes back by the same rules as any other.
enum class Sizing : uint8_t {
  Known,
  Unknown,  ///< It has no copy of its items yet.
  Empty,    ///< It has 0 items. The stand-in succeeds when its prerequisites hold.
};

/// What decides when a job's children run: its spec, with its definition's defaults.
struct JobSpec {
  bool is_array = false;
  Sizing sizing = Sizing::Known;
  Index size = 1;  ///< A stand-in counts.
  std::optional<ItemSource> items{};
  std::optional<size_t> items_entry{};  ///< The dependency that they come from, if they do.
  FailureLimit tolerated_failures{};
  std::optional<FailureLimit> stop_after_failures{};
  std::optional<Index> parallelism{};
  std::optional<Packing> packing{};
  std::optional<NodeLayout> nodes{};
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
  IndexSet rerun_indexes{};
  std::optional<Duration> ttl{};
  bool delete_after_ttl = false;

  /// A stand-in does not count.
  [[nodiscard]] Index children() const { return sizing == Sizing::Known ? size : 0; }
  /// Of a job with items, once it has its copy.
  void set_children(Index count) {
    size = std::max<Index>(count, 1);
    sizing = count == 0 ? Sizing::Empty : Sizing::Known;
  }
};

/// What one pod asks for.
struct PodNeeds {
  Millicpus millicpus = 1000;
  Labels node_selector{};
  Quantities consumables{};
  size_t quota_digest = 0;  ///< Equal for pods that a ResourceQuota cannot tell apart.

  bool operator==(const PodNeeds&) const = default;
};

/// Nodes of a multi-node job that have the same template. The main node is in no group.
struct NodeGroup {
  IndexSet nodes;
  PodNeeds each;

  bool operator==(const NodeGroup&) const = default;
};

/// What each child asks for.
struct Needs {
  PodNeeds pod{};  ///< In a multi-node job, the main node's.
  std::optional<NodeLayout> nodes{};
  std::vector<NodeGroup> groups{};

  bool operator==(const Needs&) const = default;
};

}  // namespace batchjob
