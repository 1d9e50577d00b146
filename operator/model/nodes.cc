#include "model/nodes.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/consumables.h"
#include "model/limits.h"

namespace batchjob {
namespace {

/// `targetNodes`, with both ends counted.
struct NodeRange {
  explicit NodeRange(const Json& entry) : written(spelled(at(entry, "targetNodes"))) {
    const size_t colon = written.find(':');
    first = parse_number<Index>(written.substr(0, colon)).value_or(0);
    last = colon == std::string::npos ? first : parse_number<Index>(written.substr(colon + 1)).value_or(UINT32_MAX);
  }

  [[nodiscard]] bool contains(Index node) const { return first <= node && node <= last; }
  /// Of 4 nodes, "2:" is within "0:3".
  [[nodiscard]] bool is_within(const NodeRange& other, Index count) const {
    const bool other_has_the_rest = other.contains(count - 1) && other.first < first;
    return other.contains(first) && (other.contains(last) || other_has_the_rest);
  }

  std::string written;
  Index first = 0;
  Index last = 0;
};

const Json& ranges_of(const Json& spec) { return at(spec, "nodeProperties", "nodeRangeProperties"); }
const Json& overrides_of(const Json& spec) { return at(spec, "nodeOverrides", "nodePropertyOverrides"); }

/// The innermost entry that has the node, or null.
const Json* entry_for(Index node, const Json& entries, const Json& spec) {
  const Index count = read_node_layout(spec).value().count;
  const Json* innermost = nullptr;
  for (const Json& entry : entries) {
    const NodeRange range(entry);
    if (range.contains(node) && (innermost == nullptr || range.is_within(NodeRange(*innermost), count))) {
      innermost = &entry;
    }
  }
  return innermost;
}

const Json& range_for(Index node, const Json& spec) {
  const Json* range = entry_for(node, ranges_of(spec), spec);
  if (range == nullptr) throw InputError(fmt::format("nodeRangeProperties: node {} is in no targetNodes", node));
  return *range;
}

void check_ranges(const Json& entries, const char* field, Index count) {
  std::vector<NodeRange> earlier;
  for (const Json& entry : entries) {
    NodeRange range(entry);
    if (range.first > range.last || range.first >= count) {
      throw InputError(fmt::format("{}: targetNodes {} has none of the {} nodes", field, range.written, count));
    }
    for (const NodeRange& other : earlier) {
      const bool overlap = range.first <= other.last && other.first <= range.last;
      if (!overlap || range.is_within(other, count) != other.is_within(range, count)) continue;
      throw InputError(fmt::format("{}: targetNodes {} and {} overlap, and neither is the inner one", field,
                                   other.written, range.written));
    }
    earlier.push_back(std::move(range));
  }
}

/// A range's quantities are for each of its nodes. The job's own are taken once, by the main node.
Json requirements_of(const Json& node_spec, const Quantities& of_job) {
  Json list = Json::array();
  for (const Quantities& quantities : {read_requirements(node_spec), of_job}) {
    for (const auto& [name, quantity] : quantities) {
      list.push_back({{"consumableResource", name}, {"quantity", quantity}});
    }
  }
  return {{"consumableResourceList", std::move(list)}};
}

}  // namespace

std::optional<NodeLayout> read_node_layout(const Json& spec) {
  if (!spec.contains("nodeProperties")) return std::nullopt;
  const int64_t defined = integer(spec, "nodeProperties", "numNodes").value_or(1);
  const int64_t count = integer(spec, "nodeOverrides", "numNodes").value_or(defined);
  const int64_t main = integer(spec, "nodeProperties", "mainNode").value_or(0);
  return NodeLayout{static_cast<Index>(std::clamp<int64_t>(count, 1, kMaxNodes)),
                    static_cast<Index>(std::clamp<int64_t>(main, 0, kMaxNodes))};
}

void check_nodes(const Json& spec) {
  const std::optional<NodeLayout> layout = read_node_layout(spec);
  if (!layout) {
    if (is_set(at(spec, "nodeOverrides"))) throw InputError("nodeOverrides applies only to nodeProperties");
    return;
  }
  if (spec.contains("arrayProperties")) throw InputError("an array cannot be a multi-node job");
  for (const char* field : {"containerOverrides", "eksPropertiesOverride", "ecsPropertiesOverride"}) {
    if (is_set(at(spec, field))) {
      throw InputError(fmt::format("{} does not apply to nodeProperties; use nodeOverrides", field));
    }
  }
  if (layout->main >= layout->count) {
    throw InputError(
        fmt::format("mainNode is {}, and must be below numNodes, which is {}", layout->main, layout->count));
  }
  check_ranges(ranges_of(spec), "nodeRangeProperties", layout->count);
  check_ranges(overrides_of(spec), "nodePropertyOverrides", layout->count);
}

std::vector<IndexSet> group_nodes(const Json& spec) {
  const NodeLayout layout = read_node_layout(spec).value();
  std::vector<IndexSet> groups;
  std::map<std::pair<const Json*, const Json*>, size_t> positions;
  for (Index node = 0; node < layout.count; ++node) {
    if (node == layout.main) continue;
    const auto [entry, is_new] =
        positions.try_emplace({&range_for(node, spec), entry_for(node, overrides_of(spec), spec)}, groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].insert(node);
  }
  return groups;
}

Json ranges_with_overrides(const Json& spec) {
  Json properties = at(spec, "nodeProperties");
  properties["numNodes"] = read_node_layout(spec).value().count;
  for (Json& entry : properties["nodeRangeProperties"]) {
    const NodeRange range(entry);
    const Json* changes = entry_for(range.first, overrides_of(spec), spec);
    const Index last = std::min(range.last, read_node_layout(spec).value().count - 1);
    if (changes == nullptr || !NodeRange(*changes).contains(last)) continue;
    for (const auto& [field, value] : changes->items()) {
      if (field != "targetNodes") entry[field] = value;
    }
  }
  return properties;
}

Quantities total_requirements(const Json& spec) {
  Quantities total = read_requirements(spec);
  const Index count = read_node_layout(spec).value_or(NodeLayout{0}).count;
  for (Index node = 0; node < count; ++node) {
    Json own;
    for (const Json* entry : {entry_for(node, ranges_of(spec), spec), entry_for(node, overrides_of(spec), spec)}) {
      if (entry != nullptr) {
        own.update(pick(*entry, {"consumableResourceProperties", "consumableResourcePropertiesOverride"}));
      }
    }
    for (const auto& [name, quantity] : read_requirements(own)) total[name] += quantity;
  }
  return total;
}

Json spec_of_node(Json spec, Index node) {
  Json own = range_for(node, spec);
  if (const Json* changes = entry_for(node, overrides_of(spec), spec)) own.update(*changes);
  const bool is_main = node == read_node_layout(spec).value().main;
  spec["consumableResourceProperties"] = requirements_of(own, is_main ? read_requirements(spec) : Quantities());
  for (const char* field : {"nodeProperties", "nodeOverrides", "consumableResourcePropertiesOverride"}) {
    spec.erase(field);
  }
  if (own.contains("container")) spec["containerProperties"] = at(own, "container");
  spec.update(pick(
      own, {"eksProperties", "ecsProperties", "containerOverrides", "eksPropertiesOverride", "ecsPropertiesOverride"}));
  return spec;
}

}  // namespace batchjob
