#pragma once

#include <optional>
#include <string>
#include <vector>

// Text with one kind of separator, as rows of values.

namespace batchjob {

struct CsvRow {
  size_t line = 0;  ///< Where it begins, from 1.
  std::vector<std::string> values{};
  bool precedes_gap = false;  ///< An empty row follows it.

  /// How many values are not empty.
  [[nodiscard]] size_t filled() const;
};

struct Csv {
  char separator = ',';
  std::vector<CsvRow> rows{};               ///< Those that are not empty.
  std::optional<size_t> bad_quotes_line{};  ///< The row that begins there ended the reading.
};

/// Each line of `text` must end in a line feed.
Csv read_csv(std::string_view text, char separator);

}  // namespace batchjob
