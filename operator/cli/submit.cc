#include <set>

#include "cli/submission.h"
#include "cli/terminal.h"
#include "client/documents.h"
#include "model/child_ref.h"
#include "model/definition.h"

namespace batchjob::cli {
namespace {

using client::Manifest;

/// ARNs need one.
constexpr std::string_view kRegion = "us-east-1";

/// Stores manifests one after another.
class Submitter {
 public:
  Submitter(client::Destination to, bool job_names_are_new)
      : to_(std::move(to)), job_names_are_new_(job_names_are_new) {}

  Json store(const Manifest& manifest) {
    if (manifest.kind == &client::kJobKind) {
      return job_names_are_new_ ? client::create_unique(to_, manifest) : client::create(to_, manifest);
    }
    // An object of another name may hold the AWS name, and two that do are both unusable.
    std::set<int64_t>& taken = revisions_of(*manifest.kind)[aws_name(manifest.object, manifest.kind->name_field())];
    const bool takes_next =
        manifest.kind == &client::kDefinitionKind && !at(manifest.object, "spec").contains("revision");
    if (!takes_next && taken.contains(revision_of(manifest.object))) {
      throw InputError(fmt::format("{} {} already exists", manifest.kind->resource.kind,
                                   name_in(client::arn_of(*manifest.kind, kRegion, manifest.object))));
    }
    Json stored = takes_next ? client::register_definition(to_, manifest, taken.empty() ? 0 : *taken.rbegin())
                             : client::create(to_, manifest);
    taken.insert(revision_of(stored));
    return stored;
  }

 private:
  using Revisions = std::map<std::string, std::set<int64_t>>;  // by AWS name

  Revisions& revisions_of(const client::Kind& kind) {
    const auto [entry, added] = listed_.try_emplace(&kind);
    Revisions& revisions = entry->second;
    if (!added) return revisions;
    to_.session.list(kind.resource, to_.ns, "", [&](const Json& object) {
      revisions[aws_name(object, kind.name_field())].insert(revision_of(object));
    });
    return revisions;
  }

  client::Destination to_;
  bool job_names_are_new_;
  std::map<const client::Kind*, Revisions> listed_;
};

void add_owner(Json& config_map, const Json& job) {
  const Json& metadata = at(job, "metadata");
  if (!metadata.contains("uid")) return;  // in a dry run
  config_map["metadata"]["ownerReferences"].push_back({{"apiVersion", kApiVersion},
                                                       {"kind", kBatchJobs.kind},
                                                       {"name", at(metadata, "name")},
                                                       {"uid", at(metadata, "uid")}});
}

void warn_of_absent_prerequisites(Invocation& invocation, const client::ManifestList& manifests, const Words& jobs) {
  std::set<std::string> known(jobs.begin(), jobs.end());
  manifests.for_each([&](const Manifest& manifest) {
    for (const Json& entry : at(manifest.object, "spec", "dependsOn")) {
      const std::string name = split_id(text(entry, "jobId")).job;
      if (name.empty() || known.contains(name)) continue;
      known.insert(name);
      if (is_set(invocation.session().find(kBatchJobs, invocation.ns(), name))) continue;
      remark(fmt::format("Warning: there is no job {} yet, so {} waits for one", name,
                         text(manifest.object, "metadata", "name")));
    }
  });
}

void warn_of_absent(Invocation& invocation, const client::ManifestList& manifests, const client::Kind& kind) try {
  std::set<std::string> absent;
  manifests.for_each([&](const Manifest& manifest) {
    absent.insert(DefinitionReference(text(manifest.object, "spec", kind.noun)).name);
  });
  absent.erase("");
  if (absent.empty()) return;
  invocation.session().list(kind.resource, invocation.ns(), "",
                            [&](const Json& object) { absent.erase(aws_name(object, kind.name_field())); });
  for (const std::string& name : absent) {
    remark(fmt::format("Warning: there is no {} {} yet, so the job waits for one", kind.noun, name));
  }
} catch (const client::ApiError&) {  // NOLINT(bugprone-empty-catch): one may submit without the right to look
}

}  // namespace

int submit(Invocation& invocation, const SubmitOptions& options) {
  const bool from_files = !options.files.paths.empty();
  Submission submission = read_submission(options);
  const client::ManifestList& manifests = submission.manifests;
  Json& items = submission.items;
  if (!items.is_null() && invocation.dry_run != "client") {
    client::create({invocation.session(), invocation.ns(), true}, kConfigMaps, items);
  }

  // A mistake in the last must not leave the others running.
  if (manifests.size() > 1 && invocation.dry_run == "none") {
    Submitter rehearsal({invocation.session(), invocation.ns(), true}, from_files);
    manifests.for_each([&](const Manifest& manifest) { rehearsal.store(manifest); });
  }
  std::optional<Submitter> submitter;
  if (invocation.dry_run != "client") submitter.emplace(invocation.destination(), from_files);
  Words jobs;
  bool first = true;
  manifests.for_each([&](const Manifest& manifest) {
    const Json object = submitter ? submitter->store(manifest) : manifest.object;
    if (manifest.kind == &client::kJobKind) jobs.push_back(text(object, "metadata", "name"));
    if (at(object, "spec", "arrayProperties", "items").contains("configMap") && !items.is_null()) {
      add_owner(items, object);
    }
    if (invocation.output == "yaml" && !first) print("---\n");
    first = false;
    if (invocation.output == "json") {
      print_data(client::creation_reply(*manifest.kind, kRegion, object), "json");
    } else {
      invocation.report(object, "created");
    }
  });
  // It comes after its jobs, which wait for it, so that it has owners from the start and is deleted with them.
  if (!items.is_null() && invocation.dry_run == "none") client::create(invocation.destination(), kConfigMaps, items);
  if (!items.is_null() && invocation.output == "yaml") print("---\n" + client::to_yaml(items));
  if (invocation.dry_run != "none") return 0;
  warn_of_absent_prerequisites(invocation, manifests, jobs);
  for (const client::Kind* kind : {&client::kQueueKind, &client::kDefinitionKind}) {
    warn_of_absent(invocation, manifests, *kind);
  }
  if (!options.wait || jobs.empty()) return 0;
  return wait(invocation, {.jobs = jobs, .beside_data = !invocation.output.empty()});
}

}  // namespace batchjob::cli
