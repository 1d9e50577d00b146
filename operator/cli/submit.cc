#include <boost/algorithm/string.hpp>
#include <random>
#include <set>

#include "cli/files.h"
#include "cli/terminal.h"
#include "model/child_ref.h"
#include "model/definition.h"

namespace batchjob::cli {
namespace {

using client::Manifest;

/// ARNs need one.
constexpr std::string_view kRegion = "us-east-1";

std::pair<std::string, std::string> split_setting(const char* flag, const std::string& setting) {
  const size_t equals = setting.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw InputError(fmt::format("{} {}: write NAME=VALUE", flag, setting));
  }
  return {setting.substr(0, equals), setting.substr(equals + 1)};
}

Json dependency_from(const std::string& argument) {
  Words parts;
  boost::split(parts, argument, [](char c) { return c == ':'; });
  Json entry;
  for (const std::string& part : parts) {
    const bool first = &part == parts.data();
    const std::string word = first ? part : boost::to_upper_copy(part);
    if (word == "SEQUENTIAL" || word == "N_TO_N") {
      entry["type"] = word;
    } else if (first) {
      entry["jobId"] = part;
    } else if (word == "SUCCEEDED" || word == "FAILED" || word == "FINISHED") {
      entry["condition"] = word;
    } else if (&part == &parts[1] && parse_number<Index>(part)) {
      entry["jobId"] = ChildRef{parts[0], parse_number<Index>(part)}.to_string();
    } else {
      throw InputError(fmt::format(
          "--depends-on {}: write JOB, JOB:N_TO_N, JOB:INDEX or SEQUENTIAL, and then :FAILED or :FINISHED if need be",
          argument));
    }
  }
  return entry;
}

/// As Docker takes it, or as `docker inspect` prints it.
Json entrypoint_from(const std::string& argument) {
  if (argument.empty() || argument == "null") return Json::array();
  if (!argument.starts_with('[')) {
    if (argument.find(' ') == std::string::npos) return Json::array({argument});
  } else if (Json words = parse_json(argument); words.is_array() && std::ranges::all_of(words, &Json::is_string)) {
    return words;
  }
  throw InputError(
      fmt::format(R"(--entrypoint {}: write one program, or a JSON list such as '["python", "tool.py"]')", argument));
}

Json packing_from(const SubmitOptions& options) {
  Json packing = {{"childrenPerPod", options.children_per_pod.value()}};
  if (options.entrypoint) {
    packing["entrypoint"] = entrypoint_from(*options.entrypoint);
  } else if (!options.image.empty()) {
    throw InputError("--children-per-pod needs --entrypoint: the image's ENTRYPOINT, or '' if it has none");
  }
  return packing;
}

Manifest manifest_from_flags(const SubmitOptions& options) {
  if (options.image.empty() == options.definition.empty()) {
    throw InputError("say what to run: give either --image or --job-definition");
  }
  Json container = {{"command", options.command}, {"resourceRequirements", options.amounts.over({})}};
  for (const std::string& setting : options.environment) {
    const auto [name, value] = split_setting("--env", setting);
    container["environment"].push_back({{"name", name}, {"value", value}});
  }
  if (options.command.empty()) container.erase("command");
  if (!options.image.empty()) container["image"] = options.image;

  const bool legal = is_object_name(options.name);
  Json request = {{"jobName", legal ? "any" : options.name},
                  {"jobQueue", options.queue},
                  {"jobDefinition", options.definition},
                  {"runId", options.run_id}};
  request[options.image.empty() ? "containerOverrides" : "containerProperties"] = std::move(container);
  if (options.array_size) request["arrayProperties"]["size"] = *options.array_size;
  if (options.parallelism) request["arrayProperties"]["parallelism"] = *options.parallelism;
  if (options.children_per_pod) request["arrayProperties"]["packing"] = packing_from(options);
  if (options.attempts) request["retryStrategy"]["attempts"] = *options.attempts;
  if (options.timeout_seconds) request["timeout"]["attemptDurationSeconds"] = *options.timeout_seconds;
  for (const std::string& argument : options.dependencies) request["dependsOn"].push_back(dependency_from(argument));
  for (const std::string& setting : options.parameters) {
    const auto [name, value] = split_setting("--parameter", setting);
    request["parameters"][name] = value;
  }
  Manifest manifest = client::from_request(client::kJobKind, request);
  if (legal) {
    manifest.object["metadata"]["name"] = options.name;
    manifest.object["spec"].erase("jobName");
  }
  return manifest;
}

/// As on AWS, each submission is a new job.
std::string new_job_id(const Manifest& job) {
  std::string stem = boost::to_lower_copy(text(job.object, "spec", "jobName").substr(0, 40));
  std::ranges::replace(stem, '_', '-');
  return fmt::format("{}-{:08x}", stem, std::random_device()());
}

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

client::ManifestList manifests_to_submit(const SubmitOptions& options) {
  client::ManifestList manifests;
  if (options.files.paths.empty()) {
    if (options.name.empty()) throw InputError("give a NAME, or -f FILE");
    manifests.add(manifest_from_flags(options));
    manifests.rename_jobs([](const Manifest& job) { return text(job.object, "metadata", "name"); });
    return manifests;
  }
  if (!options.command.empty()) throw InputError("-f takes no command; put it in the file's containerOverrides");
  manifests = read_manifests(options.files);
  manifests.rename_jobs(new_job_id);
  return manifests;
}

}  // namespace

int submit(Invocation& invocation, const SubmitOptions& options) {
  const bool from_files = !options.files.paths.empty();
  const client::ManifestList manifests = manifests_to_submit(options);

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
    if (invocation.output == "yaml" && !first) print("---\n");
    first = false;
    if (invocation.output == "json") {
      print_data(client::creation_reply(*manifest.kind, kRegion, object), "json");
    } else {
      invocation.report(object, "created");
    }
  });
  if (invocation.dry_run != "none") return 0;
  warn_of_absent_prerequisites(invocation, manifests, jobs);
  for (const client::Kind* kind : {&client::kQueueKind, &client::kDefinitionKind}) {
    warn_of_absent(invocation, manifests, *kind);
  }
  if (!options.wait || jobs.empty()) return 0;
  return wait(invocation, {.jobs = jobs, .beside_data = !invocation.output.empty()});
}

}  // namespace batchjob::cli
