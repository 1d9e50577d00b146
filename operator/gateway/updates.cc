#include "gateway/updates.h"

#include <set>

namespace batchjob::gateway {
namespace {

/// These are not settings, but hold some.
bool holds_settings(const std::string& field) {
  static const std::set<std::string> kHolders = {"computeResources", "eksConfiguration", "managedInstancesProvider",
                                                 "instanceLaunchTemplate"};
  return kHolders.contains(field);
}

bool is_removal(const std::string& field, const Json& value) {
  // A launch template is removed by an empty id or name.
  if (field == "launchTemplate") {
    return text(value, "launchTemplateId").empty() && text(value, "launchTemplateName").empty();
  }
  return !is_set(value);
}

/// A merge patch keeps each key of a map that it does not name.
Json replacement(const Json& before, Json after) {
  if (!before.is_object() || !after.is_object()) return after;
  for (const auto& [key, value] : before.items()) after[key] = replacement(value, at(after, key));
  return after;
}

}  // namespace

Json patch_for_update(const Json& spec, const Json& change) {
  Json patch = Json::object();
  for (const auto& [field, value] : change.items()) {
    if (!holds_settings(field)) {
      patch[field] = is_removal(field, value) ? Json() : replacement(at(spec, field), value);
    } else if (is_set(value)) {
      patch[field] = patch_for_update(at(spec, field), value);
    }
  }
  return patch;
}

}  // namespace batchjob::gateway
