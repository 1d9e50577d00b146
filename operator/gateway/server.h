#pragma once

namespace batchjob::gateway {

/// Runs `batchjob-gateway` until it is told to stop, and returns the exit code.
int run(int argc, const char* const* argv);

}  // namespace batchjob::gateway
