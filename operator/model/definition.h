#pragma once

#include <vector>

#include "base/json.h"

namespace batchjob {

/// `name`, `name:revision`, or an ARN that ends in one of them.
struct DefinitionReference {
  explicit DefinitionReference(std::string_view reference);

  std::string name;
  std::optional<int64_t> revision;
};

/// The name that references match: the spec's `field`, or else `metadata.name`.
const std::string& aws_name(const Json& object, std::string_view field);

int64_t revision_of(const Json& definition);

/// Field selectors that between them match every object whose `aws_name` is `name`.
std::vector<std::string> selectors_for_name(std::string_view field, const std::string& name);

}  // namespace batchjob
