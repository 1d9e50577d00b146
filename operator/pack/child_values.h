#pragma once

#include <optional>
#include <string>
#include <vector>

// The variables whose values differ among the children of a pod, such as the columns of their items.

namespace batchjob {

/// In a pack, this holds them all. Each of the variables that it names holds a placeholder, as the index's does.
inline constexpr std::string_view kValuesVariable = "BATCHJOB_PACK_VALUES";
/// Of one pack's names and values, each with a byte to end it. Escapes may double that, and Linux takes 128 KiB in one
/// variable.
inline constexpr size_t kMaxValuesBytes = size_t{60} << 10U;

struct ChildValues {
  std::vector<std::string> names{};
  std::vector<std::vector<std::string>> rows{};  ///< One for each child, with a value for each name.

  bool operator==(const ChildValues&) const = default;
};

/// A line of names, and a line for each child, with a tab after each value. A backslash escapes what follows it.
std::string to_text(const ChildValues& values);
/// Nothing if it is damaged, or has another number of children. An empty text has no names.
std::optional<ChildValues> parse_child_values(std::string_view text, size_t children);

}  // namespace batchjob
