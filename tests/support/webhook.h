#pragma once

#include "support/cluster.h"
#include "support/tls_server.h"

namespace batchjob::test {

/// A mutating admission webhook for one namespace, for as long as this lasts.
class Webhook {
 public:
  /// Takes the object, and returns the AdmissionResponse without its UID. It runs on a thread of the server's.
  using Review = std::function<Json(const Json& object)>;

  /// `rule` is the inside of a YAML flow map with `operations` and `resources`. It returns once the hook is in force.
  Webhook(Cluster& cluster, const std::string& ns, const std::string& rule, Review review);
  Webhook(const Webhook&) = delete;
  Webhook& operator=(const Webhook&) = delete;
  ~Webhook();

  static Json allow() { return {{"allowed", true}}; }
  /// With no code, for which the API server answers 400.
  static Json deny() { return {{"allowed", false}}; }
  /// `operations` is a JSON patch, in YAML.
  static Json patch(const std::string& operations);

 private:
  Cluster& cluster_;
  std::string name_;
  std::atomic<bool> in_force_ = false;
  TlsServer server_;
};

}  // namespace batchjob::test
