#include "model/catalog.h"

#include "model/definition.h"
#include "model/names.h"

namespace batchjob {

void Catalog::put(const Json& object) {
  Json metadata = pick(at(object, "metadata"), {"namespace", "name", "uid", "resourceVersion"});
  metadata["annotations"] = pick(at(object, "metadata", "annotations"), {annotation::kTags});
  const std::string uid = text(metadata, "uid");
  const Name name(text(metadata, "namespace"), aws_name(object, name_field_));
  if (const auto known = names_.find(uid); known != names_.end()) {
    if (integer(metadata, "resourceVersion") < integer(by_name_[known->second][uid], "metadata", "resourceVersion"))
      return;
    if (known->second != name) erase(uid);
  }
  names_[uid] = name;
  Json& kept = by_name_[name][uid];
  const bool changed = kept.is_null() || at(kept, "spec") != at(object, "spec");
  kept = {{"metadata", std::move(metadata)}, {"spec", at(object, "spec")}, {"status", at(object, "status")}};
  if (changed) on_change_(name.first, name.second);
}

void Catalog::erase(const std::string& uid) {
  const auto known = names_.extract(uid);
  if (known.empty()) return;
  const Name& name = known.mapped();
  by_name_[name].erase(uid);
  if (by_name_[name].empty()) by_name_.erase(name);
  on_change_(name.first, name.second);
}

std::vector<const Json*> Catalog::find(const std::string& ns, const std::string& name) const {
  std::vector<const Json*> objects;
  if (const auto found = by_name_.find({ns, name}); found != by_name_.end()) {
    for (const auto& [uid, object] : found->second) objects.push_back(&object);
  }
  return objects;
}

const Json& Catalog::spec(const std::string& ns, const std::string& name) const {
  static const Json kNone;
  const auto objects = find(ns, name);
  return objects.size() == 1 ? at(*objects.front(), "spec") : kNone;
}

void Catalog::for_each(const std::string& ns, const std::function<void(const std::string&, const Json&)>& visit) const {
  for (auto entry = by_name_.lower_bound({ns, ""}); entry != by_name_.end() && entry->first.first == ns; ++entry) {
    for (const auto& [uid, object] : entry->second) visit(entry->first.second, object);
  }
}

}  // namespace batchjob
