#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "base/time.h"

namespace batchjob::gateway {

struct Key {
  std::string secret;
  std::string session_token{};
};

/// By access key id, from AWS's credentials format. Throws InputError, which never quotes the content.
std::map<std::string, Key> parse_keys(std::string content, const std::string& name);

/// The keys in a file, as it is now. While it cannot be read there are none, so that a revoked key never lingers.
class KeyFile {
 public:
  /// Throws InputError.
  explicit KeyFile(std::string path);

  /// Any thread may call it.
  std::optional<Key> find(const std::string& id);

 private:
  void reload();

  std::string path_;
  std::mutex mutex_;
  std::optional<std::string> content_;
  std::map<std::string, Key> keys_;
  std::string problem_;
};

}  // namespace batchjob::gateway
