#pragma once

#include <string>

namespace batchjob::service {

/// Logs to standard error, one line a message, as `text` or `json`.
void start_logging(const std::string& level, const std::string& format);

}  // namespace batchjob::service
