#pragma once

#include <gmock/gmock.h>

#include <filesystem>

#include "base/json.h"
#include "base/system.h"

namespace batchjob::test {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

/// Bare numbers and booleans keep their types, as they do for kubectl.
Json yaml(const std::string& text);

/// As the plugin reads a file.
std::vector<Json> documents_in(const std::string& content, const std::string& name);

/// The output of a command that must succeed.
std::string output_of(const Command& command);

class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  [[nodiscard]] std::string path(const std::string& name = "") const { return root_ / name; }
  /// Returns its path. A file that starts with `#!` is executable.
  std::string write(const std::string& name, const std::string& content);

 private:
  std::filesystem::path root_;
};

/// The message of the exception that `action` throws, or "".
std::string error_of(const std::function<void()>& action);

}  // namespace batchjob::test
