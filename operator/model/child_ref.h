#pragma once

#include "model/index_set.h"

namespace batchjob {

/// AWS's id of a job, `JOB`, of one of its children, `JOB:INDEX`, or of one of its nodes, `JOB#NODE`.
struct ChildRef {
  /// Nothing if what follows the colon or the # is not an index.
  static std::optional<ChildRef> parse(std::string_view id);
  [[nodiscard]] std::string to_string() const;

  std::string job{};
  std::optional<Index> index{};  ///< Nothing for the job as a whole.
  std::optional<Index> node{};
};

/// An id, cut at its colon.
struct IdParts {
  std::string job;
  std::optional<std::string> children;
};
IdParts split_id(std::string_view id);

}  // namespace batchjob
