#pragma once

#include <functional>

#include "base/json.h"

namespace batchjob::client {

inline constexpr size_t kMaxFileBytes = size_t{64} << 20U;

using OnDocument = std::function<void(Json document, size_t line)>;

/// Reads a JSON or YAML file, in UTF-8 or UTF-16, holding one request in memory at a time. So each entry of a list
/// comes as a document of its own, and each entry of a `describe-*` command's output as such an output with only that
/// entry. Throws InputError with `name`, line and column.
void read_documents(std::string content, const std::string& name, const OnDocument& on_document);

/// The one JSON object in a request's body. Throws InputError.
Json read_json_object(std::string content, const std::string& name);

/// One YAML document, in which all text that could be taken for something else is quoted.
std::string to_yaml(const Json& value);

}  // namespace batchjob::client
