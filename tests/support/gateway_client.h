#pragma once

#include "support/cluster.h"

namespace batchjob::test {

/// A gateway on loopback, and curl to call it with.
class GatewayClient {
 public:
  GatewayClient(Cluster& cluster, const std::string& ns);

  /// Makes the call `times` times over, on 16 connections at most. Throws unless each succeeds.
  std::string call(const char* operation, const Json& request, int times = 1);
  /// One call of CloudWatch Logs.
  std::string call_logs(const std::string& operation, const Json& request);

  [[nodiscard]] pid_t pid() const { return process_.pid(); }

 private:
  Operator process_;
  std::string url_;
};

}  // namespace batchjob::test
