#pragma once

#include <nlohmann/json_fwd.hpp>

#include "model/checkpoint.h"

namespace batchjob {

/// A BatchJob's spec, as it was submitted and as it is understood.
struct JobRequest {
  std::string json{};  ///< The job's own spec. Text is far smaller than parsed JSON.
  int64_t generation = 0;
  // Once the job has its definition, these two have what that supplies.
  JobSpec spec{};
  std::vector<std::string> ignored_fields{};
};

/// Changes when the job's own spec says to run something else. Amounts of resources do not count.
std::string digest_of_work(const JobRequest& request);

JobRequest read_job_request(const nlohmann::json& batch_job);

/// The same request, read with this definition.
JobRequest with_definition(const JobRequest& request, const DefinitionCopy& definition);

/// The spec as if the definition were inline.
nlohmann::json effective_spec(const JobRequest& request, const std::optional<DefinitionCopy>& definition);

/// Why the two together are too large, if they are.
std::optional<std::string> oversize(const JobRequest& request, const DefinitionCopy& definition);

}  // namespace batchjob
