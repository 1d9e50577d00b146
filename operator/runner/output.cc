#include "runner/output.h"

#include <cstdio>
#include <tuple>

namespace batchjob::runner {
namespace {

/// All that a record keeps.
constexpr size_t kMaxLineBytes = 256;

/// Up to and with the first line break, or else all.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
  text.remove_prefix(line.size());
  return line;
}

// A log that cannot be written is no reason to fail a child.
void put(std::string_view text) { std::ignore = std::fwrite(text.data(), 1, text.size(), stdout); }

}  // namespace

void LastLine::add(std::string_view part) {
  while (!part.empty()) {
    std::string_view line = take_line(part);
    const bool is_whole = line.ends_with('\n');
    if (is_whole) line.remove_suffix(1);
    if (unfinished_.empty()) line.remove_prefix(std::min(line.find_first_not_of(" \t\r"), line.size()));
    unfinished_ += line.substr(0, kMaxLineBytes - unfinished_.size());
    if (!is_whole || unfinished_.empty()) continue;
    std::swap(finished_, unfinished_);
    unfinished_.clear();
  }
}

void mark_start_of_log() {
  put(std::string(kStartOfLog) + '\n');
  std::ignore = std::fflush(stdout);
}

void Output::add(std::string_view part) {
  last_line_.add(part);
  while (!part.empty()) {
    const std::string_view line = take_line(part);
    if (at_start_of_line_) put(prefix_);
    put(line);
    at_start_of_line_ = line.ends_with('\n');
  }
  std::ignore = std::fflush(stdout);
}

void Output::finish() {
  if (!at_start_of_line_) add("\n");
}

}  // namespace batchjob::runner
