#include "cli/submission.h"

#include <boost/algorithm/string.hpp>
#include <filesystem>
#include <random>
#include <set>

#include "cli/files.h"
#include "client/fields.h"
#include "model/read_items.h"

namespace batchjob::cli {
namespace {

using client::Manifest;

std::pair<std::string, std::string> split_setting(const char* flag, const std::string& setting) {
  const size_t equals = setting.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw InputError(fmt::format("{} {}: write NAME=VALUE", flag, setting));
  }
  return {setting.substr(0, equals), setting.substr(equals + 1)};
}

/// A slip such as NTON must not pass for a child's name.
bool resembles_keyword(std::string word) {
  std::erase_if(word, [](char c) { return !is_alphanumeric(c); });
  return !client::nearest(word, {"NTON", "SEQUENTIAL", "SUCCEEDED", "FAILED", "FINISHED"}).empty();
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
    } else if (&part == &parts[1] && !part.empty() && !resembles_keyword(word)) {
      entry["jobId"] = parts[0] + ':' + part;
    } else {
      throw InputError(fmt::format(
          "--depends-on {}: write JOB, JOB:N_TO_N, JOB:INDEX, JOB:NAME or SEQUENTIAL, and then :FAILED or :FINISHED if "
          "need be",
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

Json matrix_from(const Words& settings) {
  Json matrix;
  std::vector<Items::Column> columns;
  for (const std::string& setting : settings) {
    const auto [name, list] = split_setting("--matrix", setting);
    Words values;
    boost::split(values, list, [](char c) { return c == ','; });
    if (std::ranges::count(values, "") > 0) throw InputError(fmt::format("--matrix {}: a value is empty", setting));
    matrix[name] = values;
    columns.push_back({name, std::move(values)});
  }
  Items::combinations(std::move(columns));  // to refuse now what the operator would fail the job for
  return matrix;
}

/// Null for a plain job.
Json array_from(const SubmitOptions& options) {
  Json array;
  if (options.array_size) array["size"] = *options.array_size;
  if (!options.matrix.empty()) array["items"]["matrix"] = matrix_from(options.matrix);
  if (!options.items_file.empty()) array["items"]["configMap"] = Json::object();  // `point_at` fills it in
  if (array.is_null() && (options.parallelism || options.children_per_pod)) {
    throw InputError(fmt::format("{} requires --array-size, --items or --matrix",
                                 options.parallelism ? "--parallelism" : "--children-per-pod"));
  }
  if (options.parallelism) array["parallelism"] = *options.parallelism;
  if (options.children_per_pod) array["packing"] = packing_from(options);
  return array;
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
  Json request = {
      {"jobName", legal ? "any" : options.name}, {"jobQueue", options.queue}, {"jobDefinition", options.definition}};
  request[options.image.empty() ? "containerOverrides" : "containerProperties"] = std::move(container);
  request["arrayProperties"] = array_from(options);
  if (options.attempts) request["retryStrategy"]["attempts"] = *options.attempts;
  if (options.timeout_seconds) request["timeout"]["attemptDurationSeconds"] = *options.timeout_seconds;
  for (const std::string& argument : options.dependencies) request["dependsOn"].push_back(dependency_from(argument));
  Manifest manifest = client::from_request(client::kJobKind, request);
  if (legal) {
    manifest.object["metadata"]["name"] = options.name;
    manifest.object["spec"].erase("jobName");
  }
  return manifest;
}

/// As on AWS, each submission is a new job. Its jobs share a suffix, by which they can be told from other ones.
void give_new_names(client::ManifestList& manifests, const std::string& suffix) {
  std::set<std::string> taken;
  std::map<std::string, size_t> uses;
  manifests.rename_jobs([&](const Manifest& job) {
    std::string stem = boost::to_lower_copy(text(job.object, "spec", "jobName").substr(0, 40));
    std::ranges::replace(stem, '_', '-');
    std::string name = fmt::format("{}-{}", stem, suffix);
    while (!taken.insert(name).second) name = fmt::format("{}-{}-{}", stem, ++uses[stem] + 1, suffix);
    return name;
  });
}

/// It is read here too, so that a mistake in it submits nothing.
Json config_map_from(const std::string& path, const std::string& suffix) {
  const std::string name = path == "-" ? "stdin" : path;
  const std::string content = read_input(path, kMaxItemsFileBytes);
  read_items(content, name);
  std::string key = std::filesystem::path(name).filename();
  std::ranges::replace_if(key, [](char c) { return !is_alphanumeric(c) && c != '.' && c != '-'; }, '_');
  if (key.starts_with("..") || key.size() > 200) key = "items" + tail(key, 4);
  return {{"apiVersion", kConfigMaps.api_version},
          {"kind", kConfigMaps.kind},
          {"metadata", {{"name", "items-" + suffix}}},
          {"data", {{key, as_utf8(content, name)}}}};
}

void point_at(const Json& config_map, client::ManifestList& manifests) {
  bool is_used = false;
  manifests.change_jobs([&](Manifest& job) {
    if (!at(job.object, "spec", "arrayProperties", "items").contains("configMap")) return;
    job.object["spec"]["arrayProperties"]["items"]["configMap"] = {{"name", at(config_map, "metadata", "name")},
                                                                   {"key", at(config_map, "data").begin().key()}};
    is_used = true;
  });
  if (!is_used) throw InputError("--items takes the place of an items.configMap, and no job in the file has one");
}

/// The flags that go with -f too.
void apply_shared_flags(const SubmitOptions& options, Json& job) {
  Json& spec = job["spec"];
  if (!options.run_id.empty()) spec["runId"] = options.run_id;
  if (!options.share.empty()) spec["shareIdentifier"] = options.share;
  for (const std::string& setting : options.parameters) {
    const auto [name, value] = split_setting("--parameter", setting);
    spec["parameters"][name] = value;
  }
  for (const std::string& setting : options.labels) {
    const auto [name, value] = split_setting("--label", setting);
    job["metadata"]["labels"][name] = value;
  }
}

}  // namespace

Submission read_submission(const SubmitOptions& options) {
  const std::string suffix = fmt::format("{:08x}", std::random_device()());
  Submission submission;
  client::ManifestList& manifests = submission.manifests;
  if (options.files.paths.empty()) {
    if (options.name.empty()) throw InputError("give a NAME, or -f FILE");
    manifests.add(manifest_from_flags(options));
    manifests.rename_jobs([](const Manifest& job) { return text(job.object, "metadata", "name"); });
  } else {
    if (!options.command.empty()) throw InputError("-f takes no command; put it in the file's containerOverrides");
    manifests = read_manifests(options.files);
    give_new_names(manifests, suffix);
  }
  manifests.change_jobs([&](Manifest& job) { apply_shared_flags(options, job.object); });
  if (!options.items_file.empty()) {
    submission.items = config_map_from(options.items_file, suffix);
    point_at(submission.items, manifests);
  }
  return submission;
}

}  // namespace batchjob::cli
