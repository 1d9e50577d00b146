#pragma once

#include <vector>

#include "client/children.h"

// Output for people. Whatever comes from the cluster is stripped of what a terminal would obey.
namespace batchjob::cli {

enum class Colour : uint8_t { None = 0, Bold = 1, Faint = 2, Red = 31, Green = 32, Yellow = 33, Cyan = 36 };

struct Cell {
  Cell(std::string_view words, Colour tint = Colour::None);  // NOLINT(google-explicit-constructor)
  Cell(const std::string& words, Colour tint = Colour::None) : Cell(std::string_view(words), tint) {}  // NOLINT
  Cell(const char* words, Colour tint = Colour::None) : Cell(std::string_view(words), tint) {}         // NOLINT

  std::string text;  ///< On one line.
  Colour colour;
};

using Row = std::vector<Cell>;

/// Whether standard output is one.
bool on_terminal();

struct TerminalSize {
  size_t columns = 80;
  size_t rows = 24;
};
TerminalSize terminal_size();

/// The longest line of a table. Away from a terminal there is no limit.
size_t table_width();

/// In colour only on a terminal, and never with NO_COLOR.
std::string paint(const Cell& cell);

/// Aligned columns, in lines of `width` characters at most. A cell that has too little room starts a new line.
std::string tabulate(const std::vector<Row>& rows, std::string_view indent = "", size_t width = SIZE_MAX,
                     const std::vector<Row>& aligned_with = {});

Cell phase_cell(Phase phase);
/// Such as "child 3" or "children 0-4,7", cut short if it is long.
std::string name_children(const std::string& ranges);
/// The same with their items' names first, if they have any: "S03, S17 (children 2,16)".
std::string name_children(const client::Children& job, const IndexSet& children);
/// Its phase, which is not green if it was skipped or is outdated.
Cell phase_cell(const client::JobSummary& job);
/// "outdated", "skipped" or "".
Cell mark_of(const client::JobSummary& job);
/// Such as 40/100.
std::string progress_of(const client::JobSummary& job);
/// Empty if no cost is known.
std::string vcpu_hours_of(const client::JobSummary& job);
Cell progress_bar(const client::JobSummary& job, size_t width);
/// As kubectl shows ages: 45s, 3m20s, 2d.
std::string brief(Duration time);
/// To the second: 45s, 3m20s, 26h5m0s.
std::string exact(Duration time);
Time clock_now();

/// Such as batchjob.batchjob.dev/name.
std::string qualified_name(const Json& object);

/// To standard output, at once.
void print(std::string_view text);
/// Under a title, after an empty line. Nothing if there are no rows.
void print_section(const std::string& title, const std::vector<Row>& rows);
/// A line to standard error.
void remark(std::string_view text);
std::string indented_json(const Json& value);
/// As `json` or `yaml`.
void print_data(const Json& value, const std::string& format);
/// As kubectl prints one object or, given an array, a List: `json`, `yaml` or `name`.
void print_objects(const Json& objects, const std::string& format);

}  // namespace batchjob::cli
