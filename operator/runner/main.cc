// batchjob-runner. It runs inside users' images, so it is static, and reads its few words without a library.
#include <unistd.h>

#include <cstdio>
#include <filesystem>

#include "runner/run.h"

namespace {

constexpr const char* kUsage = R"(Runs the children of a pack. The operator puts it into pods.

usage: batchjob-runner install PATH
       batchjob-runner run REPORT NOTE PROGRAM [ARGUMENT...]
)";

std::vector<std::string> variables() {
  std::vector<std::string> settings;
  for (char** setting = environ; *setting != nullptr; ++setting) settings.emplace_back(*setting);
  return settings;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 2 && words[0] == "install") {
    // An init container runs again if its pod's sandbox is made anew.
    std::filesystem::copy_file("/proc/self/exe", words[1], std::filesystem::copy_options::overwrite_existing);
    return 0;
  }
  if (words.size() >= 4 && words[0] == "run") {
    batchjob::runner::run_pack({words[1], words[2]}, {{words.begin() + 3, words.end()}, variables()});
    return 0;
  }
  const bool asks_for_help = words == std::vector<std::string>{"--help"};
  std::ignore = std::fputs(kUsage, asks_for_help ? stdout : stderr);
  return asks_for_help ? 0 : 2;
} catch (const std::exception& error) {
  std::ignore = std::fputs((std::string(batchjob::kPrefixOfRunner) + error.what() + '\n').c_str(), stderr);
  return 1;
}
