#pragma once

#include <boost/asio/io_context.hpp>
#include <functional>
#include <map>
#include <string>

#include "base/time.h"

namespace batchjob::service {

struct HttpRequest {
  std::string method{};
  std::string target{};
  std::map<std::string, std::string> headers{};  ///< Names are in lower case, and repeated values joined by commas.
  std::string body{};
};

struct HttpResponse {
  int status = 200;
  std::string body{};  ///< If empty, the status in words.
  std::map<std::string, std::string> headers{};
};

struct HttpOptions {
  std::string address{};  ///< HOST:PORT
  size_t max_connections = 64;
  size_t max_header_bytes = size_t{16} << 10U;
  size_t max_body_bytes = 0;
  Duration timeout = 5s;  ///< For a whole request to arrive, or a reply to be taken.
  /// PEM files, which are read for each connection, so that they may be rotated. Without them it speaks plain HTTP.
  std::string certificate_file{};
  std::string key_file{};
  bool plain_only_on_loopback = false;
};

/// The reply may be given later, and from any thread.
using HttpHandler = std::function<void(HttpRequest, std::function<void(HttpResponse)> reply)>;

/// Serves for as long as `io` runs, and returns where it listens. Throws InputError.
std::string serve_http(boost::asio::io_context& io, HttpOptions options, HttpHandler handler);

}  // namespace batchjob::service
