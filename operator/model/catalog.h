#pragma once

#include <functional>
#include <map>
#include <unordered_map>

#include "model/definition.h"
#include "model/unusable.h"

namespace batchjob {

/// The objects of one kind other than jobs, found by the name that references use.
class Catalog {
 public:
  struct Entry {
    std::string ns;
    std::string name;  ///< The one that references use.
    int64_t revision = 1;
    std::string object_name;
    std::string uid;
    int64_t version = 0;
    bool active = true;
    /// For what is passed on as it was written: into a job, a pod or one of the gateway's replies.
    Json object;

    [[nodiscard]] const Json& spec() const { return at(object, "spec"); }
  };
  using Entries = std::vector<const Entry*>;
  using Choice = std::variant<const Entry*, Unusable>;
  using OnChange = std::function<void(const std::string& ns, const std::string& name, int64_t revision)>;

  /// `on_change` is told of each name and revision whose objects or specs have changed.
  explicit Catalog(
      Unusable::Subject subject, OnChange on_change = [](const std::string&, const std::string&, int64_t) {})
      : subject_(subject), on_change_(std::move(on_change)) {}

  /// The field of a spec that holds the name which references use.
  [[nodiscard]] const char* name_field() const;

  /// An older version of an object than the one that is kept changes nothing.
  void put(const Json& object);
  void erase(const std::string& uid);

  [[nodiscard]] bool contains(const std::string& uid) const { return by_uid_.contains(uid); }

  /// Every object that claims the name, or only this revision of it.
  [[nodiscard]] Entries find(const std::string& ns, const std::string& name,
                             std::optional<int64_t> revision = std::nullopt) const;
  /// The one object with this name, of a kind that has no revisions.
  [[nodiscard]] Choice choose(const std::string& ns, const std::string& name) const;
  /// The definition that is meant.
  [[nodiscard]] Choice choose(const std::string& ns, const DefinitionReference& reference) const;
  /// The spec of that object, or null.
  [[nodiscard]] const Json& spec(const std::string& ns, const std::string& name) const;
  /// Of the objects that claim the name, active or not; 0 if there is none.
  [[nodiscard]] int64_t highest_revision(const std::string& ns, const std::string& name) const;
  /// How many objects the namespace has.
  [[nodiscard]] size_t size(const std::string& ns) const { return sizes_.contains(ns) ? sizes_.at(ns) : 0; }
  void for_each(const std::string& ns, const std::function<void(const Entry&)>& visit) const;

 private:
  using Name = std::pair<std::string, std::string>;
  /// By revision and UID.
  using Namesakes = std::map<std::pair<int64_t, std::string>, Entry>;

  [[nodiscard]] const Namesakes& namesakes(const std::string& ns, const std::string& name) const;
  [[nodiscard]] Choice only_one(const Entries& claimants, std::string name) const;

  Unusable::Subject subject_;
  OnChange on_change_;
  std::map<Name, Namesakes> by_name_;
  std::unordered_map<std::string, Entry*> by_uid_;
  std::map<std::string, size_t> sizes_;  // by namespace
};

/// What `read` makes of the chosen object's spec, or else why there is none.
template <typename Read, typename Spec = std::invoke_result_t<Read, Json>>
std::variant<Spec, Unusable::Why> read_chosen(const Catalog::Choice& chosen, const Read& read) {
  if (const auto* unusable = std::get_if<Unusable>(&chosen)) return unusable->why;
  return read(std::get<const Catalog::Entry*>(chosen)->spec());
}

}  // namespace batchjob
