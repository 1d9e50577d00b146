// Runs the manual's shell blocks, and has the API server check its manifests.
#include "containers/real_node.h"

namespace batchjob::test {
namespace {

/// The fenced blocks in a language, but those that follow a comment on why they are not run here.
std::vector<std::string> blocks_in(const std::string& page, const std::string& language) {
  std::vector<std::string> blocks;
  const std::string fence = "\n```" + language + "\n";
  for (size_t start = 0; (start = page.find(fence, start)) != std::string::npos;) {
    const bool excused = page.substr(0, start).ends_with("-->");
    start += fence.size();
    if (!excused) blocks.push_back(page.substr(start, page.find("```", start) - start));
  }
  return blocks;
}

std::vector<std::string> pages() {
  std::vector<std::string> found = {REPO "/README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(REPO "/docs")) {
    if (entry.path().extension() == ".md") found.push_back(entry.path());
  }
  std::ranges::sort(found);
  return found;
}

using Manual = RealNode;

TEST_F(Manual, ItsManifestsAreValid) {
  int checked = 0;
  for (const std::string& page : pages()) {
    for (const std::string& block : blocks_in(read_file(page), "yaml")) {
      for (Json object : documents_in(block, "block.yaml")) {
        if (!object.contains("kind")) {  // a part of a spec
          const bool of_queue = object.contains("fairsharePolicy") || object.contains("awsResources");
          if (!of_queue) object.emplace("jobDefinition", "any");
          object = {{"apiVersion", "batchjob.dev/v1alpha1"},
                    {"kind", of_queue ? "BatchJobQueue" : "BatchJob"},
                    {"metadata", {{"name", "part"}}},
                    {"spec", object}};
        }
        EXPECT_EQ(try_kubectl({"create", "--dry-run=server", "-f", cluster().files.write("block.json", object.dump())})
                      .errors,
                  "")
            << page << block;
        ++checked;
      }
    }
  }
  EXPECT_GT(checked, 5);
}

TEST_F(Manual, ItsCommandsSucceed) {
  cluster().load_operator_image();
  const std::string kubeconfig = cluster().kubeconfig_for(ns);
  // Pages are independent of each other, so they run side by side.
  std::map<std::string, std::future<CommandResult>> runs;
  for (const std::string& page : pages()) {
    const std::string script = fmt::to_string(fmt::join(blocks_in(read_file(page), "sh"), ""));
    if (script.empty()) continue;
    Command shell = cluster().command({"/bin/bash", "-exo", "pipefail", "-c", "cd \"$0\"\n" + script, REPO});
    shell.environment["KUBECONFIG"] = kubeconfig;
    shell.timeout = 5min;
    runs[page] = std::async(std::launch::async, run_command, shell);
  }
  EXPECT_GT(runs.size(), 3);
  for (auto& [page, run] : runs) {
    const CommandResult result = run.get();
    EXPECT_EQ(result.exit_code, 0) << page << '\n' << result.errors;
  }
}

}  // namespace
}  // namespace batchjob::test
