#pragma once

#include "model/index_set.h"

namespace batchjob {

/// AWS's id of a job, `JOB`, or of one of its children, `JOB:INDEX`.
struct ChildRef {
  /// Nothing if what follows the colon is not an index.
  static std::optional<ChildRef> parse(std::string_view id);
  [[nodiscard]] std::string to_string() const;

  std::string job;
  std::optional<Index> index{};  ///< Nothing for the job as a whole.
};

/// An id, cut at its colon.
struct IdParts {
  std::string job;
  std::optional<std::string> children;
};
IdParts split_id(std::string_view id);

}  // namespace batchjob
