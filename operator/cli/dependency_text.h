#pragma once

#include <fmt/format.h>

#include "model/job_spec.h"

namespace batchjob::cli {

/// All that sets an entry apart from waiting for a whole job to succeed, such as "N_TO_N, if FAILED"; or "".
inline std::string qualities_of(const Dependency& entry) {
  std::vector<std::string> parts;
  if (!type_name(entry).empty()) parts.emplace_back(type_name(entry));
  if (entry.type == Dependency::Type::OneChild) parts.push_back("child " + child_as_written(entry));
  if (entry.condition == Dependency::Condition::Failed) parts.emplace_back("if FAILED");
  if (entry.condition == Dependency::Condition::Finished) parts.emplace_back("once FINISHED");
  return fmt::to_string(fmt::join(parts, ", "));
}

inline std::string in_words(const Dependency& entry) {
  const std::string qualities = qualities_of(entry);
  return entry.job.empty() || qualities.empty() ? entry.job + qualities : fmt::format("{} ({})", entry.job, qualities);
}

}  // namespace batchjob::cli
