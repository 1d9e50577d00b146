#include "gateway/keys.h"

#include <spdlog/spdlog.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/property_tree/ini_parser.hpp>
#include <sstream>

#include "base/system.h"
#include "base/text.h"

namespace batchjob::gateway {
namespace {

namespace ini = boost::property_tree;

/// One signed request is enough to guess a shorter one offline.
constexpr size_t kMinSecretLength = 16;

std::string unquoted(const std::string& value) {
  const bool quoted =
      value.size() > 1 && value.front() == value.back() && (value.front() == '"' || value.front() == '\'');
  return quoted ? value.substr(1, value.size() - 2) : value;
}

}  // namespace

std::map<std::string, Key> parse_keys(std::string content, const std::string& name) {
  if (content.starts_with("\xEF\xBB\xBF")) content.erase(0, 3);
  if (content.find('\0') != std::string::npos) throw InputError(name + " is not text in UTF-8");
  ini::ptree profiles;
  try {
    std::istringstream input(content);
    ini::read_ini(input, profiles);
  } catch (const ini::ini_parser_error& error) {
    throw InputError(fmt::format("{}:{}: {}", name, error.line(), error.message()));
  }
  std::map<std::string, Key> keys;
  for (int number = 0; const auto& [unused, profile] : profiles) {
    if (profile.empty()) throw InputError(name + ": every setting belongs under a [profile] line");
    std::map<std::string, std::string> settings;
    for (const auto& [setting, value] : profile) settings[boost::to_lower_copy(setting)] = unquoted(value.data());
    const std::string& id = settings["aws_access_key_id"];
    const Key key{settings["aws_secret_access_key"], settings["aws_session_token"]};
    const auto refuse = [&, place = ++number](std::string_view why) {
      throw InputError(fmt::format("{}: profile number {} {}", name, place, why));
    };
    if (id.empty() && key.secret.empty()) continue;
    if (id.empty() || key.secret.empty()) refuse("needs both aws_access_key_id and aws_secret_access_key");
    if (id.find_first_of("/, \t") != std::string::npos) {
      refuse("has a slash, a comma or a space in its aws_access_key_id");
    }
    if (key.secret.find_first_of(" \t") != std::string::npos) {
      refuse("has a space in its secret; a comment needs a line of its own");
    }
    if (key.secret.size() < kMinSecretLength) {
      refuse(fmt::format("has a secret of fewer than {} characters", kMinSecretLength));
    }
    if (const auto [known, added] = keys.emplace(id, key); !added && known->second.secret != key.secret) {
      refuse("gives an earlier aws_access_key_id another secret");
    }
  }
  if (keys.empty()) throw InputError(name + " holds no aws_access_key_id");
  return keys;
}

KeyFile::KeyFile(std::string path)
    : path_(std::move(path)), content_(read_file(path_)), keys_(parse_keys(*content_, path_)) {}

// Reading a small file costs less than checking a signature, and no change can slip between two looks.
void KeyFile::reload() try {
  std::string content = read_file(path_);
  if (content == content_) return;
  keys_ = parse_keys(content, path_);
  content_ = std::move(content);
  problem_.clear();
  spdlog::info("Read {} keys from {}", keys_.size(), path_);
} catch (const InputError& error) {
  keys_.clear();
  content_.reset();
  if (problem_ != error.what()) spdlog::error("Refusing every request: {}", error.what());
  problem_ = error.what();
}

std::optional<Key> KeyFile::find(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  reload();
  const auto found = keys_.find(id);
  return found == keys_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace batchjob::gateway
