#include "model/definition.h"

#include <fmt/format.h>

#include <set>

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

std::variant<const Json*, std::string> choose_definition(const DefinitionReference& reference,
                                                         const std::vector<const Json*>& namesakes) {
  const auto active = [](const Json* definition) { return text(*definition, "spec", "state") != "INACTIVE"; };
  int64_t highest = 0;
  for (const Json* definition : namesakes) {
    if (active(definition)) highest = std::max(highest, revision_of(*definition));
  }
  if (!reference.revision && highest == 0) {
    return fmt::format("job definition {} {}", reference.name,
                       namesakes.empty() ? "does not exist yet" : "has no ACTIVE revision");
  }
  const int64_t revision = reference.revision.value_or(highest);
  const std::string what = fmt::format("job definition {}:{}", reference.name, revision);
  std::vector<const Json*> claimants = namesakes;
  std::erase_if(claimants, [&](const Json* definition) { return revision_of(*definition) != revision; });
  if (claimants.empty()) return what + " does not exist yet";
  if (claimants.size() > 1) return describe_rivals(what, claimants);
  if (!active(claimants.front())) return what + " is INACTIVE";
  return claimants.front();
}

std::string describe_rivals(std::string_view what, const std::vector<const Json*>& rivals) {
  std::set<std::string> names;
  for (const Json* rival : rivals) names.insert(text(*rival, "metadata", "name"));
  return fmt::format("{} is claimed by several objects ({}), so none is used", what,
                     head(fmt::to_string(fmt::join(names, ", ")), 512));
}

}  // namespace batchjob
