#include "kube/api.h"

#include <fmt/format.h>

#include "base/text.h"

namespace batchjob::kube {
namespace {

Request with_body(const char* method, std::string target, const Json& body, const char* type = "application/json") {
  return {.method = method, .target = std::move(target), .body = serialize(body), .content_type = type};
}

}  // namespace

ObjectRef ref_of(const Json& object) {
  const Json& metadata = at(object, "metadata");
  return {.ns = text(metadata, "namespace"), .name = text(metadata, "name"), .uid = text(metadata, "uid")};
}

ResourceVersion version_of(const Json& object) {
  return parse_number<ResourceVersion>(text(object, "metadata", "resourceVersion")).value_or(0);
}

Request get(std::string target) { return {.target = std::move(target)}; }
Request post(std::string target, const Json& object) { return with_body("POST", std::move(target), object); }
Request put(std::string target, const Json& object) { return with_body("PUT", std::move(target), object); }

Request merge_patch(std::string target, const Json& patch) {
  return with_body("PATCH", std::move(target), patch, "application/merge-patch+json");
}

Request json_patch(std::string target, const Json& operations) {
  return with_body("PATCH", std::move(target), operations, "application/json-patch+json");
}

Request strategic_patch(std::string target, const Json& patch) {
  return with_body("PATCH", std::move(target), patch, "application/strategic-merge-patch+json");
}

Request remove(std::string target, const Json& preconditions) {
  return with_body("DELETE", std::move(target),
                   {{"preconditions", preconditions}, {"propagationPolicy", "Background"}});
}

Request metadata_only(Request request) {
  request.accept = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json";
  return request;
}

std::string message_of(const Response& response) {
  constexpr size_t kLimit = 1024;
  if (response.status == 0) return response.body;
  const Json status = parse_json(response.body);
  if (!text(status, "message").empty()) return head(text(status, "message"), kLimit);
  return trim(fmt::format("HTTP {} {}", response.status, head(response.body, kLimit)));
}

bool from_admission(const Response& response) {
  if (response.ok()) return false;
  const std::string message = message_of(response);
  return std::ranges::any_of(std::array{"admission webhook", "failed calling webhook", "ValidatingAdmissionPolicy"},
                             [&](const char* words) { return message.find(words) != std::string::npos; });
}

bool is_refusal(const Response& response) {
  const int status = response.status;
  const bool too_large_for_etcd = status == 500 && response.body.find("is too large") != std::string::npos;
  return status == 400 || status == 403 || status == 413 || status == 422 || too_large_for_etcd ||
         from_admission(response);
}

}  // namespace batchjob::kube
