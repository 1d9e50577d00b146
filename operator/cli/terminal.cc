#include "cli/terminal.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <cstdio>

#include "base/system.h"
#include "base/text.h"
#include "client/documents.h"
#include "model/status.h"

namespace batchjob::cli {
namespace {

bool starts_character(char byte) { return !continues_character(byte); }

size_t length_of(std::string_view text) { return std::ranges::count_if(text, starts_character); }

void shorten_to(std::string& text, size_t length) {
  if (length_of(text) <= length) return;
  // The last character that there is room for gives way to the mark.
  size_t end = 0;
  for (size_t kept = 0; kept + 1 < length; ++kept) {
    ++end;
    while (!starts_character(text[end])) ++end;
  }
  text.replace(end, std::string::npos, length > 0 ? "…" : "");
}

}  // namespace

Cell::Cell(std::string_view words, Colour tint) : text(printable(words)), colour(tint) {
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
}

bool on_terminal() {
  static const bool kIsTerminal = isatty(STDOUT_FILENO) != 0 && environment_variable("TERM") != "dumb";
  return kIsTerminal;
}

TerminalSize terminal_size() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) return {};
  return {size.ws_col, size.ws_row};
}

size_t table_width() { return on_terminal() ? std::max<size_t>(terminal_size().columns, 80) : SIZE_MAX; }

std::string paint(const Cell& cell) {
  static const bool kColours = on_terminal() && environment_variable("NO_COLOR").empty();
  if (!kColours || cell.colour == Colour::None || cell.text.empty()) return cell.text;
  return fmt::format("\x1B[{}m{}\x1B[0m", static_cast<int>(cell.colour), cell.text);
}

std::string tabulate(const std::vector<Row>& rows, std::string_view indent, size_t width,
                     const std::vector<Row>& aligned_with) {
  constexpr size_t kGap = 2;
  constexpr size_t kLeastWorthShowing = 24;
  constexpr size_t kHangingIndent = 4;
  std::vector<size_t> widths;
  for (const Row& row : aligned_with.empty() ? rows : aligned_with) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], length_of(row[i].text));
  }
  std::string table;
  for (const Row& row : rows) {
    table += indent;
    size_t used = indent.size();
    for (size_t i = 0, start = used; i < row.size(); ++i) {
      Cell cell = row[i];
      if (!cell.text.empty() && start + std::min(length_of(cell.text), kLeastWorthShowing) > width && i > 0) {
        table += '\n';
        used = 0;
        start = kHangingIndent;
      }
      shorten_to(cell.text, width - std::min(start, width));
      if (!cell.text.empty()) {
        table.append(start - used, ' ').append(paint(cell));
        used = start + length_of(cell.text);
      }
      if (widths[i] > 0) start += widths[i] + kGap;
    }
    table += '\n';
  }
  return table;
}

Cell phase_cell(Phase phase) {
  using enum Colour;
  constexpr std::array kColours = {Faint, Faint, Yellow, Yellow, Cyan, Green, Red};
  return {name_of(phase), kColours.at(static_cast<size_t>(phase))};
}

std::string name_children(const std::string& ranges) {
  constexpr size_t kBytesShown = 60;
  if (ranges.empty()) return "";
  if (ranges.find_first_of(",-") == std::string::npos) return "child " + ranges;
  if (ranges.size() <= kBytesShown) return "children " + ranges;
  return "children " + ranges.substr(0, ranges.rfind(',', kBytesShown)) + ",…";
}

std::string name_children(const client::Children& job, const IndexSet& children) {
  constexpr size_t kNamesShown = 8;
  constexpr size_t kBytesOfName = 80;
  std::string by_index = name_children(children.to_string());
  if (children.empty() || !job.items()) return by_index;
  std::vector<std::string> names;
  for (auto child = std::optional(children.front()); child && names.size() < kNamesShown;
       child = children.next_after(*child)) {
    names.push_back(head(job.name_of(*child), kBytesOfName));
  }
  const std::string more =
      children.size() > names.size() ? fmt::format(" and {} more", children.size() - names.size()) : "";
  return fmt::format("{}{} ({})", fmt::join(names, ", "), more, by_index);
}

