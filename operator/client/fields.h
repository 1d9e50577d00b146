#pragma once

#include <vector>

#include "base/json.h"
#include "base/resource.h"

namespace batchjob::client {

enum class Source : uint8_t {
  Api,
  /// Its fields may start with a capital, as in Step Functions and CloudFormation, and it may be a template that was
  /// never filled in.
  File,
};

/// Gives each value in a spec the type that AWS has for it, and drops nulls. Throws InputError, with a line for each
/// value that is missing or does not fit, and for each unknown field.
Json conform(const Resource& kind, const Json& spec, Source source = Source::Api);

bool has_field(const Resource& kind, const std::string& name);

/// With its first letter in lower case.
std::string uncapitalised(std::string name);

/// Of `known`, the name that `given` most likely stands for; or "" if none is close.
std::string nearest(const std::string& given, const std::vector<std::string>& known);

}  // namespace batchjob::client
