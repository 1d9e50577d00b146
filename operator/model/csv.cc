#include "model/csv.h"

#include <csv.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace batchjob {
namespace {

/// What libcsv's callbacks fill.
struct CsvReading {
  Csv csv;
  CsvRow row{.line = 1};
  size_t line = 1;
};

void take_value(void* bytes, size_t size, void* reading) {
  std::vector<std::string>& values = static_cast<CsvReading*>(reading)->row.values;
  values.push_back(size == 0 ? std::string() : std::string(static_cast<const char*>(bytes), size));
}

void end_row(int /*last_character*/, void* data) {
  auto& [csv, row, line] = *static_cast<CsvReading*>(data);
  if (row.filled() > 0) {
    csv.rows.push_back(std::move(row));
  } else if (!csv.rows.empty()) {
    csv.rows.back().precedes_gap = true;
  }
  row = {.line = line + 1};
}

}  // namespace

size_t CsvRow::filled() const { return values.size() - std::ranges::count(values, ""); }

Csv read_csv(std::string_view text, char separator) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  CsvReading reading{{separator}};
  bool is_sound = true;
  // A line at a time, since libcsv does not count them.
  for (; is_sound && !text.empty(); ++reading.line) {
    const std::string_view line = text.substr(0, text.find('\n') + 1);
    text.remove_prefix(line.size());
    is_sound = csv_parse(&parser, line.data(), line.size(), take_value, end_row, &reading) == line.size();
  }
  if (!is_sound || csv_fini(&parser, nullptr, nullptr, nullptr) != 0) reading.csv.bad_quotes_line = reading.row.line;
  return std::move(reading.csv);
}

}  // namespace batchjob
