#include "model/job_request.h"

#include "base/text.h"
#include "model/ignored_fields.h"
#include "model/pod_template.h"
#include "model/read_spec.h"

namespace batchjob {

namespace {

/// Whatever is empty goes too, so that an override that holds only amounts counts for nothing.
Json without_amounts(const Json& value) {
  if (!value.is_structured()) return value;
  Json kept;
  for (const auto& [key, inner] : value.items()) {
    if (key == "resourceRequirements" || key == "resources" || key == "vcpus" || key == "memory") continue;
    Json rest = without_amounts(inner);
    if (!rest.is_null()) kept[key] = std::move(rest);
  }
  return kept;
}

}  // namespace

std::string digest_of_work(const JobRequest& request) {
  const Json spec = parse_json(request.json);
  if (nested_beyond(spec, kMaxNesting)) return "";  // such a job never runs
  Json work = without_amounts(pick(
      spec, {"jobDefinition", "containerProperties", "containerOverrides", "eksProperties", "eksPropertiesOverride",
             "ecsProperties", "ecsPropertiesOverride", "nodeProperties", "nodeOverrides", "podTemplate"}));
  work["parameters"] = at(spec, "parameters");
  return digest(serialize(work), 12);
}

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
