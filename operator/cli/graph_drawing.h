#pragma once

#include "client/jobs.h"

namespace batchjob::cli {

struct GraphOptions {
  enum class Format : uint8_t { Text, Mermaid, Dot };

  /// Only these jobs, all that they wait for, and all that wait for them. Each must exist. Empty means every job.
  std::vector<std::string> names{};
  bool with_namespaces = false;
  Format format = Format::Text;
  size_t width = SIZE_MAX;  ///< Of a line of text.
};

std::string draw_graph(const client::Jobs& jobs, const GraphOptions& options);

}  // namespace batchjob::cli
