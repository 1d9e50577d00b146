#pragma once

#include <variant>

#include "model/job_spec.h"

namespace batchjob {

/// Why a job cannot use a definition, a queue, a compute environment or a consumable resource.
struct Unusable {
  enum class Subject : uint8_t { Definition, Queue, Environment, Policy, Consumable };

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
  /// A consumable resource has less than a child needs, even with all given back that can be.
  struct TooFew {
    int64_t needed = 0;
    int64_t most = 0;
  };
  /// A pack would take once what each of its children uses up.
  struct NotForPacks {};
  using Why = std::variant<Missing, Disabled, Inactive, NoActiveRevision, Claimed, PodsRefused, TooSmall, OtherNodes,
                           TooFew, NotForPacks>;

  Subject subject = Subject::Definition;
  std::string name;
  Why why;
};

std::string to_text(const Unusable& unusable);

}  // namespace batchjob
