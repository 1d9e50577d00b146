#pragma once

#include <CLI/CLI.hpp>

#include "cli/commands.h"

namespace batchjob::cli {

/// Prints what the last of `words` may become, in the form that kubectl asks of kubectl_complete-batchjob.
void complete(CLI::App& app, Invocation& invocation, const Words& words);

}  // namespace batchjob::cli
