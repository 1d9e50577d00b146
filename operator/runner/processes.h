#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>

#include "runner/command.h"
#include "runner/file.h"
#include "runner/output.h"

namespace batchjob::runner {

/// The runner's part as its container's first process: it runs one child at a time, takes in signals, and reaps every
/// process that loses its parent. A program has one of these at most.
class Processes {
 public:
  Processes();

  /// Returns 0, or the errno of why the program cannot be started.
  int start(Command command);
  /// Passes output and signals on until something happens, or for `limit`. Returns the exit code once the child has
  /// ended. By then all that it left behind is killed, and all its output is passed on.
  std::optional<int> wait(Output& output, std::chrono::milliseconds limit);
  void signal_child(int signal) const;
  /// Whether the runner has been sent a signal. An image may name its own STOPSIGNAL, so nearly each counts as a stop.
  bool told_to_stop();

 private:
  void take_signals();
  /// Returns whether there was any.
  bool pass_on_output(Output& output);
  std::optional<int> reap();

  File signals_;
  File pipe_;
  pid_t child_ = 0;  // while it has not been reaped
  bool told_to_stop_ = false;
};

}  // namespace batchjob::runner
