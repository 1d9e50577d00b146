#pragma once

#include <fmt/format.h>

#include "support/files.h"

// The dummy key with which tests call the gateway.
namespace batchjob::test {

inline constexpr const char* kKeyId = "AKIDEXAMPLE";
inline constexpr const char* kSecret = "dummy-secret-for-tests-only";

inline std::string credentials_file() {
  return fmt::format("[tests]\naws_access_key_id = {}\naws_secret_access_key = {}\n", kKeyId, kSecret);
}

/// Has an AWS client use that key, and reach nothing but `endpoint`.
inline Command as_aws_client(Command command, const std::string& endpoint) {
  command.environment.insert({{"AWS_ACCESS_KEY_ID", kKeyId},
                              {"AWS_SECRET_ACCESS_KEY", kSecret},
                              {"AWS_DEFAULT_REGION", "eu-west-1"},
                              {"AWS_EC2_METADATA_DISABLED", "true"},
                              {"AWS_CONFIG_FILE", "/dev/null"},
                              {"AWS_SHARED_CREDENTIALS_FILE", "/dev/null"},
                              {"AWS_PAGER", ""},
                              {"AWS_ENDPOINT_URL", endpoint},
                              {"no_proxy", "*"}});
  return command;
}

}  // namespace batchjob::test
