#pragma once

#include "kube/client.h"

namespace batchjob::control {

/// Proves that the cluster honours `managedBy` and that its CRDs are new enough, or says why the operator must not run.
class Preflight {
 public:
  /// Any one of the namespaces that lets it try out a Job will do. `done` gets "" if all is well.
  Preflight(kube::Client& client, std::vector<std::string> namespaces,
            std::function<void(const std::string& refusal)> done);

 private:
  void check_managed_by();
  void check_crds();
  /// The server may be starting, or the CRDs being installed beside us.
  void retry_or_refuse(void (Preflight::*check)(), const std::string& refusal);

  kube::Client& client_;
  std::vector<std::string> namespaces_;
  size_t tries_ = 0;
  std::function<void(const std::string&)> done_;
  Duration give_up_at_;
  kube::Handle retry_;
};

}  // namespace batchjob::control
