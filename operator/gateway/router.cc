#include "gateway/router.h"

#include <spdlog/spdlog.h>

#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "client/documents.h"
#include "gateway/operations.h"
#include "gateway/signature.h"

namespace batchjob::gateway {
namespace {

using client::kEnvironmentKind;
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
    {"GET /v1/tags/", list_tags},
    {"POST /v1/tags/", change_tags},
    {"DELETE /v1/tags/", change_tags},
};

Json read_body(const std::string& body) {
  return trim(body).empty() ? Json::object() : client::read_json_object(body, "request.json");
}

Json perform(const Router& router, const service::HttpRequest& request, const std::string& path,
             std::optional<Deadline> may_ask_until) {
  const Time now = std::chrono::floor<Duration>(std::chrono::system_clock::now());
  const std::string region =
      verify_signature(request, [&](const std::string& id) { return router.keys.find(id); }, now);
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

/// Call it while an exception is being handled.
AwsError as_aws_error() try { throw; } catch (const AwsError& error) {
  return error;
} catch (const InputError& error) {
  return {400, "ClientException", error.what()};
} catch (const client::ApiError& error) {
  if (error.status == 429) return {429, "TooManyRequestsException", "Too Many Requests"};
  const bool refused = error.status == 400 || error.status == 403 || error.status == 413 || error.status == 422;
  return {refused ? 400 : 500, refused ? "ClientException" : "ServerException", error.what()};
} catch (const std::exception& error) {
  return {500, "ServerException", error.what()};
}

}  // namespace

std::optional<service::HttpResponse> Router::answer(const service::HttpRequest& request,
                                                    std::optional<Deadline> may_ask_until) const {
  const std::string path = request.target.substr(0, request.target.find('?'));
  service::HttpResponse response{.headers = {{"Content-Type", "application/json"},
                                             {"x-amzn-RequestId", to_string(boost::uuids::random_generator()())}}};
  try {
    response.body = serialize(perform(*this, request, path, may_ask_until));
  } catch (const NotInMemory&) {
    return std::nullopt;
  } catch (const std::exception&) {
    const AwsError error = as_aws_error();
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
