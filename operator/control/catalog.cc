#include "control/catalog.h"

#include "model/definition.h"

namespace batchjob::control {

void Catalog::put(const Json& object) {
  const kube::ObjectRef ref = kube::ref_of(object);
  const Name name(ref.ns, aws_name(object, name_field_));
  if (const auto known = names_.find(ref.uid); known != names_.end() && known->second != name) erase(ref.uid);
  names_[ref.uid] = name;
  Json& kept = by_name_[name][ref.uid];
  const bool changed = kept.is_null() || at(kept, "spec") != at(object, "spec");
  kept = {{"metadata", {{"namespace", ref.ns}, {"name", ref.name}, {"uid", ref.uid}}},
          {"spec", at(object, "spec")},
          {"status", at(object, "status")}};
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

}  // namespace batchjob::control