Cell mark_of(const client::JobSummary& job) {
  if (!job.outdated.empty()) return {"outdated", Colour::Yellow};
  return {job.was_skipped() ? "skipped" : "", Colour::Faint};
}

Cell phase_cell(const client::JobSummary& job) {
  const Cell mark = mark_of(job);
  return job.phase == Phase::Succeeded && !mark.text.empty() ? Cell(job.phase_name(), mark.colour)
                                                             : phase_cell(job.phase);
}

std::string progress_of(const client::JobSummary& job) {
  return progress_in_words(job.count(Phase::Succeeded), job.spec);
}

std::string vcpu_hours_of(const client::JobSummary& job) {
  return job.vcpu_seconds > 0 ? fmt::format("{:.3f}", job.vcpu_seconds / 3600) : "";
}

Cell progress_bar(const client::JobSummary& job, size_t width) {
  const size_t size = job.spec.children();
  const size_t failed = job.count(Phase::Failed);
  const auto at_least_a_share = [&](size_t children) { return ((width * children) + size - 1) / size; };
  size_t ended = job.phase >= Phase::Succeeded ? width : 0;
  size_t crossed = job.phase == Phase::Failed ? width : 0;
  size_t dotted = ended - crossed;
  if (size > 0) {
    ended = width * (size - std::min(job.unfinished(), size)) / size;
    crossed = std::min(ended, at_least_a_share(failed));
    dotted = std::min(ended - crossed, at_least_a_share(job.skipped()));
  }
  std::string bar;
  for (size_t i = 0; i < ended - crossed - dotted; ++i) bar += "█";
  for (size_t i = 0; i < dotted; ++i) bar += "·";
  for (size_t i = 0; i < crossed; ++i) bar += "×";
  for (size_t i = ended; i < width; ++i) bar += "░";
  return {bar, failed > 0 && job.phase != Phase::Succeeded ? Colour::Red : phase_cell(job).colour};
}

std::string brief(Duration time) {
  const int64_t seconds = std::max<int64_t>(time / 1s, 0);
  if (seconds < 120) return fmt::format("{}s", seconds);
  if (time < 10min) return fmt::format("{}m{}s", seconds / 60, seconds % 60);
  if (time < 3h) return fmt::format("{}m", seconds / 60);
  return time < 48h ? fmt::format("{}h", time / 1h) : fmt::format("{}d", time / 24h);
}

std::string exact(Duration time) {
  const int64_t seconds = std::max<int64_t>(time / 1s, 0);
  if (time < 1min) return fmt::format("{}s", seconds);
  if (time < 1h) return fmt::format("{}m{}s", seconds / 60, seconds % 60);
  return fmt::format("{}h{}m{}s", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

Time clock_now() { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }

std::string qualified_name(const Json& object) {
  return fmt::format("{}.batchjob.dev/{}", boost::to_lower_copy(text(object, "kind")),
                     text(object, "metadata", "name"));
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
  }
}

void print_section(const std::string& title, const std::vector<Row>& rows) {
  if (!rows.empty()) print(fmt::format("\n{}:\n{}", paint({title, Colour::Bold}), tabulate(rows, "  ")));
}

// If this fails too, there is nowhere to say so.
void remark(std::string_view text) { std::fputs((printable(text) + '\n').c_str(), stderr); }

std::string indented_json(const Json& value) {
  return value.dump(2, ' ', on_terminal(), Json::error_handler_t::replace);
}

void print_data(const Json& value, const std::string& format) {
  print(format == "yaml" ? client::to_yaml(value) : indented_json(value) + '\n');
}

void print_objects(const Json& objects, const std::string& format) {
  if (format == "name" && objects.is_array()) {
    for (const Json& object : objects) print_objects(object, format);
  } else if (format == "name") {
    print(qualified_name(objects) + '\n');
  } else if (objects.is_array()) {
    print_data({{"apiVersion", "v1"}, {"kind", "List"}, {"items", objects}}, format);
  } else {
    print_data(objects, format);
  }
}

}  // namespace batchjob::cli
