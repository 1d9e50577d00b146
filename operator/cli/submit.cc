// submit and convert.
#include <boost/algorithm/string.hpp>
#include <fstream>
#include <iostream>
#include <random>
#include <set>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "client/documents.h"
#include "model/definition.h"

namespace batchjob::cli {
namespace {

using client::Manifest;

/// ARNs need one.
constexpr std::string_view kRegion = "us-east-1";

/// Stops just past the limit, since a pipe may never end.
std::string read_input(const std::string& path) {
  if (std::filesystem::is_directory(path)) throw InputError(path + " is a folder; name the files in it");
  std::ifstream file;
  if (path != "-") file.open(path, std::ios::binary);
  std::istream& input = path == "-" ? std::cin : file;
  if (!input) throw InputError(fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
  std::string content;
  for (std::array<char, 65536> block{}; input && content.size() <= client::kMaxFileBytes;) {
    content.append(block.data(), input.read(block.data(), block.size()).gcount());
  }
  return content;
}

void check_something_to_run(const Manifest& manifest) {
  if (manifest.kind != &client::kJobKind && manifest.kind != &client::kDefinitionKind) return;
  if (is_set(
          pick(at(manifest.object, "spec"), {"jobDefinition", "containerProperties", "eksProperties", "podTemplate"})))
    return;
  throw InputError(
      fmt::format("{} has nothing to run: give {}", aws_name(manifest.object, manifest.kind->name_field()),
                  manifest.kind == &client::kJobKind
                      ? "jobDefinition"
                      : "containerProperties or eksProperties (multi-node jobs and ECS tasks are not supported)"));
}

std::vector<Manifest> read_manifests(const Words& files) {
  std::vector<Manifest> manifests;
  for (const std::string& argument : files) {
    const std::string path = argument.starts_with("file://") ? argument.substr(7) : argument;  // as the AWS CLI has it
    const std::string name = path == "-" ? "stdin" : path;
    const std::vector<Json> documents = client::read_documents(read_input(path), name);
    for (size_t i = 0; i < documents.size(); ++i) {
      try {
        for (Manifest& manifest : client::from_document(documents[i]))
          check_something_to_run(manifests.emplace_back(std::move(manifest)));
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}{}: {}", name, documents.size() > 1 ? fmt::format(", document {}", i + 1) : "",
                                     error.what()));
      }
    }
  }
  if (manifests.empty()) throw InputError("the input describes nothing");
  return manifests;
}

std::pair<std::string, std::string> split_setting(const char* flag, const std::string& setting) {
  const size_t equals = setting.find('=');
  if (equals == 0 || equals == std::string::npos)
    throw InputError(fmt::format("{} {}: write NAME=VALUE", flag, setting));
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
      entry["jobId"] = fmt::format("{}:{}", parts[0], part);
    } else {
      throw InputError(fmt::format(
          "--depends-on {}: write JOB, JOB:N_TO_N, JOB:INDEX or SEQUENTIAL, and then :FAILED or :FINISHED if need be",
          argument));
    }
  }
  return entry;
}

Manifest manifest_from_flags(const SubmitOptions& options) {
  if (options.image.empty() == options.definition.empty())
    throw InputError("say what to run: give either --image or --job-definition");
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

Json store(const client::Destination& to, const Manifest& manifest, bool name_is_new) {
  if (manifest.kind == &client::kJobKind && name_is_new) return client::create_unique(to, manifest);
  if (manifest.kind == &client::kJobKind) return client::create(to, manifest);
  // An object of another name may hold the AWS name, and two that do are both unusable.
  const std::string field = manifest.kind->name_field();
  const std::string& name = aws_name(manifest.object, field);
  std::set<int64_t> revisions;
  to.session.list(manifest.kind->resource, to.ns, "", [&](const Json& object) {
    if (aws_name(object, field) == name) revisions.insert(revision_of(object));
  });
  if (manifest.kind == &client::kDefinitionKind && !at(manifest.object, "spec").contains("revision")) {
    return client::register_definition(to, manifest, revisions.empty() ? 0 : *revisions.rbegin());
  }
  if (revisions.contains(revision_of(manifest.object))) {
    throw InputError(fmt::format("{} {} already exists", manifest.kind->resource.kind,
                                 name_in(client::arn_of(*manifest.kind, kRegion, manifest.object))));
  }
  return client::create(to, manifest);
}

void warn_of_absent_prerequisites(Invocation& invocation, const std::vector<Manifest>& manifests) {
  std::set<std::string> known;
  for (const Manifest& manifest : manifests) known.insert(text(manifest.object, "metadata", "name"));
  for (const Manifest& manifest : manifests) {
    for (const Json& entry : at(manifest.object, "spec", "dependsOn")) {
      const std::string name = text(entry, "jobId").substr(0, text(entry, "jobId").find(':'));
      if (name.empty() || !known.insert(name).second ||
          is_set(invocation.session().find(kBatchJobs, invocation.ns(), name)))
        continue;
      remark(fmt::format("Warning: there is no job {} yet, so {} waits for one", name,
                         text(manifest.object, "metadata", "name")));
    }
  }
}

void warn_of_absent(Invocation& invocation, const std::vector<Manifest>& manifests, const client::Kind& kind) try {
  std::set<std::string> absent;
  for (const Manifest& manifest : manifests)
    absent.insert(DefinitionReference(text(manifest.object, "spec", kind.noun)).name);
  absent.erase("");
  if (absent.empty()) return;
  invocation.session().list(kind.resource, invocation.ns(), "",
                            [&](const Json& object) { absent.erase(aws_name(object, kind.name_field())); });
  for (const std::string& name : absent)
    remark(fmt::format("Warning: there is no {} {} yet, so the job waits for one", kind.noun, name));
} catch (const client::ApiError&) {  // NOLINT(bugprone-empty-catch): one may submit without the right to look
}

}  // namespace

