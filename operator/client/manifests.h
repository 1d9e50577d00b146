#pragma once

#include <vector>

#include "client/fields.h"
#include "model/names.h"

// AWS's requests and descriptions, as our objects.
namespace batchjob::client {

/// A cluster has no account.
inline constexpr std::string_view kAccount = "000000000000";

/// What one of our kinds is called on AWS.
struct Kind {
  const Resource& resource;
  const char* noun;  ///< The field by which a request refers to one.
  const char* arn_type;
  const char* name_key;
  const char* arn_key;
  const char* list_key;

  [[nodiscard]] std::string name_field() const { return name_key; }
  [[nodiscard]] std::string arn_field() const { return arn_key; }
  [[nodiscard]] std::string list_field() const { return list_key; }
};

inline constexpr Kind kJobKind{kBatchJobs, "job", "job", "jobName", "jobArn", "jobs"};
inline constexpr Kind kDefinitionKind{kDefinitions,        "jobDefinition",    "job-definition",
                                      "jobDefinitionName", "jobDefinitionArn", "jobDefinitions"};
inline constexpr Kind kQueueKind{kQueues, "jobQueue", "job-queue", "jobQueueName", "jobQueueArn", "jobQueues"};
inline constexpr Kind kEnvironmentKind{kEnvironments,           "computeEnvironment",
                                       "compute-environment",   "computeEnvironmentName",
                                       "computeEnvironmentArn", "computeEnvironments"};
inline constexpr Kind kConsumableKind{kConsumables,
                                      "consumableResource",
                                      "consumable-resource",
                                      "consumableResourceName",
                                      "consumableResourceArn",
                                      "consumableResources"};
inline constexpr Kind kPolicyKind{kPolicies, "arn", "scheduling-policy", "name", "arn", "schedulingPolicies"};
inline constexpr std::array kKinds = {&kJobKind,         &kDefinitionKind, &kQueueKind,
                                      &kEnvironmentKind, &kConsumableKind, &kPolicyKind};

struct Manifest {
  const Kind* kind;
  Json object;
  std::string former_id{};  ///< What AWS called it, if it is a described job.
};

/// The object's name follows from its AWS name. Throws InputError.
Manifest from_request(const Kind& kind, const Json& request, Source source = Source::Api);

/// For a request of any kind, the output of a `describe-*` command, or a list of these. Throws InputError.
std::vector<Manifest> from_document(const Json& document);

/// The name of the object that holds a revision.
std::string revision_name(const std::string& definition, int64_t revision);
void set_revision(Json& definition, int64_t revision);

/// `name` is a job's id, and has the revision in a definition's.
std::string arn(const Kind& kind, std::string_view region, std::string_view name);
/// The ARN as it was sent, or else ours for that name.
std::string arn_as_sent(const Kind& kind, std::string_view region, const std::string& reference);
std::string arn_of(const Kind& kind, std::string_view region, const Json& object);

/// What AWS answers to the request that created this object.
Json creation_reply(const Kind& kind, std::string_view region, const Json& object);

}  // namespace batchjob::client
