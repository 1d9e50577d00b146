#pragma once

#include <stdexcept>
#include <string>

namespace batchjob::gateway {

/// An error as AWS's clients know it. An InputError stands for a ClientException.
struct AwsError : std::runtime_error {
  AwsError(int http_status, std::string error_type, const std::string& message)
      : runtime_error(message), status(http_status), type(std::move(error_type)) {}

  int status;
  std::string type;
};

/// Call it while an exception is being handled.
AwsError as_aws_error();

}  // namespace batchjob::gateway
