#pragma once

namespace batchjob::app {

/// Runs `batchjob-operator` until it is told to stop, and returns the exit code.
int run(int argc, const char* const* argv);

}  // namespace batchjob::app
