#include "client/fields.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <numeric>

namespace batchjob::client {
namespace {

/// A shape is the name of a type, choices between bars, a list of one shape, or a map of shapes in which `*` stands for
/// any other key.
const Json& shape_of(const Resource& kind) {
  static const Json kShapes = Json::parse(
#include "client/spec_shapes.inc"
  );
  return at(kShapes, kind.kind);
}

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)}));
    }
  }
  return row.back();
}

[[noreturn]] void must_be(const std::string& path, const char* what, const Json& value) {
  throw InputError(
      fmt::format("{} must be {}, not {}", path.empty() ? "a request" : path, what, head(serialize(value), 60)));
}

Json conform_value(const std::string& type, const Json& value, const std::string& path) {
  if (type == "count") {
    const auto count = as_integer(value);
    if (!count) must_be(path, "a whole number", value);
    return *count;
  }
  if (type == "flag") {
    const std::string word = boost::to_lower_copy(value.is_boolean() ? value.dump() : as_text(value));
    if (word == "true" || word == "yes" || word == "on") return true;
    if (word == "false" || word == "no" || word == "off") return false;
    must_be(path, "true or false", value);
  }
  if (type.starts_with('|') && is_set(value) && type.find('|' + as_text(value) + '|') == std::string::npos) {
    must_be(path, boost::replace_all_copy(type.substr(1, type.size() - 2), "|", " or ").c_str(), value);
  }
  if (type == "any" || value.is_string()) return value;
  if (value.is_structured() || value.is_null()) must_be(path, "text", value);
  // How it was spelled is lost: 1.10 would become 1.1.
  if (type == "text" && value.is_number_float()) must_be(path, "in quotes", value);
  return value.dump();
}

Json conform_to(const Json& shape, const Json& value, const std::string& path) {
  if (shape.is_string()) return conform_value(as_text(shape), value, path);
  if (shape.type() != value.type()) must_be(path, shape.is_array() ? "a list" : "a map", value);
  Json result(shape.type());
  for (const auto& [key, inner] : value.items()) {
    if (shape.is_array()) {
      result.push_back(conform_to(shape[0], inner, fmt::format("{}[{}]", path, key)));
      continue;
    }
    const std::string inner_path = path + (path.empty() ? "" : ".") + head(key, 100);
    const Json& known = at(shape, shape.contains(key) ? key : "*");
    if (known.is_null()) {
      std::vector<std::string> names;
      for (const auto& [name, unused] : shape.items()) names.push_back(name);
      const std::string meant = nearest(key, names);
      throw InputError(meant.empty()
                           ? fmt::format("unknown field {}; the known ones are {}", inner_path, fmt::join(names, ", "))
                           : fmt::format("unknown field {}; did you mean {}?", inner_path, meant));
    }
    // In a map of the user's own keys, leaving one out would go unnoticed.
    if (!inner.is_null() || !shape.contains(key)) result[key] = conform_to(known, inner, inner_path);
  }
  return result;
}

}  // namespace

Json conform(const Resource& kind, const Json& spec) { return conform_to(shape_of(kind), spec, ""); }

bool has_field(const Resource& kind, const std::string& name) { return shape_of(kind).contains(name); }

std::string nearest(const std::string& given, const std::vector<std::string>& known) {
  const std::string wanted = boost::to_lower_copy(given.substr(0, 100));
  std::string best;
  size_t least = (wanted.size() / 2) + 2;
  for (const std::string& name : known) {
    const std::string candidate = boost::to_lower_copy(name);
    const bool part = wanted.size() > 2 && candidate.find(wanted) != std::string::npos;
    const size_t distance = std::min(edit_distance(wanted, candidate), part ? 2 : SIZE_MAX);
    if (distance >= least) continue;
    least = distance;
    best = name;
  }
  return best;
}

}  // namespace batchjob::client
