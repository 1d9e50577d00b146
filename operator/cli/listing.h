#pragma once

#include "cli/terminal.h"

namespace batchjob::cli {

struct Column {
  const char* key;      ///< In JSON and CSV.
  const char* heading;  ///< In a table, which leaves the column out if this is empty.
};

/// Rows of texts, numbers and nulls, as a `table`, as `json` or as `csv`.
class Listing {
 public:
  /// No format means a table.
  Listing(std::vector<Column> columns, const std::string& format);

  /// One value for each column. In a table, `colour` goes to the column `state`.
  void add(const std::vector<Json>& values, Colour colour = Colour::None);
  /// Prints what is left.
  void finish();

 private:
  enum class Format : uint8_t { Table, Json, Csv };

  void add_to_table(const std::vector<Json>& values, Colour colour);

  std::vector<Column> columns_;
  Format format_ = Format::Table;
  size_t count_ = 0;
  std::vector<Row> table_;
  std::string unprinted_;
};

/// A spreadsheet that opens it takes no text for a formula.
std::string csv_field(const Json& value);

}  // namespace batchjob::cli
