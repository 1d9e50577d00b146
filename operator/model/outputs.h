#pragma once

#include <map>
#include <string>

#include "model/items.h"

// What a plain job hands to its dependents, through its termination message.

namespace batchjob {

using Outputs = std::map<std::string, std::string>;

/// The output that says how many children a dependent is to have.
inline constexpr const char* kSizeOutput = "size";

/// Adds each `key=value` line. A later one replaces an earlier one, and other lines are passed over.
void read_outputs(std::string_view message, Outputs& outputs);

/// In a dependent's pods. The Job is made before the value is known, so its command refers to this.
inline std::string variable_of_output(std::string_view key) { return variable_for("BATCHJOB_INPUT_", key); }

}  // namespace batchjob
