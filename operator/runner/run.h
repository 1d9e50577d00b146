#pragma once

#include "runner/command.h"

namespace batchjob::runner {

struct Paths {
  std::string report;  ///< The container's termination message.
  std::string note;    ///< Where the kubelet shows the operator's note.
};

/// Runs the children that the container's variables name. Throws if it cannot, or cannot report.
void run_pack(const Paths& paths, Command container);

}  // namespace batchjob::runner
