#include "model/catalog.h"

#include "model/names.h"

namespace batchjob {

void Catalog::put(const Json& object) {
  Json metadata = pick(at(object, "metadata"), {"namespace", "name", "uid", "resourceVersion"});
  metadata["annotations"] = pick(at(object, "metadata", "annotations"), {annotation::kTags});
  const std::string uid = text(metadata, "uid");
  const Place place{{text(metadata, "namespace"), aws_name(object, name_field_)}, revision_of(object)};
  if (const auto known = places_.find(uid); known != places_.end()) {
    const Json& kept = by_name_[known->second.name][{known->second.revision, uid}];
    if (integer(metadata, "resourceVersion") < integer(kept, "metadata", "resourceVersion")) return;
    if (known->second != place) erase(uid);
  }
  if (places_.emplace(uid, place).second) ++sizes_[place.name.first];
  Json& kept = by_name_[place.name][{place.revision, uid}];
  const bool changed = kept.is_null() || at(kept, "spec") != at(object, "spec");
  kept = {{"metadata", std::move(metadata)}, {"spec", at(object, "spec")}, {"status", at(object, "status")}};
  if (changed) on_change_(place.name.first, place.name.second, place.revision);
}

void Catalog::erase(const std::string& uid) {
  const auto known = places_.extract(uid);
  if (known.empty()) return;
  const auto& [name, revision] = known.mapped();
  by_name_[name].erase({revision, uid});
  if (by_name_[name].empty()) by_name_.erase(name);
  if (--sizes_[name.first] == 0) sizes_.erase(name.first);
  on_change_(name.first, name.second, revision);
}

const Catalog::Namesakes& Catalog::namesakes(const std::string& ns, const std::string& name) const {
  static const Namesakes kNone;
  const auto found = by_name_.find({ns, name});
  return found == by_name_.end() ? kNone : found->second;
}

std::vector<const Json*> Catalog::find(const std::string& ns, const std::string& name) const {
  std::vector<const Json*> objects;
  for (const auto& [key, object] : namesakes(ns, name)) objects.push_back(&object);
  return objects;
}

std::vector<const Json*> Catalog::find(const std::string& ns, const std::string& name, int64_t revision) const {
  const Namesakes& all = namesakes(ns, name);
  std::vector<const Json*> objects;
  for (auto entry = all.lower_bound({revision, ""}); entry != all.end() && entry->first.first == revision; ++entry) {
    objects.push_back(&entry->second);
  }
  return objects;
}

int64_t Catalog::highest_revision(const std::string& ns, const std::string& name) const {
  const Namesakes& all = namesakes(ns, name);
  return all.empty() ? 0 : all.rbegin()->first.first;
}

std::variant<const Json*, std::string> Catalog::choose(const std::string& ns,
                                                       const DefinitionReference& reference) const {
  const auto active = [](const Json& definition) { return text(definition, "spec", "state") != "INACTIVE"; };
  const Namesakes& all = namesakes(ns, reference.name);
  std::optional<int64_t> revision = reference.revision;
  for (auto entry = all.rbegin(); !revision && entry != all.rend(); ++entry) {
    if (active(entry->second)) revision = entry->first.first;
  }
  if (!revision) {
    return fmt::format("job definition {} {}", reference.name,
                       all.empty() ? "does not exist yet" : "has no ACTIVE revision");
  }
  const std::string what = fmt::format("job definition {}:{}", reference.name, *revision);
  const std::vector<const Json*> claimants = find(ns, reference.name, *revision);
  if (claimants.empty()) return what + " does not exist yet";
  if (claimants.size() > 1) return describe_rivals(what, claimants);
  if (!active(*claimants.front())) return what + " is INACTIVE";
  return claimants.front();
}

const Json& Catalog::spec(const std::string& ns, const std::string& name) const {
  static const Json kNone;
  const auto objects = find(ns, name);
  return objects.size() == 1 ? at(*objects.front(), "spec") : kNone;
}

void Catalog::for_each(const std::string& ns, const std::function<void(const std::string&, const Json&)>& visit) const {
  for (auto entry = by_name_.lower_bound({ns, ""}); entry != by_name_.end() && entry->first.first == ns; ++entry) {
    for (const auto& [key, object] : entry->second) visit(entry->first.second, object);
  }
}

}  // namespace batchjob
