#include "model/job_request.h"

#include "model/ignored_fields.h"
#include "model/pod_template.h"
#include "model/read_spec.h"

namespace batchjob {

JobRequest read_job_request(const Json& batch_job) {
  const Json& spec = at(batch_job, "spec");
  return {serialize(spec), integer(batch_job, "metadata", "generation").value_or(0), read_job_spec(spec),
          ignored_job_fields(spec)};
}

Json effective_spec(const JobRequest& request, const std::optional<DefinitionCopy>& definition) {
  Json spec = parse_json(request.json);
  if (!definition || !definition->spec) return spec;
  return with_definition(std::move(spec), parse_json(*definition->spec));
}

JobRequest with_definition(const JobRequest& request, const DefinitionCopy& definition) {
  const Json spec = effective_spec(request, definition);
  return {request.json, request.generation, read_job_spec(spec), ignored_job_fields(spec)};
}

std::optional<std::string> oversize(const JobRequest& request, const DefinitionCopy& definition) {
  return oversize(effective_spec(request, definition));
}

}  // namespace batchjob
