#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/time.h"
#include "kube/loop.h"

namespace batchjob::kube {

struct Request {
  std::string method = "GET";
  std::string target{};  ///< Path and query, already escaped.
  std::string body{};
  std::string content_type = "application/json";
  std::string accept = "application/json";
  Duration deadline = 30s;  ///< For the whole exchange, from when there are credentials for it.
};

struct Response {
  int status = 0;  ///< 0 if no whole reply came: `body` says why, and a write may or may not have happened.
  std::string body{};
  Duration retry_after{};

  [[nodiscard]] bool ok() const { return status / 100 == 2; }
};

/// HTTP to one API server. A request may reach it twice, so every write must be safe to repeat.
class Transport {
 public:
  using OnResponse = std::function<void(const Response&)>;
  using OnLine = std::function<void(std::string_view)>;

  virtual ~Transport() = default;

  /// Calls back on the loop, never from within this call. With `on_line`, a successful reply's body goes there
  /// line by line as it arrives, and `on_response` tells how it ended.
  [[nodiscard]] virtual Handle send(Request request, OnResponse on_response, OnLine on_line) = 0;
};

}  // namespace batchjob::kube
