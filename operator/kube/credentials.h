#pragma once

#include <functional>
#include <future>
#include <string>
#include <vector>

#include "kube/config.h"
#include "kube/loop.h"

namespace batchjob::kube {

struct Credentials {
  std::string token{};
  std::string certificate{};  ///< PEM, as is the key.
  std::string key{};
  Time expires = Time::max();
  std::string error{};  ///< Why there are none.
};

/// Reads the files, or runs the plugin, that the configuration names. It blocks.
Credentials fetch_credentials(const Config& config, Time now);

/// Keeps credentials until they expire or are refused, and fetches new ones off the loop.
class CredentialCache {
 public:
  using Use = std::function<void(const Credentials&)>;

  CredentialCache(Loop& loop, Config config) : loop_(loop), config_(std::move(config)) {}

  void get(Use use);
  /// After a 401.
  void expire() { current_.expires = Time::min(); }

 private:
  Loop& loop_;
  Config config_;
  Credentials current_{.expires = Time::min()};
  std::vector<Use> waiting_;
  Handle alive_ = std::make_shared<char>();
  std::future<void> fetching_;  // last, so that its thread ends before the rest does
};

}  // namespace batchjob::kube