int submit(Invocation& invocation, const SubmitOptions& options) {
  const bool from_files = !options.files.empty();
  if (!from_files && options.name.empty()) throw InputError("give a NAME, or -f FILE");
  if (from_files && !options.command.empty())
    throw InputError("-f takes no command; put it in the file's containerOverrides");
  std::vector<Manifest> manifests =
      from_files ? read_manifests(options.files) : std::vector{manifest_from_flags(options)};
  client::rename_jobs(
      manifests, from_files ? new_job_id : [](const Manifest& job) { return text(job.object, "metadata", "name"); });

  // A mistake in the last must not leave the others running.
  if (manifests.size() > 1 && invocation.dry_run == "none") {
    for (const Manifest& manifest : manifests)
      store({invocation.session(), invocation.ns(), true}, manifest, from_files);
  }
  Words jobs;
  for (const Manifest& manifest : manifests) {
    const Json object =
        invocation.dry_run == "client" ? manifest.object : store(invocation.destination(), manifest, from_files);
    if (manifest.kind == &client::kJobKind) jobs.push_back(text(object, "metadata", "name"));
    if (invocation.output == "yaml" && &manifest != manifests.data()) print("---\n");
    if (invocation.output == "json") {
      print_data(client::creation_reply(*manifest.kind, kRegion, object), "json");
    } else {
      invocation.report(object, "created");
    }
  }
  if (invocation.dry_run != "none") return 0;
  warn_of_absent_prerequisites(invocation, manifests);
  for (const client::Kind* kind : {&client::kQueueKind, &client::kDefinitionKind})
    warn_of_absent(invocation, manifests, *kind);
  return options.wait && !jobs.empty() ? wait(invocation, {.jobs = jobs, .beside_data = !invocation.output.empty()})
                                       : 0;
}

int convert(const Invocation& invocation, const Words& files) {
  if (files.empty()) throw InputError("name the files to convert, or - for standard input");
  std::vector<Manifest> manifests = read_manifests(files);
  client::rename_jobs(manifests, [](const Manifest& job) {
    return job.former_id.empty() ? text(job.object, "metadata", "name") : legal_name(job.former_id);
  });
  Json objects = Json::array();
  std::set<std::string> names;
  for (Manifest& manifest : manifests) {
    if (!names.insert(qualified_name(manifest.object)).second) {
      throw InputError(fmt::format("two have the {} {}, and one would overwrite the other{}",
                                   manifest.kind->name_field(), aws_name(manifest.object, manifest.kind->name_field()),
                                   manifest.kind == &client::kDefinitionKind ? "; give each a revision" : ""));
    }
    if (!invocation.namespace_flag.empty()) manifest.object["metadata"]["namespace"] = invocation.namespace_flag;
    objects.push_back(std::move(manifest.object));
  }
  if (invocation.output == "json" || invocation.output == "name") {
    print_objects(objects.size() == 1 ? objects[0] : objects, invocation.output);
    return 0;
  }
  for (const Json& object : objects) print("---\n" + client::to_yaml(object));
  return 0;
}

}  // namespace batchjob::cli
