#pragma once

#include "model/job_spec.h"
#include "model/phase.h"
#include "model/wait_reason.h"

namespace batchjob {

/// What a job's status says beyond its checkpoint. None of it is resumed from.
struct Report {
  /// It has succeeded, but some children never ran.
  struct Skipped {
    size_t children = 0;
    size_t of = 0;
  };
  /// It has succeeded, though some children failed.
  struct Tolerated {
    size_t children = 0;
    size_t of = 0;
  };
  /// It has succeeded, since it has 0 items.
  struct NoItems {};
  using Reason = std::variant<std::monostate, WaitReason, Cause, Skipped, Tolerated, NoItems>;

  Phase phase = Phase::Submitted;
  Reason reason{};
  Summary summary{};
  int64_t generation = 0;  ///< Of the spec that it answers.
  std::vector<std::string> ignored_fields{};
  Sizing sizing = Sizing::Known;
  std::string failed_by{};  ///< The prerequisite that failed it, if no child failed on its own account.
};

/// Why the operator does nothing in a job's name.
struct SetAsideReason {
  enum class Kind : uint8_t {
    StatusDamaged,  ///< `detail` says how.
    StatusErased,
    LaterFormat,     ///< `detail` says which.
    OperatorFailed,  ///< `detail` is the exception's message.
  };

  Kind kind = Kind::StatusDamaged;
  std::string detail{};
};

}  // namespace batchjob
