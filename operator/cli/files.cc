// Reading AWS's files, and `convert`.
#include "cli/files.h"

#include <boost/algorithm/string.hpp>
#include <fstream>
#include <iostream>
#include <set>

#include "cli/terminal.h"
#include "client/documents.h"
#include "model/definition.h"

namespace batchjob::cli {
namespace {

void check_names_differ(const client::ManifestList& manifests) {
  std::set<std::pair<const client::Kind*, std::string>> names;
  manifests.for_each([&](const client::Manifest& manifest) {
    if (names.emplace(manifest.kind, text(manifest.object, "metadata", "name")).second) return;
    const std::string field = manifest.kind->name_field();
    throw InputError(fmt::format("two have the {} {}, and one would overwrite the other{}", field,
                                 aws_name(manifest.object, field),
                                 manifest.kind == &client::kDefinitionKind ? "; give each a revision" : ""));
  });
}

}  // namespace

std::string read_input(const std::string& path, size_t max_bytes) {
  if (std::filesystem::is_directory(path)) throw InputError(path + " is a folder; name the files in it");
  std::ifstream file;
  if (path != "-") file.open(path, std::ios::binary);
  std::istream& input = path == "-" ? std::cin : file;
  if (!input) throw InputError(fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
  std::string content;
  for (std::array<char, 65536> block{}; input && content.size() <= max_bytes;) {
    content.append(block.data(), input.read(block.data(), block.size()).gcount());
  }
  return content;
}

client::ManifestList read_manifests(const Files& files) {
  client::ManifestList manifests;
  client::Rejects rejects;
  for (const std::string& argument : files.paths) {
    const std::string path = argument.starts_with("file://") ? argument.substr(7) : argument;  // as the AWS CLI has it
    client::read_requests(read_input(path, client::kMaxFileBytes), path == "-" ? "stdin" : path, manifests, rejects);
  }
  std::string report = boost::join(rejects.messages, "\n");
  if (const size_t unnamed = rejects.count - rejects.messages.size(); unnamed > 0) {
    report += fmt::format("\nand {} more", unnamed);
  }
  if (manifests.size() == 0) throw InputError(rejects.count == 0 ? "the input describes nothing" : report);
  if (rejects.count == 0) return manifests;
  const std::string tally =
      fmt::format("{} of {} requests cannot be converted", rejects.count, rejects.count + manifests.size());
  if (!files.skip_invalid) throw InputError(fmt::format("{}; --skip-invalid takes the rest\n{}", tally, report));
  remark(fmt::format("Warning: {}, and are left out\n{}", tally, report));
  return manifests;
}

int convert(const Invocation& invocation, const Files& files) {
  if (files.paths.empty()) throw InputError("name the files to convert, or - for standard input");
  client::ManifestList manifests = read_manifests(files);
  manifests.rename_jobs([](const client::Manifest& job) {
    return job.former_id.empty() ? text(job.object, "metadata", "name") : legal_name(job.former_id);
  });
  check_names_differ(manifests);

  // A List is printed piece by piece, since the whole of a long one would not fit in memory.
  const bool as_list = invocation.output == "json" && manifests.size() > 1;
  std::string before_item = "{\n  \"apiVersion\": \"v1\",\n  \"items\": [\n    ";
  manifests.for_each([&](client::Manifest manifest) {
    if (!invocation.namespace_flag.empty()) manifest.object["metadata"]["namespace"] = invocation.namespace_flag;
    if (as_list) {
      print(before_item + boost::replace_all_copy(indented_json(manifest.object), "\n", "\n    "));
      before_item = ",\n    ";
    } else if (invocation.output == "json" || invocation.output == "name") {
      print_objects(manifest.object, invocation.output);
    } else {
      print("---\n" + client::to_yaml(manifest.object));
    }
  });
  if (as_list) print("\n  ],\n  \"kind\": \"List\"\n}\n");
  return 0;
}

}  // namespace batchjob::cli
