#include "client/fields.h"

#include <boost/algorithm/string.hpp>
#include <set>

#include "client/other_formats.h"
#include "model/amounts.h"

namespace batchjob::client {
namespace {

constexpr size_t kMaxProblems = 20;
constexpr std::string_view kRequired = "!";
constexpr std::string_view kOneOf = "|";
constexpr std::string_view kRefused = "refused ";

/// A shape is one of:
/// - the name of a type, which for `count` may be followed by its range;
/// - choices between bars;
/// - `refused` and a message;
/// - a list of one shape;
/// - a map of shapes, in which `*` stands for any other key, `!` lists the keys that are required, and `|` those of
/// which one is.
const Json& shape_of(const Resource& kind) {
  static const Json kShapes = Json::parse(
#include "client/spec_shapes.inc"
  );
  return at(kShapes, kind.kind);
}

bool names_field(const Json& shape, const std::string& key) {
  return key != kRequired && key != kOneOf && key != "*" && shape.contains(key);
}

/// Two letters that have changed places count as one edit.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector table(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      size_t& least = table[i][j];
      least = i + j;
      if (i == 0 || j == 0) continue;
      least =
          std::min({table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        least = std::min(least, table[i - 2][j - 2] + 1);
      }
    }
  }
  return table.back().back();
}

class Conformer {
 public:
  explicit Conformer(Source source) : source_(source) {}

  Json conform(const Json& shape, const Json& value, const std::string& path) {
    if (problems.size() > kMaxProblems) return {};
    if (shape.is_string()) return conform_value(as_text(shape), value, path);
    if (shape.type() != value.type()) return must_be(path, shape.is_array() ? "a list" : "a map", value);
    if (shape.is_object()) return conform_map(shape, value, path);
    Json list = Json::array();
    for (const Json& entry : value) list.push_back(conform(shape[0], entry, fmt::format("{}[{}]", path, list.size())));
    return list;
  }

  std::vector<std::string> problems;

 private:
  Json must_be(const std::string& path, std::string_view what, const Json& value) {
    const std::string advice = advice_on_value(value);
    problems.push_back(fmt::format("{} must be {}, not {}{}{}", path.empty() ? "a request" : path, what,
                                   head(serialize(value), 60), advice.empty() ? "" : ": ", advice));
    return {};
  }

  Json conform_count(const std::string& type, const Json& value, const std::string& path) {
    const auto count = as_integer(value);
    if (!count) return must_be(path, "a whole number", value);
    std::vector<std::string> words;
    boost::split(words, type, boost::is_space());
    if (words.size() == 3 && (count < parse_number<int64_t>(words[1]) || count > parse_number<int64_t>(words[2]))) {
      return must_be(path, fmt::format("from {} to {}", words[1], words[2]), *count);
    }
    return *count;
  }

  Json conform_flag(const Json& value, const std::string& path) {
    const std::string word = boost::to_lower_copy(value.is_boolean() ? value.dump() : as_text(value));
    if (word == "true" || word == "yes" || word == "on") return true;
    if (word == "false" || word == "no" || word == "off") return false;
    return must_be(path, "true or false", value);
  }

  Json conform_value(const std::string& type, const Json& value, const std::string& path) {
    if (type.starts_with("count")) return conform_count(type, value, path);
    if (type == "flag") return conform_flag(value, path);
    if (type.starts_with(kRefused)) {
      if (is_set(value)) problems.push_back(fmt::format("{}: {}", path, type.substr(kRefused.size())));
      return value;
    }
    if (type == "memory") {
      const auto mebibytes = parse_number<double>(plain_amount("MEMORY", value).value_or(""));
      return mebibytes ? Json(std::llround(*mebibytes)) : must_be(path, amount_form("MEMORY"), value);
    }
    if (type.starts_with('|') && is_set(value) && type.find('|' + as_text(value) + '|') == std::string::npos) {
      return must_be(path, boost::replace_all_copy(type.substr(1, type.size() - 2), "|", " or "), value);
    }
    if (type == "any" || value.is_string()) return value;
    if (value.is_structured() || value.is_null()) return must_be(path, "text", value);
    // How it was spelled is lost: 1.10 would become 1.1.
    if (type == "text" && value.is_number_float()) return must_be(path, "in quotes", value);
    return value.dump();
  }

