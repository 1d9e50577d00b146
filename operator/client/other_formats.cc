#include "client/other_formats.h"

#include "model/names.h"

namespace batchjob::client {
namespace {

constexpr std::string_view kExportInstead =
    "convert the output of `aws batch describe-job-definitions`, `describe-job-queues` or "
    "`describe-compute-environments`";

bool has_any(const Json& document, std::initializer_list<std::string_view> keys) {
  return !pick(document, keys).empty();
}

std::string advice_on_manifest(const Json& manifest) {
  static const std::map<std::string, std::string> kPodAt = {{"Job", "spec.template"},
                                                            {"CronJob", "spec.jobTemplate.spec.template"},
                                                            {"Deployment", "spec.template"},
                                                            {"Pod", "metadata and spec"}};
  const auto pod = kPodAt.find(text(manifest, "kind"));
  if (pod == kPodAt.end()) return "this is a Kubernetes manifest already: use kubectl apply";
  return fmt::format(
      "this is a Kubernetes {}. To run its pod as a BatchJob, put its {} under podTemplate: "
      "{{apiVersion: {}, kind: BatchJob, metadata: {{name: NAME}}, spec: {{podTemplate: …}}}}. Use "
      "arrayProperties.size "
      "for completions, and retryStrategy.attempts for backoffLimit",
      pod->first, pod->second, kApiVersion);
}

std::string wrap_as_definition(std::string_view what, std::string_view wrapped) {
  return fmt::format(
      R"(these are only {}. Put them in a job definition: {{"jobDefinitionName": "NAME", "type": "container", {}}})",
      what, wrapped);
}

}  // namespace

std::string advice_on_text(std::string_view content) {
  const bool terraform =
      content.starts_with("resource \"") || content.find("\nresource \"aws_") != std::string_view::npos;
  return terraform ? fmt::format("this is Terraform's language. Once it is applied, {}", kExportInstead) : "";
}

std::string advice_on_document(const Json& document) {
  if (document.contains("apiVersion")) return advice_on_manifest(document);
  if (has_any(document, {"Resources", "AWSTemplateFormatVersion"}) || text(document, "Type").starts_with("AWS::")) {
    return fmt::format(
        "this is CloudFormation's form. Give one resource's Properties alone or, once the stack exists, {}",
        kExportInstead);
  }
  if (has_any(document, {"States", "StartAt"}) || text(document, "Type") == "Task") {
    return "this is Step Functions' form. Give each submitJob task's Parameters or Arguments alone, and put the order "
           "of "
           "the tasks in dependsOn";
  }
  if (has_any(document, {"resource", "terraform_version", "container_properties"})) {
    return fmt::format("this is Terraform's form. Once it is applied, {}", kExportInstead);
  }
  if (has_any(document, {"containerDefinitions", "taskDefinition"})) {
    return "this is an ECS task definition. Put its container's fields in a job definition's containerProperties";
  }
  if (has_any(document, {"image", "Image"})) {
    return wrap_as_definition("a container's properties, as in Terraform's container_properties",
                              R"("containerProperties": {…})");
  }
  if (document.contains("podProperties")) return wrap_as_definition("eksProperties", R"("eksProperties": {…})");
  return "";
}

std::string advice_on_value(const Json& value) {
  if (value.is_string()) return unfilled_variable(as_text(value));
  if (!value.is_object() || value.size() != 1) return "";
  const std::string& key = value.begin().key();
  if (key != "Ref" && !key.starts_with("Fn::")) return "";
  return fmt::format("{} is for CloudFormation to fill in; put the value itself in its place", head(key, 40));
}

std::string unfilled_variable(std::string_view text) {
  for (const auto& [opening, closing] : {std::pair<std::string_view, std::string_view>("${", "}"), {"{{ ", "}}"}}) {
    const size_t start = text.find(opening);
    const size_t end = text.find(closing, start);
    if (end == std::string_view::npos) continue;
    return fmt::format("{} is a variable that was never filled in",
                       head(text.substr(start, end + closing.size() - start), 80));
  }
  return "";
}

}  // namespace batchjob::client
