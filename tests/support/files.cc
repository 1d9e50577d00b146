#include "support/files.h"

#include <yaml-cpp/yaml.h>

#include <fstream>

#include "client/documents.h"

namespace batchjob::test {
namespace {

Json to_json(const YAML::Node& node) {
  if (node.IsScalar()) {
    Json bare = node.Tag() == "?" ? parse_json(node.Scalar()) : Json();
    return bare.is_null() ? Json(node.Scalar()) : bare;
  }
  if (node.IsNull()) return {};
  Json result = node.IsMap() ? Json::object() : Json::array();
  for (const auto& item : node) {
    if (node.IsMap()) {
      result[item.first.Scalar()] = to_json(item.second);
    } else {
      result.push_back(to_json(item));
    }
  }
  return result;
}

}  // namespace

Json yaml(const std::string& text) { return to_json(YAML::Load(text)); }

std::vector<Json> documents_in(const std::string& content, const std::string& name) {
  std::vector<Json> documents;
  client::read_documents(content, name,
                         [&](Json document, size_t /*line*/) { documents.push_back(std::move(document)); });
  return documents;
}

std::string output_of(const Command& command) {
  const CommandResult result = run_command(command);
  if (result.exit_code != 0) throw std::runtime_error(command.arguments.front() + " failed: " + result.errors);
  return result.output;
}

TempDir::TempDir() {
  std::string name = std::filesystem::temp_directory_path() / "batchjob-test.XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
  root_ = name;
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string TempDir::write(const std::string& name, const std::string& content) {
  const std::filesystem::path file = root_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  if (content.starts_with("#!")) std::filesystem::permissions(file, std::filesystem::perms::owner_all);
  return file;
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

}  // namespace batchjob::test