  Json conform_map(const Json& shape, const Json& map, const std::string& path) {
    const auto path_to = [&](const std::string& key) { return path + (path.empty() ? "" : ".") + head(key, 100); };
    const size_t problems_before = problems.size();
    Json result = Json::object();
    for (const auto& [given, value] : map.items()) {
      const std::string lowered = uncapitalised(given);
      const bool capitalised = source_ == Source::File && names_field(shape, lowered) && !map.contains(lowered);
      const std::string& key = capitalised ? lowered : given;
      if (names_field(shape, key)) {
        if (!value.is_null()) result[key] = conform(at(shape, key), value, path_to(key));
        check_filled_in(key, at(result, key), path_to(key));
      } else if (shape.contains("*")) {
        result[key] = conform(at(shape, "*"), value, path_to(key));  // here, leaving a null out would go unnoticed
      } else if (problems.size() <= kMaxProblems) {
        problems.push_back(unknown_field(shape, key, path_to(key)));
      }
    }
    // Clients send `{}` for what they leave unset. And a field that is misspelt is not missing as well.
    if (map.empty() || problems.size() > problems_before) return result;
    for (const Json& required : at(shape, kRequired)) {
      if (!result.contains(as_text(required))) {
        problems.push_back(path_to(as_text(required)) + " is required, and has no value");
      }
    }
    const std::vector<std::string> choices = texts_in(at(shape, kOneOf));
    if (!choices.empty() &&
        std::ranges::none_of(choices, [&](const std::string& key) { return result.contains(key); })) {
      problems.push_back(fmt::format("{} is required, and has no value; or else give {}", path_to(choices.front()),
                                     fmt::join(choices.begin() + 1, choices.end(), " or ")));
    }
    if (at(shape, "value") == "amount") conform_amount(result, path_to("value"));
    return result;
  }

  /// One of `resourceRequirements`.
  void conform_amount(Json& requirement, const std::string& path) {
    const std::string type = text(requirement, "type");
    if (const auto plain = plain_amount(type, at(requirement, "value"))) {
      requirement["value"] = *plain;
    } else if (source_ == Source::File && requirement.contains("value")) {
      must_be(path, amount_form(type), at(requirement, "value"));
    }
  }

  /// In a command or a value, `${NAME}` may be meant for a shell. In one of these it cannot.
  void check_filled_in(const std::string& key, const Json& value, const std::string& path) {
    static const std::set<std::string> kNames = {"image",
                                                 "jobName",
                                                 "jobQueue",
                                                 "jobQueueName",
                                                 "jobDefinition",
                                                 "jobDefinitionName",
                                                 "jobId",
                                                 "runId",
                                                 "jobRoleArn",
                                                 "valueFrom",
                                                 "computeEnvironment",
                                                 "computeEnvironmentName",
                                                 "fileSystemId",
                                                 "serviceAccountName",
                                                 "claimName",
                                                 "secretName",
                                                 "user"};
    if (source_ != Source::File || !kNames.contains(key)) return;
    if (const std::string advice = unfilled_variable(as_text(value)); !advice.empty()) {
      problems.push_back(path + ": " + advice);
    }
  }

  static std::string unknown_field(const Json& shape, const std::string& key, const std::string& path) {
    if (key.ends_with(".$")) return path + " is for Step Functions to fill in; give the value itself, with no .$";
    std::vector<std::string> names;
    for (const auto& [name, unused] : shape.items()) {
      if (names_field(shape, name)) names.push_back(name);
    }
    const std::string meant = nearest(key, names);
    return meant.empty() ? fmt::format("unknown field {}; the known ones are {}", path, fmt::join(names, ", "))
                         : fmt::format("unknown field {}; did you mean {}?", path, meant);
  }

  Source source_;
};

}  // namespace

Json conform(const Resource& kind, const Json& spec, Source source) {
  Conformer conformer(source);
  Json result = conformer.conform(shape_of(kind), spec, "");
  std::vector<std::string>& problems = conformer.problems;
  if (problems.empty()) return result;
  if (problems.size() > kMaxProblems) {
    problems.resize(kMaxProblems);
    problems.emplace_back("and more");
  }
  throw InputError(boost::join(problems, "\n"));
}

bool has_field(const Resource& kind, const std::string& name) { return names_field(shape_of(kind), name); }

std::string uncapitalised(std::string name) {
  if (!name.empty() && name.front() >= 'A' && name.front() <= 'Z') name.front() += 'a' - 'A';
  return name;
}

std::string nearest(const std::string& given, const std::vector<std::string>& known) {
  const std::string wanted = boost::to_lower_copy(given.substr(0, 100));
  std::string best;
  size_t least = std::clamp<size_t>(wanted.size() / 3, 1, 3) + 1;
  for (const std::string& name : known) {
    const std::string candidate = boost::to_lower_copy(name);
    // Such as `queue` for `jobQueue`.
    const bool most_of_it = wanted.size() * 2 > candidate.size() && candidate.find(wanted) != std::string::npos;
    const size_t distance = std::min(edit_distance(wanted, candidate), most_of_it ? 1 : SIZE_MAX);
    if (distance >= least) continue;
    least = distance;
    best = name;
  }
  return best;
}

}  // namespace batchjob::client
