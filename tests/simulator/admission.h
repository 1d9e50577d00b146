#pragma once

#include "simulator/network.h"

namespace batchjob::sim {

/// The label that the simulated Kueue adds to a Job's nodeSelector when it admits that Job.
inline constexpr const char* kFlavor = "flavor";

/// Webhooks, a LimitRange, a quota, the validation of a pod's placement, and Kueue.
class Admission {
 public:
  Admission(Universe& universe, ApiServer& server, Faults& faults);

 private:
  using Verdict = std::optional<kube::Response>;

  Verdict admit(const std::string& method, const std::string& plural, Json& body);
  Verdict admit_pod(Json& pod);
  Verdict apply_limit_range(Json& container) const;
  void erase_metadata(Json& body);
  /// Places a suspended Job and resumes it, later. It may suspend it again after that.
  void resume_later(const std::string& name);

  Universe& universe_;
  ApiServer& server_;
  Faults& faults_;
};

}  // namespace batchjob::sim
