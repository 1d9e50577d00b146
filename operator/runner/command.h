#pragma once

#include <string>
#include <vector>

#include "pack/pack.h"

namespace batchjob::runner {

/// A program with its arguments, and its variables as NAME=VALUE.
struct Command {
  std::vector<std::string> words;
  std::vector<std::string> variables;

  /// Empty if it is not set.
  [[nodiscard]] std::string value_of(std::string_view variable) const;
  /// The same, and it is then unset.
  std::string take(std::string_view variable);
};

/// The container's command, with the child's own values in place of the pod's placeholders.
Command command_of(const Pack::Child& child, const std::vector<std::string>& names,
                   const std::vector<std::string>& values, Command container);

}  // namespace batchjob::runner
