#include "client/manifests.h"

#include "client/other_formats.h"
#include "model/definition.h"

namespace batchjob::client {
namespace {

const Kind& kind_of(const Json& request) {
  std::vector<std::string> names;
  for (const Kind* kind : kKinds) {
    if (kind == &kPolicyKind) continue;  // all sorts of documents have a `name`
    names.push_back(kind->name_field());
    for (const auto& [key, value] : request.items()) {
      const std::string name = uncapitalised(key);
      if (name == names.back() || name == names.back() + ".$") return *kind;
    }
  }
  if (is_set(pick(request, {"name", "Name"})) && is_set(pick(request, {"fairsharePolicy", "FairsharePolicy"}))) {
    return kPolicyKind;
  }
  if (const std::string advice = advice_on_document(request); !advice.empty()) throw InputError(advice);
  std::string hint;
  for (const auto& [key, value] : request.items()) {
    const bool known = std::ranges::any_of(
        kKinds, [&, &name = key](const Kind* kind) { return has_field(kind->resource, uncapitalised(name)); });
    if (const std::string meant = nearest(key, names); !known && !meant.empty() && hint.empty()) {
      hint = fmt::format("; did you mean {} for {}?", meant, head(key, 100));
    }
  }
  throw InputError(
      fmt::format("this is not an AWS Batch request, which has one of {}{}", fmt::join(names, ", "), hint));
}

/// The overrides that give a definition's containers what these described ones have.
Json overrides_for(const Json& described) {
  Json overrides = {{"containerOverrides", pick(at(described, "container"),
                                                {"command", "environment", "resourceRequirements", "vcpus", "memory"})},
                    {"consumableResourcePropertiesOverride", at(described, "consumableResourceProperties")}};
  for (const char* list : {"containers", "initContainers"}) {
    for (const Json& container : at(described, "eksProperties", "podProperties", list)) {
      overrides["eksPropertiesOverride"]["podProperties"][list].push_back(
          pick(container, {"name", "image", "command", "args", "env", "resources"}));
    }
  }
  for (const Json& task : at(described, "ecsProperties", "taskProperties")) {
    for (const Json& container : at(task, "containers")) {
      overrides["ecsPropertiesOverride"]["taskProperties"][0]["containers"].push_back(
          pick(container, {"name", "command", "environment", "resourceRequirements"}));
    }
  }
  return overrides;
}

/// The request that would submit a described job again.
Json request_for_job(const Json& job) {
  Json request = pick(job, {"jobName", "jobQueue", "jobDefinition", "dependsOn", "parameters", "retryStrategy",
                            "timeout", "tags", "propagateTags", "shareIdentifier"});
  if (at(job, "arrayProperties").contains("index")) {
    throw InputError("this is one child of an array; describe its parent");
  }
  if (job.contains("nodeDetails")) throw InputError("this is one node of a multi-node job; describe its parent");
  request["arrayProperties"] = pick(at(job, "arrayProperties"), {"size"});
  request["schedulingPriorityOverride"] = at(job, "schedulingPriority");
  request.update(overrides_for(job));
  if (!job.contains("nodeProperties")) return request;
  request["nodeOverrides"] = pick(at(job, "nodeProperties"), {"numNodes"});
  for (const Json& range : at(job, "nodeProperties", "nodeRangeProperties")) {
    request["nodeOverrides"]["nodePropertyOverrides"].emplace_back(overrides_for(range))["targetNodes"] =
        at(range, "targetNodes");
  }
  return request;
}

Manifest from_description(const Kind& kind, Json description) {
  if (!description.is_object()) throw InputError(kind.list_field() + " must be a list of maps");
  if (&kind == &kJobKind) {
    Manifest manifest = from_request(kind, request_for_job(description), Source::File);
    manifest.former_id = text(description, "jobId");
    return manifest;
  }
  if (&kind == &kDefinitionKind && description.contains("status")) description["state"] = at(description, "status");
  description.erase(kind.arn_field());
  for (const char* only_read : {"status", "statusReason", "containerOrchestrationType", "ecsClusterArn", "uuid",
                                "inUseQuantity", "availableQuantity", "createdAt"}) {
    description.erase(only_read);
  }
  return from_request(kind, description, Source::File);
}

/// An ARN would name another account and region, and only its end counts here.
void shorten(Json& holder, const char* field) {
  if (holder.contains(field)) holder[field] = name_in(text(holder, field));
}

void shorten_in_list(Json& spec, const char* list, const char* field) {
  if (!spec.contains(list)) return;
  for (Json& entry : spec[list]) shorten(entry, field);
}

}  // namespace

Manifest from_request(const Kind& kind, const Json& request, Source source) {
  Json spec = Json::object();
  const Json given = conform(kind.resource, request, source);
  for (const auto& [key, value] : given.items()) {
    if (is_set(value)) spec[key] = value;  // clients send `{}` for what they leave unset
  }
  const std::string name = text(spec, kind.name_field());
  if (name.empty()) throw InputError(kind.name_field() + " is required");
  if (name.size() > 128 || !is_alphanumeric(name.front()) ||
      !std::ranges::all_of(name, [](char c) { return is_alphanumeric(c) || c == '-' || c == '_'; })) {
    throw InputError(fmt::format("{} should match valid pattern: up to 128 letters, digits, - and _, not {}",
                                 kind.name_field(), head(serialize(name), 140)));
  }
  shorten_in_list(spec, "dependsOn", "jobId");
  // What a client sends must read back as it was sent.
  if (source == Source::File) {
    for (const char* field : {"jobQueue", "jobDefinition", "schedulingPolicyArn"}) shorten(spec, field);
    shorten_in_list(spec, "computeEnvironmentOrder", "computeEnvironment");
  }
  // ECS pulls an image at each start, so a job may count on a tag that moves.
  const bool is_on_ecs = is_set(at(spec, "computeResources", "type")) && !spec.contains("eksConfiguration");
  if (is_on_ecs) spec.emplace("imagePullPolicy", "Always");
  Json object = {{"apiVersion", kApiVersion},
                 {"kind", kind.resource.kind},
                 {"metadata", {{"name", legal_name(name)}}},
                 {"spec", spec}};
  if (&kind == &kDefinitionKind && spec.contains("revision")) set_revision(object, revision_of(object));
  return {&kind, std::move(object)};
}

std::vector<Manifest> from_document(const Json& document) {
  std::vector<Manifest> manifests;
  if (document.is_array()) {
    for (const Json& inner : document) std::ranges::move(from_document(inner), std::back_inserter(manifests));
    return manifests;
  }
  if (!document.is_object()) throw InputError("this is not an AWS Batch request, which is a map");
  for (const Kind* kind : kKinds) {
    if (!document.contains(kind->list_field())) continue;
    for (const auto& [key, value] : document.items()) {
      if (key != kind->list_field() && key != "nextToken" && key != "NextToken" && key != "ResponseMetadata") {
        throw InputError(fmt::format("unknown field {} beside {}", head(key, 100), kind->list_field()));
      }
    }
    for (const Json& described : at(document, kind->list_field())) {
      manifests.push_back(from_description(*kind, described));
    }
    return manifests;
  }
  const Kind& kind = kind_of(document);
  const bool described = document.contains(kind.arn_field()) || (&kind == &kJobKind && document.contains("jobId"));
  return {described ? from_description(kind, document) : from_request(kind, document, Source::File)};
}

std::string revision_name(const std::string& definition, int64_t revision) {
  return fmt::format("{}.{}", legal_name(definition), revision);
}

void set_revision(Json& definition, int64_t revision) {
  definition["spec"]["revision"] = revision;
  definition["metadata"]["name"] = revision_name(text(definition, "spec", "jobDefinitionName"), revision);
}

std::string arn(const Kind& kind, std::string_view region, std::string_view name) {
  return fmt::format("arn:aws:batch:{}:{}:{}/{}", region, kAccount, kind.arn_type, name);
}

std::string arn_as_sent(const Kind& kind, std::string_view region, const std::string& reference) {
  return reference.starts_with("arn:") ? reference : arn(kind, region, reference);
}

std::string arn_of(const Kind& kind, std::string_view region, const Json& object) {
  if (&kind == &kJobKind) return arn(kind, region, text(object, "metadata", "name"));
  const std::string& name = aws_name(object, kind.name_field());
  return arn(kind, region, &kind == &kDefinitionKind ? fmt::format("{}:{}", name, revision_of(object)) : name);
}

Json creation_reply(const Kind& kind, std::string_view region, const Json& object) {
  Json reply = {{kind.name_field(), aws_name(object, kind.name_field())},
                {kind.arn_field(), arn_of(kind, region, object)}};
  if (&kind == &kJobKind) reply["jobId"] = text(object, "metadata", "name");
  if (&kind == &kDefinitionKind) reply["revision"] = revision_of(object);
  return reply;
}

}  // namespace batchjob::client
