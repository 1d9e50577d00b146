#include "gateway/router.h"

#include <spdlog/spdlog.h>

#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "client/documents.h"
#include "gateway/operations.h"
#include "gateway/signature.h"

namespace batchjob::gateway {
namespace {

using client::kConsumableKind;
using client::kEnvironmentKind;
using client::kPolicyKind;
using client::kQueueKind;
using Operation = std::function<Json(const Call&)>;

constexpr std::string_view kTagsPath = "/v1/tags/";

Operation for_kind(Json (*operation)(const Call&, const client::Kind&), const client::Kind& kind) {
  return [operation, &kind](const Call& call) { return operation(call, kind); };
}

const std::map<std::string, Operation> kOperations = {
    {"POST /v1/submitjob", submit_job},
    {"POST /v1/describejobs", describe_jobs},
    {"POST /v1/listjobs", list_jobs},
    {"POST /v1/canceljob", [](const Call& call) { return stop_job(call, "cancel"); }},
    {"POST /v1/terminatejob", [](const Call& call) { return stop_job(call, "terminate"); }},
    {"POST /v1/canceljobs", [](const Call& call) { return stop_jobs(call, "cancel"); }},
    {"POST /v1/terminatejobs", [](const Call& call) { return stop_jobs(call, "terminate"); }},
    {"POST /v1/registerjobdefinition", register_job_definition},
    {"POST /v1/describejobdefinitions", describe_job_definitions},
    {"POST /v1/deregisterjobdefinition", deregister_job_definition},
    {"POST /v1/createjobqueue", for_kind(create_capacity, kQueueKind)},
    {"POST /v1/describejobqueues", for_kind(describe_capacity, kQueueKind)},
    {"POST /v1/updatejobqueue", for_kind(update_capacity, kQueueKind)},
    {"POST /v1/deletejobqueue", for_kind(delete_capacity, kQueueKind)},
    {"POST /v1/createcomputeenvironment", for_kind(create_capacity, kEnvironmentKind)},
    {"POST /v1/describecomputeenvironments", for_kind(describe_capacity, kEnvironmentKind)},
    {"POST /v1/updatecomputeenvironment", for_kind(update_capacity, kEnvironmentKind)},
    {"POST /v1/deletecomputeenvironment", for_kind(delete_capacity, kEnvironmentKind)},
    {"POST /v1/getjobqueuesnapshot", get_job_queue_snapshot},
    {"POST /v1/createschedulingpolicy", for_kind(create_capacity, kPolicyKind)},
    {"POST /v1/describeschedulingpolicies", describe_scheduling_policies},
    {"POST /v1/listschedulingpolicies", list_scheduling_policies},
    {"POST /v1/updateschedulingpolicy", for_kind(update_capacity, kPolicyKind)},
    {"POST /v1/deleteschedulingpolicy", for_kind(delete_capacity, kPolicyKind)},
    {"POST /v1/createconsumableresource", for_kind(create_capacity, kConsumableKind)},
    {"POST /v1/describeconsumableresource", describe_consumable_resource},
    {"POST /v1/listconsumableresources", list_consumable_resources},
    {"POST /v1/updateconsumableresource", update_consumable_resource},
    {"POST /v1/deleteconsumableresource", for_kind(delete_capacity, kConsumableKind)},
    {"POST /v1/listjobsbyconsumableresource", list_jobs_by_consumable_resource},
    {"POST Logs_20140328.GetLogEvents", get_log_events},
    {"POST Logs_20140328.FilterLogEvents", filter_log_events},
    {"POST Logs_20140328.DescribeLogStreams", describe_log_streams},
    {"GET /v1/tags/", list_tags},
    {"POST /v1/tags/", change_tags},
    {"DELETE /v1/tags/", change_tags},
};

std::string in_words_of_logs(const std::string& error_type) {
  if (error_type == "ClientException") return "InvalidParameterException";
  if (error_type == "TooManyRequestsException") return "ThrottlingException";
  return error_type == "ServerException" ? "ServiceUnavailableException" : error_type;
}

Json read_body(const std::string& body) {
  return trim(body).empty() ? Json::object() : client::read_json_object(body, "request.json");
}

Json perform(const Router& router, const service::HttpRequest& request, const std::string& path,
             std::optional<Deadline> may_ask_until) {
  const Time now = std::chrono::floor<Duration>(std::chrono::system_clock::now());
  const std::string region = verify_signature(
      request, is_for_logs(request) ? "logs" : "batch", [&](const std::string& id) { return router.keys.find(id); },
      now);
  const bool about_tags = path.starts_with(kTagsPath);
  const auto operation = kOperations.find(fmt::format("{} {}", request.method, about_tags ? kTagsPath : path));
  if (operation == kOperations.end()) {
    throw InputError(fmt::format("{} {} is not supported by batchjob-gateway", request.method, head(path, 100)));
  }
  if (!router.store.ready()) {
    throw AwsError(503, "ServerException", "The gateway has not caught up with the cluster yet");
  }

  Json fields = read_body(request.body);
  check_tags(at(std::as_const(fields), "tags"));
  if (about_tags) fields["resourceArn"] = unescape(path.substr(kTagsPath.size()));
  for (const auto& [name, value] : query_of(request.target)) {
    if (name == "tagKeys" && request.method == "DELETE" && (fields[name].is_null() || fields[name].is_array())) {
      fields[name].push_back(value);
    }
  }
  return operation->second({router.store, fields, region, now, router.job_ttl, may_ask_until});
}

}  // namespace

bool is_for_logs(const service::HttpRequest& request) {
  const auto target = request.headers.find("x-amz-target");
  return target != request.headers.end() && target->second.starts_with("Logs_");
}

std::optional<service::HttpResponse> Router::answer(const service::HttpRequest& request,
                                                    std::optional<Deadline> may_ask_until) const {
  // CloudWatch Logs names its call in a header, where Batch has a path.
  const bool for_logs = is_for_logs(request);
  const std::string path =
      for_logs ? request.headers.at("x-amz-target") : request.target.substr(0, request.target.find('?'));
  service::HttpResponse response{
      .headers = {{"Content-Type", for_logs ? "application/x-amz-json-1.1" : "application/json"},
                  {"x-amzn-RequestId", to_string(boost::uuids::random_generator()())}}};
  try {
    response.body = serialize(perform(*this, request, path, may_ask_until));
  } catch (const NotInMemory&) {
    return std::nullopt;
  } catch (const std::exception&) {
    AwsError error = as_aws_error();
    if (for_logs) error.type = in_words_of_logs(error.type);
    response.status = error.status;
    response.headers["x-amzn-ErrorType"] = error.type;
    response.body = serialize({{"__type", error.type}, {"message", head(error.what(), 4096)}});
    if (error.status >= 500) spdlog::warn("{} {}: {}", request.method, head(path, 100), error.what());
  }
  // Never a header, a query or a body: those hold keys and users' secrets.
  spdlog::debug("{} {}: {}", request.method, head(path, 100), response.status);
  return response;
}

}  // namespace batchjob::gateway
