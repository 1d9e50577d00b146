#include "model/definition.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/names.h"

namespace batchjob {

DefinitionReference::DefinitionReference(std::string_view reference) : name(name_in(reference)) {
  const size_t colon = name.find(':');
  if (colon == std::string::npos) return;
  revision = parse_number<int64_t>(name.substr(colon + 1)).value_or(0);
  name.resize(colon);
}

const std::string& aws_name(const Json& object, std::string_view field) {
  const std::string& given = text(object, "spec", field);
  return given.empty() ? text(object, "metadata", "name") : given;
}

int64_t revision_of(const Json& definition) { return integer(definition, "spec", "revision").value_or(1); }

std::vector<std::string> selectors_for_name(std::string_view field, const std::string& name) {
  // No other character can be in either kind of name, and some would change the selector's meaning.
  const auto legal = [](char c) { return is_alphanumeric(c) || c == '-' || c == '_' || c == '.'; };
  if (name.empty() || !std::ranges::all_of(name, legal)) return {};
  std::vector<std::string> selectors = {fmt::format("spec.{}={}", field, name)};
  if (is_object_name(name)) selectors.push_back("metadata.name=" + name);
  return selectors;
}

}  // namespace batchjob
