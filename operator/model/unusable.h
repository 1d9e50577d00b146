#pragma once

#include <variant>

#include "model/job_spec.h"

namespace batchjob {

/// Why a job cannot use a definition, a queue or a compute environment.
struct Unusable {
  enum class Subject : uint8_t { Definition, Queue, Environment, Policy };

  struct Missing {};
  struct Disabled {};
  struct Inactive {};
  struct NoActiveRevision {};
  /// Several objects have its name.
  struct Claimed {
    std::vector<std::string> by;
  };
  /// The API server refuses what the environment adds to a pod.
  struct PodsRefused {
    std::string message;
  };
  struct TooSmall {
    Millicpus needed = 0;
    Millicpus limit = 0;
  };
  /// The job and the environment select different values of one node label.
  struct OtherNodes {
    std::string label;
    std::string jobs_value;
    std::string its_value;
  };
  using Why = std::variant<Missing, Disabled, Inactive, NoActiveRevision, Claimed, PodsRefused, TooSmall, OtherNodes>;

  Subject subject = Subject::Definition;
  std::string name;
  Why why;
};

std::string to_text(const Unusable& unusable);

}  // namespace batchjob
