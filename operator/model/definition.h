#pragma once

#include <variant>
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

/// The one that is meant, among definitions with the reference's name; or else why there is none.
std::variant<const Json*, std::string> choose_definition(const DefinitionReference& reference,
                                                         const std::vector<const Json*>& namesakes);

/// Says that several objects claim to be `what`.
std::string describe_rivals(std::string_view what, const std::vector<const Json*>& rivals);

}  // namespace batchjob
