#pragma once

#include <functional>
#include <map>
#include <unordered_map>
#include <variant>
#include <vector>

#include "model/definition.h"

namespace batchjob {

/// Definitions, queues or compute environments, found by the name that references use.
class Catalog {
 public:
  using OnChange = std::function<void(const std::string& ns, const std::string& name, int64_t revision)>;

  /// `on_change` is told of each name and revision whose objects or specs have changed.
  explicit Catalog(
      std::string name_field, OnChange on_change = [](const std::string&, const std::string&, int64_t) {})
      : name_field_(std::move(name_field)), on_change_(std::move(on_change)) {}

  /// An older version of an object than the one that is kept changes nothing.
  void put(const Json& object);
  void erase(const std::string& uid);

  /// Every object that claims the name.
  [[nodiscard]] std::vector<const Json*> find(const std::string& ns, const std::string& name) const;
  /// Those that claim this revision of it.
  [[nodiscard]] std::vector<const Json*> find(const std::string& ns, const std::string& name, int64_t revision) const;
  /// Of the objects that claim the name, active or not; 0 if there is none.
  [[nodiscard]] int64_t highest_revision(const std::string& ns, const std::string& name) const;
  /// The definition that is meant, or else why there is none.
  [[nodiscard]] std::variant<const Json*, std::string> choose(const std::string& ns,
                                                              const DefinitionReference& reference) const;
  /// How many objects the namespace has.
  [[nodiscard]] size_t size(const std::string& ns) const { return sizes_.contains(ns) ? sizes_.at(ns) : 0; }
  /// The spec of the only one, or null.
  [[nodiscard]] const Json& spec(const std::string& ns, const std::string& name) const;
  void for_each(const std::string& ns, const std::function<void(const std::string& name, const Json&)>& visit) const;

 private:
  using Name = std::pair<std::string, std::string>;
  /// By revision and UID.
  using Namesakes = std::map<std::pair<int64_t, std::string>, Json>;

  struct Place {
    Name name;
    int64_t revision = 0;

    bool operator==(const Place&) const = default;
  };

  [[nodiscard]] const Namesakes& namesakes(const std::string& ns, const std::string& name) const;

  std::string name_field_;
  OnChange on_change_;
  std::map<Name, Namesakes> by_name_;
  std::unordered_map<std::string, Place> places_;  // by UID
  std::map<std::string, size_t> sizes_;            // by namespace
};

}  // namespace batchjob
