#pragma once

#include <functional>
#include <map>
#include <unordered_map>
#include <vector>

#include "base/json.h"

namespace batchjob {

/// Definitions, queues or compute environments, found by the name that references use.
class Catalog {
 public:
  using OnChange = std::function<void(const std::string& ns, const std::string& name)>;

  /// `on_change` is told of each name whose objects or specs have changed.
  explicit Catalog(
      std::string name_field, OnChange on_change = [](const std::string&, const std::string&) {})
      : name_field_(std::move(name_field)), on_change_(std::move(on_change)) {}

  /// An older version of an object than the one that is kept changes nothing.
  void put(const Json& object);
  void erase(const std::string& uid);

  /// Every object that claims the name.
  [[nodiscard]] std::vector<const Json*> find(const std::string& ns, const std::string& name) const;
  /// The spec of the only one, or null.
  [[nodiscard]] const Json& spec(const std::string& ns, const std::string& name) const;
  void for_each(const std::string& ns, const std::function<void(const std::string& name, const Json&)>& visit) const;

 private:
  using Name = std::pair<std::string, std::string>;

  std::string name_field_;
  OnChange on_change_;
  std::map<Name, std::map<std::string, Json>> by_name_;
  std::unordered_map<std::string, Name> names_;  // by UID
};

}  // namespace batchjob
