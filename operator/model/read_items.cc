#include "model/read_items.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <map>
#include <span>

#include "base/text.h"
#include "model/csv.h"
#include "model/limits.h"
#include "pack/pack.h"

namespace batchjob {
namespace {

using Rows = std::span<CsvRow>;

[[noreturn]] void refuse_line(size_t line, const std::string& why) {
  throw InputError(fmt::format("line {}: {}", line, why));
}

std::string_view separator_in_words(char separator) {
  if (separator == '\t') return "tabs";
  return separator == ';' ? "semicolons" : "commas";
}

// ---- Which separator

/// The reading with one separator, and the most common width of its rows that have that separator.
struct Candidate {
  Csv csv;
  size_t width = 1;
  size_t rows_of_that_width = 0;

  [[nodiscard]] auto rank() const { return std::tuple(rows_of_that_width, width, !csv.bad_quotes_line); }
};

Candidate read_with(std::string_view text, char separator) {
  Candidate candidate{read_csv(text, separator)};
  std::map<size_t, size_t> rows_by_width;
  for (const CsvRow& row : candidate.csv.rows) {
    if (row.values.size() > 1) ++rows_by_width[row.values.size()];
  }
  for (const auto& [width, rows] : rows_by_width) {
    if (rows < candidate.rows_of_that_width) continue;
    candidate.width = width;
    candidate.rows_of_that_width = rows;
  }
  return candidate;
}

/// The separator is the one that gives the most rows of one width. Another, such as a decimal comma, is not in the
/// header too.
Candidate best_reading(std::string_view text, const std::string& name) {
  if (boost::iends_with(name, ".tsv") && text.find('\t') != std::string_view::npos) return read_with(text, '\t');
  Candidate best = read_with(text, ',');
  std::optional<char> rival;
  for (const char separator : {';', '\t'}) {
    if (text.find(separator) == std::string_view::npos) continue;
    Candidate other = read_with(text, separator);
    if (other.rank() == best.rank() && best.width > 1) rival = separator;
    if (other.rank() <= best.rank()) continue;
    best = std::move(other);
    rival.reset();
  }
  if (rival) {
    refuse_line(best.csv.rows.front().line,
                fmt::format("both {} and {} could separate the columns; put the values in quotes",
                            separator_in_words(best.csv.separator), separator_in_words(*rival)));
  }
  return best;
}

// ---- Which row is the header

bool has_digit(const std::string& text) { return std::ranges::any_of(text, boost::is_digit()); }
bool has_space(const std::string& text) { return text.find(' ') != std::string::npos; }

bool has_name_column(const CsvRow& row) {
  return std::ranges::any_of(row.values, [](const std::string& value) { return boost::iequals(value, "name"); });
}

/// Such as `# made by a tool`, or `Project:` with its value.
bool is_note(const CsvRow& row) { return row.values.front().starts_with("# ") || row.values.front().ends_with(':'); }

bool is_title(const CsvRow& row, size_t width) {
  if (is_note(row) || (row.values.front().starts_with('#') && row.values.size() != width)) return true;
  return row.filled() == 1 || (row.precedes_gap && row.values.size() < width);
}

/// One word straight above a row may be a header, above values that have commas in them.
bool may_be_a_header(const CsvRow& title, char separator) {
  const std::string& word = title.values.front();
  const bool is_one_word = !word.empty() && !has_space(word) && !word.starts_with('#') && !word.starts_with("sep=");
  return is_one_word && !is_note(title) && !title.precedes_gap && title.values.size() <= 2 && separator != '\t';
}

[[noreturn]] void refuse_two_headers(const CsvRow& first, const CsvRow& second) {
  refuse_line(first.line, fmt::format("both this line and line {} could be the header. Remove a title, or else the "
                                      "empty rows, and put a value that has a separator in quotes",
                                      second.line));
}

/// The header and the rows below it.
Rows without_titles(Rows rows, const Candidate& reading) {
  const bool has_several_columns = std::ranges::count_if(rows, [](const CsvRow& row) { return row.filled() > 1; }) > 1;
  const auto header = std::ranges::find_if_not(
      rows, [&](const CsvRow& row) { return has_several_columns ? is_title(row, reading.width) : is_note(row); });
  if (header == rows.end()) return rows;
  for (auto title = rows.begin(); title != header; ++title) {
    const bool is_less_likely = has_name_column(*header) && !has_name_column(*title);
    if (!is_less_likely && may_be_a_header(*title, reading.csv.separator)) refuse_two_headers(*title, *header);
  }
  return {header, rows.end()};
}

/// A title may be as wide as the table, and then only a likelier header below it gives it away.
void check_for_later_header(Rows table) {
  constexpr size_t kMostTitles = 8;
  const auto precedes_gap = [](const CsvRow& row) { return row.precedes_gap; };
  const size_t after_gap = std::ranges::find_if(table, precedes_gap) - table.begin() + 1;
  if (!has_name_column(table.front()) && has_name_column(table[1])) refuse_two_headers(table.front(), table[1]);
  if (has_name_column(table.front()) || after_gap > kMostTitles || after_gap + 1 >= table.size()) return;
  const CsvRow& other = table[after_gap];
  const Rows below = table.subspan(after_gap + 1);
  const auto has_digits = [](const CsvRow& row) { return std::ranges::any_of(row.values, has_digit); };
  const bool alone_has_no_digits = !has_digits(other) && std::ranges::all_of(below, has_digits);
  const bool follows_a_phrase =
      after_gap == 1 && table.front().filled() == 1 && has_space(table.front().values.front());
  if (has_name_column(other) || alone_has_no_digits || follows_a_phrase) refuse_two_headers(table.front(), other);
}

/// With `a` for each word and `0` for each number, so that liver-01 and lung-2 are alike.
std::string shape_of(const std::string& text) {
  std::string shape;
  for (char c : text) {
    if (is_alphanumeric(c)) c = c <= '9' ? '0' : 'a';
    if (!shape.ends_with(c)) shape += c;
  }
  return shape;
}

/// Whether a column's name is more likely one of its values: a number, a path above a path, or S1 above S2.
bool looks_like_value(const Items::Column& column, size_t position) {
  const auto is_path = [](const std::string& text) { return text.find('/') != std::string::npos && !has_space(text); };
  const std::string& name = column.name;
  const std::string& below = column.values.front();
  const bool is_number = name.find_first_not_of("0123456789.,+-") == std::string::npos;
  const bool is_numbered_alike = position == 0 && has_digit(name) && shape_of(name) == shape_of(below);
  return is_number || is_numbered_alike || (is_path(name) && is_path(below)) ||
         std::ranges::count(column.values, name) > 0;
}

// ---- The items

/// Up to its last value, since a spreadsheet may leave separators at the end of any row.
size_t used_width(const CsvRow& row) {
  size_t width = row.values.size();
  while (width > 0 && row.values[width - 1].empty()) --width;
  return width;
}

void check_width(const CsvRow& row, const CsvRow& header, char separator) {
  if (row.values.size() >= header.values.size() && used_width(row) <= header.values.size()) return;
  refuse_line(row.line,
              fmt::format("it has {} values, and the header on line {} has {}. They are separated by {}; "
                          "put a value that holds one in quotes",
                          row.values.size(), header.line, header.values.size(), separator_in_words(separator)));
}

void check_size(size_t line, size_t bytes) {
  if (bytes > kMaxItemBytes) refuse_line(line, fmt::format("an item may take {} KiB at most", kMaxItemBytes >> 10U));
}

/// A row of units below the header, or of sums at the end, would run as a child.
void check_first_and_last(const Items& items, Rows rows) {
  if (items.size() < 2) return;
  const std::string last = boost::to_lower_copy(items.name_of(items.size() - 1));
  constexpr std::array kTotals = {"total", "total:", "totals", "grand total", "sum"};
  if (std::ranges::count(kTotals, last) > 0) {
    refuse_line(rows.back().line, "it looks like a total; remove it, or move it up if it is an item");
  }
  if (items.name_of(0).empty() && !items.name_of(1).empty()) {
    refuse_line(rows.front().line, "it has no name, and so looks like a row of units; remove it, or name it");
  }
}

/// A column with no name and no values is left out.
void add_column(std::vector<Items::Column>& columns, size_t position, const CsvRow& header, Rows rows) {
  Items::Column column{trim(header.values[position])};
  for (CsvRow& row : rows) {
    if (column.name.empty() && !row.values[position].empty()) {
      refuse_line(row.line, fmt::format("column {} has no name on line {}", position + 1, header.line));
    }
    column.values.push_back(std::move(row.values[position]));
  }
  if (column.name.empty()) return;
  if (looks_like_value(column, position)) {
    refuse_line(
        header.line,
        fmt::format("\"{}\" looks like a value, and not like a column's name; add a header, or rename the column",
                    head(column.name, 60)));
  }
  columns.push_back(std::move(column));
}

Items items_in_table(Candidate reading) {
  Csv& csv = reading.csv;
  if (csv.bad_quotes_line) {
    refuse_line(*csv.bad_quotes_line,
                "a quote is not closed, or stands within a value. Put such a value in quotes, and double its own");
  }
  const Rows table = without_titles(csv.rows, reading);
  if (table.empty()) throw InputError("it is empty");
  CsvRow& header = table.front();
  header.values.resize(used_width(header));
  const Rows rows = table.subspan(1);
  if (rows.empty()) refuse_line(header.line, "there is a header, and no item below it");
  check_for_later_header(table);
  if (header.values.size() > kMaxColumns) refuse_line(header.line, fmt::format("the limit is {} columns", kMaxColumns));
  for (const CsvRow& row : rows) {
    check_width(row, header, csv.separator);
    if (boost::starts_with(row.values, header.values)) refuse_line(row.line, "it repeats the header");
    check_size(row.line, boost::join(row.values, "").size());
  }
  std::vector<Items::Column> columns;
  for (size_t position = 0; position < header.values.size(); ++position) add_column(columns, position, header, rows);
  Items items(rows.size(), std::move(columns));
  check_first_and_last(items, rows);
  return items;
}

Items items_in_lines(std::string_view text) {
  std::vector<std::string> values;
  for (size_t line = 1; !text.empty(); ++line) {
    std::string value = trim(take_until(text, '\n'));
    check_size(line, value.size());
    if (!value.empty()) values.push_back(std::move(value));
  }
  if (values.empty()) throw InputError("it is empty");
  const size_t size = values.size();
  return Items(size, {{"name", std::move(values)}});
}

Items items_in(std::string_view text, const std::string& name) {
  Candidate reading = best_reading(text, name);
  if (boost::iends_with(name, ".csv") || boost::iends_with(name, ".tsv")) return items_in_table(std::move(reading));
  const std::vector<CsvRow>& rows = reading.csv.rows;
  const size_t with_separator = std::ranges::count_if(rows, [](const CsvRow& row) { return row.values.size() > 1; });
  if (with_separator * 2 <= rows.size()) return items_in_lines(text);
  // A spreadsheet saves a table with tabs as .txt.
  if (boost::iends_with(name, ".txt") && reading.csv.separator != '\t') {
    refuse_line(rows.front().line,
                fmt::format("most lines have {}, so this may be a table or plain lines. Name it .csv, and give it a "
                            "header. Put a value that has them in quotes",
                            separator_in_words(reading.csv.separator)));
  }
  return items_in_table(std::move(reading));
}

}  // namespace

Items read_items(std::string content, const std::string& name) {
  if (content.size() > kMaxItemsFileBytes) throw InputError(name + ": the limit is 1 MiB, which is a ConfigMap's");
  if (content.starts_with("PK\3\4")) throw InputError(name + ": it is a workbook or an archive; save it as CSV");
  content = as_utf8(std::move(content), name);
  boost::replace_all(content, "\r\r\n", "\n");  // Python's csv module writes that on Windows
  boost::replace_all(content, "\r\n", "\n");
  std::ranges::replace(content, '\r', '\n');
  try {
    return items_in(content + '\n', name);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

std::optional<std::string> file_in(const Json& config_map, const std::string& key) {
  if (at(config_map, "data").contains(key)) return text(config_map, "data", key);
  if (at(config_map, "binaryData").contains(key)) return from_base64(text(config_map, "binaryData", key));
  return std::nullopt;
}

}  // namespace batchjob
