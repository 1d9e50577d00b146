#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "pack/pack.h"

namespace batchjob::runner {

/// The start of the last line that is not blank, of a text that comes in parts.
class LastLine {
 public:
  void add(std::string_view part);
  [[nodiscard]] const std::string& text() const { return unfinished_.empty() ? finished_ : unfinished_; }

 private:
  std::string finished_;
  std::string unfinished_;
};

/// By this line a reader knows that the node has kept the whole log.
void mark_start_of_log();

/// Passes one child's output on to the container's log, with `[INDEX] ` before each line. The runner adds that, so no
/// child can write a line that passes for another's.
class Output {
 public:
  explicit Output(uint32_t index) : prefix_(prefix_of_lines(index)) {}
  void add(std::string_view part);
  /// Ends a line that the child left open.
  void finish();
  [[nodiscard]] const std::string& last_line() const { return last_line_.text(); }

 private:
  std::string prefix_;
  bool at_start_of_line_ = true;
  LastLine last_line_;
};

}  // namespace batchjob::runner
