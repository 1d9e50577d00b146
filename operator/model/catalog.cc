#include "model/catalog.h"

#include "model/names.h"

namespace batchjob {
namespace {

Catalog::Entry read_entry(const Json& object, const char* name_field) {
  Json metadata = pick(at(object, "metadata"), {"namespace", "name", "uid", "resourceVersion", "creationTimestamp"});
  metadata["annotations"] = pick(at(object, "metadata", "annotations"), {annotation::kTags});
  return {.ns = text(metadata, "namespace"),
          .name = aws_name(object, name_field),
          .revision = revision_of(object),
          .object_name = text(metadata, "name"),
          .uid = text(metadata, "uid"),
          .version = integer(metadata, "resourceVersion").value_or(0),
          .active = text(object, "spec", "state") != "INACTIVE",
          .object = {{"metadata", metadata}, {"spec", at(object, "spec")}, {"status", at(object, "status")}}};
}

}  // namespace

const char* Catalog::name_field() const {
  constexpr std::array kFields = {"jobDefinitionName", "jobQueueName", "computeEnvironmentName", "name",
                                  "consumableResourceName"};
  return kFields.at(static_cast<size_t>(subject_));
}

void Catalog::put(const Json& object) {
  Entry entry = read_entry(object, name_field());
  bool changed = true;
  if (const auto known = by_uid_.find(entry.uid); known != by_uid_.end()) {
    const Entry& kept = *known->second;
    if (entry.version < kept.version) return;
    changed = kept.spec() != entry.spec();
    if (kept.name != entry.name || kept.revision != entry.revision) erase(entry.uid);
  }
  Entry& kept = by_name_[{entry.ns, entry.name}][{entry.revision, entry.uid}];
  kept = std::move(entry);
  if (by_uid_.emplace(kept.uid, &kept).second) ++sizes_[kept.ns];
  if (changed) on_change_(kept.ns, kept.name, kept.revision);
}

void Catalog::erase(const std::string& uid) {
  const auto known = by_uid_.extract(uid);
  if (known.empty()) return;
  const Name name{known.mapped()->ns, known.mapped()->name};
  const int64_t revision = known.mapped()->revision;
  by_name_[name].erase({revision, uid});
  if (by_name_[name].empty()) by_name_.erase(name);
  --sizes_[name.first];
  if (sizes_[name.first] == 0) sizes_.erase(name.first);
  on_change_(name.first, name.second, revision);
}

const Catalog::Namesakes& Catalog::namesakes(const std::string& ns, const std::string& name) const {
  static const Namesakes kNone;
  const auto found = by_name_.find({ns, name});
  return found == by_name_.end() ? kNone : found->second;
}

Catalog::Entries Catalog::find(const std::string& ns, const std::string& name, std::optional<int64_t> revision) const {
  const Namesakes& all = namesakes(ns, name);
  Entries entries;
  for (auto each = revision ? all.lower_bound({*revision, ""}) : all.begin(); each != all.end(); ++each) {
    if (revision && each->second.revision != *revision) break;
    entries.push_back(&each->second);
  }
  return entries;
}

int64_t Catalog::highest_revision(const std::string& ns, const std::string& name) const {
  const Namesakes& all = namesakes(ns, name);
  return all.empty() ? 0 : all.rbegin()->second.revision;
}

Catalog::Choice Catalog::only_one(const Entries& claimants, std::string name) const {
  if (claimants.empty()) return Unusable{subject_, std::move(name), Unusable::Missing{}};
  if (claimants.size() == 1) {
    if (claimants.front()->active) return claimants.front();
    return Unusable{subject_, std::move(name), Unusable::Inactive{}};
  }
  Unusable::Claimed claimed;
  for (const Entry* claimant : claimants) claimed.by.push_back(claimant->object_name);
  std::ranges::sort(claimed.by);
  return Unusable{subject_, std::move(name), std::move(claimed)};
}

Catalog::Choice Catalog::choose(const std::string& ns, const std::string& name) const {
  return only_one(find(ns, name), name);
}

Catalog::Choice Catalog::choose(const std::string& ns, const DefinitionReference& reference) const {
  const Namesakes& all = namesakes(ns, reference.name);
  std::optional<int64_t> revision = reference.revision;
  for (auto each = all.rbegin(); !revision && each != all.rend(); ++each) {
    if (each->second.active) revision = each->second.revision;
  }
  if (revision) return only_one(find(ns, reference.name, revision), reference.name + ':' + std::to_string(*revision));
  if (all.empty()) return Unusable{subject_, reference.name, Unusable::Missing{}};
  return Unusable{subject_, reference.name, Unusable::NoActiveRevision{}};
}

const Json& Catalog::spec(const std::string& ns, const std::string& name) const {
  static const Json kNone;
  const Namesakes& all = namesakes(ns, name);
  return all.size() == 1 ? all.begin()->second.spec() : kNone;
}

void Catalog::for_each(const std::string& ns, const std::function<void(const Entry&)>& visit) const {
  for (auto each = by_name_.lower_bound({ns, ""}); each != by_name_.end() && each->first.first == ns; ++each) {
    for (const auto& [key, entry] : each->second) visit(entry);
  }
}

}  // namespace batchjob
