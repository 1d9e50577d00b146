// `kubectl batchjob convert` on files of the largest size.
#include <iostream>

#include "bench/works.h"
#include "client/documents.h"

namespace batchjob::bench {
namespace {

struct File {
  std::string name;
  std::string start;
  std::string repeated;  ///< `@` stands for a number that differs each time.
  std::string end{};
};

struct Conversion {
  double mebibytes;
  double seconds;
  bool was_read;
};

/// Anchors, and then nested lists, each just under its limit.
std::string near_two_limits() {
  std::string text;
  for (int i = 0; i < 500'000; ++i) text += fmt::format("- &a{} ~\n", i);
  for (int i = 0; i < 320'000; ++i) text += "- - - - - - - - - - - - - - - -\n";
  return text;
}

Conversion convert(Stage& stage, const File& file) {
  constexpr size_t kSize = client::kMaxFileBytes - 4096;
  const size_t mark = file.repeated.find('@');
  std::string content = file.start;
  for (int i = 0; content.size() < kSize; ++i) {
    content +=
        mark == std::string::npos ? file.repeated : std::string(file.repeated).replace(mark, 1, std::to_string(i));
  }
  const std::string path = stage.cluster.files.write(file.name, content + file.end);
  const std::string usage = stage.cluster.files.path("usage");
  const double since = seconds_now();
  const CommandResult result =
      run_command({{"sh", "-c", R"(/usr/bin/time -f 'peak %M' -o "$0" "$1" convert "$2" >/dev/null)", usage,
                    BUILD "/bin/kubectl-batchjob", path},
                   {},
                   10min});
  const double seconds = seconds_now() - since;
  std::filesystem::remove(path);
  if (result.exit_code != 0 && result.errors.find(file.name) == std::string::npos) {
    throw std::runtime_error(
        fmt::format("{} was neither read nor refused by name: {}", file.name, head(result.errors, 300)));
  }
  const std::string used = read_file(usage);
  const double mebibytes = std::stod(used.substr(used.find("peak") + 4)) / 1024;
  std::cerr << fmt::format("{}: {:.0f} MiB, {:.1f} s {}\n", file.name, mebibytes, seconds,
                           trim(head(result.errors, 200)));
  return {mebibytes, seconds, result.exit_code == 0};
}

}  // namespace

Figures large_files(Stage& stage) {
  const std::string container =
      R"({"image": "registry.example/tools/align:1.4", "command": ["align", "--sample", "Ref::sample", "--threads", "8"],
      "resourceRequirements": [{"type": "VCPU", "value": "8"}, {"type": "MEMORY", "value": "16384"}], "environment": [{"name": "MODE", "value": "fast"}]})";
  const std::vector<File> sound = {{"export.json", R"({"jobDefinitions": [)",
                                    R"({"jobDefinitionName": "align-@", "containerProperties": )" + container + "},\n",
                                    R"({"jobDefinitionName": "last", "containerProperties": {"image": "x"}}]})"},
                                   {"jobs.yaml", "", "- jobName: align-@\n  containerProperties: " + container + "\n"}};
  const std::vector<File> worst = {
      {"brackets.yaml", "", "["},
      {"brackets.json", "", "["},
      {"flow.yaml", "[", "a,", "a]"},
      {"numbers.json", R"({"jobName": "a", "tags": [)", "0,", "0]}"},
      {"maps.json", "[", "{},", "{}]"},
      {"dashes.yaml", "", "- - - - - - - - - - - - - - - -\n"},
      {"text.json", R"({"jobName": ")", "x", R"("})"},
      {"text.yaml", "jobName: ", "x"},
      {"lines.json", "[", "\n", "x"},
      {"anchors.yaml", "", "- &a@ ~\n"},
      {"all-at-once.yaml", near_two_limits() + "- ", "["},
      {"tiny.yaml", "", "- {jobName: the-name-of-the-job-with-the-number-@, jobDefinition: d}\n"},
      {"aliases.yaml", "- &a {jobName: a, jobDefinition: d, tags: {t: " + std::string(1000, 'x') + "}}\n", "- *a\n"}};
  Figures figures;
  for (const File& file : sound) {
    const Conversion outcome = convert(stage, file);
    if (!outcome.was_read) throw std::runtime_error(file.name + " was refused");
    figures["sound_mib"] = std::max(figures["sound_mib"], outcome.mebibytes);
    figures["sound_s"] = std::max(figures["sound_s"], outcome.seconds);
  }
  for (const File& file : worst) figures["worst_mib"] = std::max(figures["worst_mib"], convert(stage, file).mebibytes);
  return figures;
}

}  // namespace batchjob::bench
