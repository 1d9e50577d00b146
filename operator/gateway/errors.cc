#include "gateway/errors.h"

#include <boost/algorithm/string.hpp>

#include "base/text.h"
#include "client/session.h"

namespace batchjob::gateway {
namespace {

/// A request's fields are our object's spec.
std::string in_words_of_request(const Json& cause) {
  std::string field = text(cause, "field");
  std::string message = text(cause, "message");
  boost::erase_first(message, field + " in body ");
  for (const char* type : {"object", "array", "string", "integer", ""}) {
    boost::erase_first(message, fmt::format("Invalid value: \"{}\": ", type));
  }
  boost::erase_first(message, "Invalid value: ");
  if (!field.starts_with("spec.")) return message;
  return fmt::format("{}: {}", field.substr(field.find('.') + 1), message);
}

/// Without our kind and our object's name, which the caller has never heard of.
std::string words_of(const client::ApiError& error) {
  const Json status = parse_json(error.body);
  std::vector<std::string> causes;
  for (const Json& cause : at(status, "details", "causes")) {
    const bool only_remarks =
        text(cause, "message").find("some validation rules were not checked") != std::string::npos;
    if (error.status == 422 && !only_remarks) causes.push_back(in_words_of_request(cause));
  }
  if (!causes.empty()) return boost::join(causes, "; ");
  std::string message = error.what();
  constexpr std::string_view kForbidden = " is forbidden: ";
  const size_t reason = message.find(kForbidden);
  return reason == std::string::npos ? message
                                     : "The cluster refuses it: " + message.substr(reason + kForbidden.size());
}

}  // namespace

AwsError as_aws_error() try { throw; } catch (const AwsError& error) {
  return error;
} catch (const InputError& error) {
  return {400, "ClientException", error.what()};
} catch (const client::ApiError& error) {
  if (error.status == 429) return {429, "TooManyRequestsException", "Too Many Requests"};
  const bool refused = error.status == 400 || error.status == 403 || error.status == 413 || error.status == 422;
  return {refused ? 400 : 500, refused ? "ClientException" : "ServerException", words_of(error)};
} catch (const std::exception& error) {
  return {500, "ServerException", error.what()};
}

}  // namespace batchjob::gateway
