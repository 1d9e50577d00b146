#pragma once

#include "base/json.h"

// Which of a pod's containers have a log to show.
namespace batchjob::client {

/// The init container that failed, else the job's own first one.
std::string telling_container(const Json& pod);

bool has_started(const Json& pod, const std::string& container);

}  // namespace batchjob::client
