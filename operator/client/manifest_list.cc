#include "client/manifest_list.h"

#include <boost/algorithm/string/replace.hpp>

#include "client/documents.h"
#include "model/child_ref.h"
#include "model/definition.h"

namespace batchjob::client {
namespace {

constexpr size_t kMaxRejectsNamed = 1000;

void check_something_to_run(const Manifest& manifest) {
  if (manifest.kind != &kJobKind && manifest.kind != &kDefinitionKind) return;
  const Json& spec = at(manifest.object, "spec");
  if (is_set(pick(spec, {"jobDefinition", "containerProperties", "eksProperties", "ecsProperties", "nodeProperties",
                         "podTemplate"}))) {
    return;
  }
  throw InputError(fmt::format("it has nothing to run: give {}",
                               manifest.kind == &kJobKind ? "jobDefinition" : "containerProperties or eksProperties"));
}

/// The AWS name of the one request that the document holds, or "".
std::string name_of(const Json& document) {
  for (const Kind* kind : kKinds) {
    const Json& described = at(document, kind->list_field());
    const Json& request = described.is_array() && described.size() == 1 ? described.front() : document;
    if (const std::string& name = text(request, kind->name_field()); !name.empty()) return head(name, 128);
  }
  return "";
}

}  // namespace

ManifestList::Packed ManifestList::pack(const Manifest& manifest) {
  Packed packed{manifest.kind, Json::to_cbor(Json::array({manifest.object, manifest.former_id}))};
  packed.bytes.shrink_to_fit();
  return packed;
}

Manifest ManifestList::unpack(const Packed& packed) {
  Json parts = Json::from_cbor(packed.bytes);
  return {packed.kind, std::move(parts[0]), as_text(parts[1])};
}

void ManifestList::add(const Manifest& manifest) {
  if (size() == kMaxSize) throw InputError(fmt::format("one call takes {} requests at most; split them", kMaxSize));
  packed_.push_back(pack(manifest));
}

void ManifestList::for_each(const std::function<void(Manifest)>& visit) const {
  for (const Packed& packed : packed_) visit(unpack(packed));
}

void ManifestList::change_jobs(const std::function<void(Manifest&)>& change) {
  for (Packed& packed : packed_) {
    if (packed.kind != &kJobKind) continue;
    Manifest job = unpack(packed);
    change(job);
    packed = pack(job);
  }
}

void ManifestList::rename_jobs(const std::function<std::string(const Manifest&)>& new_name) {
  std::map<std::string, std::optional<std::string>> names;  // nothing, if several jobs have that name
  const auto note = [&](const std::string& old_name, const std::string& name) {
    if (const auto [entry, added] = names.emplace(old_name, name); !added) entry->second.reset();
  };
  change_jobs([&](Manifest& job) {
    const std::string name = new_name(job);
    job.object["metadata"]["name"] = name;
    note(text(job.object, "spec", "jobName"), name);
    if (!job.former_id.empty() && job.former_id != text(job.object, "spec", "jobName")) note(job.former_id, name);
  });
  const auto follow = [&](Json& holder) {
    const std::string id = text(holder, "jobId");
    const std::string prerequisite = split_id(id).job;
    if (prerequisite.empty()) return;
    std::optional<std::string> name = is_object_name(prerequisite) ? prerequisite : legal_name(prerequisite);
    if (const auto known = names.find(prerequisite); known != names.end()) name = known->second;
    if (!name) {
      throw InputError(fmt::format("dependsOn names {}, and several of these jobs have that name", prerequisite));
    }
    holder["jobId"] = *name + id.substr(prerequisite.size());
  };
  change_jobs([&](Manifest& job) {
    Json& spec = job.object["spec"];
    if (at(spec, "arrayProperties").contains("items")) follow(spec["arrayProperties"]["items"]);
    if (spec.contains("dependsOn")) std::ranges::for_each(spec["dependsOn"], follow);
  });
}

void read_requests(std::string content, const std::string& name, ManifestList& manifests, Rejects& rejects) {
  read_documents(std::move(content), name, [&](const Json& document, size_t line) {
    std::vector<Manifest> found;
    try {
      found = from_document(document);
      std::ranges::for_each(found, check_something_to_run);
    } catch (const InputError& error) {
      found.clear();
      ++rejects.count;
      if (rejects.count > kMaxRejectsNamed) {
        if (rejects.count > ManifestList::kMaxSize) throw InputError("too many requests cannot be converted");
        return;
      }
      const std::string request = name_of(document);
      const std::string place = fmt::format("{}:{}: {}{}", name, line, request, request.empty() ? "" : ": ");
      rejects.messages.push_back(place + boost::replace_all_copy(std::string(error.what()), "\n", "\n" + place));
    }
    for (const Manifest& manifest : found) manifests.add(manifest);
  });
}

}  // namespace batchjob::client
