#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "support/files.h"

namespace batchjob::test {

struct Certificate {
  /// Self-signed. `names` is OpenSSL's subjectAltName; the common name is always localhost.
  explicit Certificate(const std::string& names = "IP:127.0.0.1");

  std::string pem;
  std::string key;
};

/// An HTTPS server on loopback that does just what a test tells it to, with a thread for each connection.
class TlsServer {
 public:
  struct Exchange {
    std::string target;
    std::string body;
    std::map<std::string, std::string> headers;
    bool has_client_certificate = false;
    bool reused = false;  ///< Its connection has served a request before.
    bool hang_up = false;
    /// False once the client or the server has gone.
    std::function<bool(const std::string&)> send;

    void reply(int status, const std::string& content, const std::string& more_headers = "") const;
    void begin_chunks() const;
    bool chunk(const std::string& content) const;  // NOLINT(modernize-use-nodiscard)
  };

  explicit TlsServer(std::function<void(Exchange&)> handler, Certificate certificate = Certificate());
  ~TlsServer();

  [[nodiscard]] std::string url(const std::string& host = "127.0.0.1") const;
  [[nodiscard]] const std::string& certificate() const { return certificate_.pem; }

 private:
  struct State;

  Certificate certificate_;
  std::unique_ptr<State> state_;
};

}  // namespace batchjob::test
