#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>
#include <set>

#include "client/document_builder.h"
#include "client/other_formats.h"
#include "kube/yaml.h"

namespace batchjob::client {
namespace {

constexpr std::string_view kStandardTags = "tag:yaml.org,2002:";
constexpr size_t kMaxAnchoredSize = size_t{4} << 20U;

/// How to read a value that has no quotes.
enum class Reading : uint8_t {
  Aws,   ///< A whole number or a boolean only if it would be written back the same, so `007` and `1.10` stay text.
  Pod,   ///< As kubectl does, for which `no` is false and `0755` is octal.
  Text,  ///< In a pod, where it wants text.
};

std::optional<int64_t> kubectl_integer(std::string spelling) {
  if (spelling.starts_with('_')) return std::nullopt;
  boost::erase_all(spelling, "_");
  std::string_view digits = spelling;
  const bool negative = digits.starts_with('-');
  if (negative || digits.starts_with('+')) digits.remove_prefix(1);
  int base = digits.starts_with('0') ? 8 : 10;
  for (const auto& [prefix, its_base] : {std::pair("0x", 16), {"0o", 8}, {"0b", 2}}) {
    if (!digits.starts_with(prefix)) continue;
    base = its_base;
    digits.remove_prefix(2);
    break;
  }
  int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, base);
  if (error != std::errc() || end != digits.end() || number < 0) return std::nullopt;
  return negative ? -number : number;
}

Json read_bare(const std::string& spelling, Reading reading) {
  static const std::set<std::string> kTrue = {"y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE"};
  static const std::set<std::string> kFalse = {"n",   "N",   "no",    "No",    "NO",   "off",
                                               "Off", "OFF", "false", "False", "FALSE"};
  if (reading == Reading::Text) return spelling;
  if (reading == Reading::Pod) {
    if (kTrue.contains(spelling) || kFalse.contains(spelling)) return kTrue.contains(spelling);
    const auto number = kubectl_integer(spelling);
    return number ? Json(*number) : Json(spelling);  // a pod's only fractions are quantities, which may be text
  }
  if (spelling == "true" || spelling == "false") return spelling == "true";
  const auto number = parse_number<int64_t>(spelling);
  return number && std::to_string(*number) == spelling ? Json(*number) : Json(spelling);
}

Reading reading_within(const std::string& key, const Json& value, Reading outer) {
  static const std::set<std::string> kTextInPods = {
      "annotations", "args",         "command", "image", "key",    "labels",           "matchLabels",
      "name",        "nodeSelector", "path",    "value", "values", "volumeAttributes", "workingDir"};
  if (outer == Reading::Aws) return key == "podTemplate" && value.is_object() ? Reading::Pod : outer;
  return kTextInPods.contains(key) || key.ends_with("Name") || key.ends_with("Path") ? Reading::Text : outer;
}

/// An alias may bring a value from anywhere, so a bare one is kept as its bytes until its place is known.
void read_bare_values(Json& value, Reading reading) {
  if (value.is_binary()) {
    value = read_bare(std::string(value.get_binary().begin(), value.get_binary().end()), reading);
  } else if (value.is_structured()) {
    for (const auto& [key, inner] : value.items()) {
      read_bare_values(inner, value.is_object() ? reading_within(key, inner, reading) : reading);
    }
  }
}

/// The name of a standard tag, such as `str`; "bare" if it has none; "str" if it is quoted. Throws for any other.
std::string standard_tag(const std::string& tag) {
  static const std::set<std::string> kKnown = {"str",       "int",   "float", "bool", "null",
                                               "timestamp", "merge", "seq",   "map"};
  if (tag.empty() || tag == "?") return "bare";
  if (tag == "!") return "str";
  const bool standard = tag.starts_with(kStandardTags);
  std::string name = standard ? tag.substr(kStandardTags.size()) : tag;
  if (standard && kKnown.contains(name)) return name;
  throw InputError(
      fmt::format("the tag {}{} has no meaning here. Put the value itself in its place; if CloudFormation or another "
                  "tool is to fill it "
                  "in, convert what that tool made",
                  standard ? "!!" : "", head(name, 60)));
}

class YamlReader final : public kube::YamlParser {
 public:
  YamlReader(const std::string& content, const OnDocument& on_document)
      : YamlParser(content), builder_(content.size(), [&on_document](Json document, size_t line) {
          read_bare_values(document, Reading::Aws);
          on_document(std::move(document), line);
        }) {}

 private:
  struct Anchored {
    Json value;
    size_t size = 0;
  };
  struct OpenAnchor {
    YAML::anchor_t anchor;
    size_t size_before;
  };

  void on_document() override {
    anchors_.clear();
    anchored_size_ = 0;
  }

  void on_scalar(Text tag, YAML::anchor_t anchor, Text spelling) override {
    const std::string type = standard_tag(tag);
    Json value = spelling;
    if (type == "null") {
      value = nullptr;
    } else if (type != "str" && type != "timestamp") {
      value = Json::binary({spelling.begin(), spelling.end()});
    }
    keep(anchor, value, DocumentBuilder::size_of(spelling));
    take(std::move(value), DocumentBuilder::size_of(spelling));
  }

  void on_alias(YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw InputError("this alias stands within what it names");
    if (nested_beyond(found->second.value, kMaxNesting + 1 - builder_.depth())) refuse_nesting();
    take(found->second.value, found->second.size);
  }

  void on_begin(Collection collection, Text tag, YAML::anchor_t anchor) override {
    standard_tag(tag);
    if (builder_.wants_key()) throw InputError("a key must be text; quote it");
    open_.push_back({anchor, builder_.size()});
    builder_.begin(collection == Collection::List ? Json::array() : Json::object(), line(),
                   anchor == YAML::NullAnchor ? DocumentBuilder::Lists::Split : DocumentBuilder::Lists::Whole);
  }

  void on_end() override {
    Json value = builder_.end();
    keep(open_.back().anchor, value, builder_.size() - open_.back().size_before);
    open_.pop_back();
    builder_.put(std::move(value), line());
  }

  void keep(YAML::anchor_t anchor, const Json& value, size_t size) {
    if (anchor == YAML::NullAnchor) return;
    anchored_size_ += size;
    if (anchored_size_ > kMaxAnchoredSize) throw InputError("too much is kept for aliases; split this document");
    anchors_[anchor] = {value, size};
  }

  void take(Json value, size_t size) {
    if (!builder_.wants_key()) {
      builder_.count(size);
      builder_.put(std::move(value), line());
      return;
    }
    const bool bare = value.is_binary();
    read_bare_values(value, Reading::Text);
    if (!value.is_string()) throw InputError("a key must be text; quote it");
    if (bare && value == "<<") {
      builder_.inherit();
    } else if (builder_.has_key(as_text(value))) {
      throw InputError(head(as_text(value), 100) + " is given twice");
    } else {
      builder_.key(as_text(value));
    }
  }

  DocumentBuilder builder_;
  std::vector<OpenAnchor> open_;
  std::map<YAML::anchor_t, Anchored> anchors_;
  size_t anchored_size_ = 0;
};

/// Names what the parser's message would not: what an editor does not show, and what a template tool left behind.
std::string likely_cause(std::string_view content, int line_number) {
  for (int number = 0; number <= line_number && !content.empty(); ++number) {
    const std::string_view line = content.substr(0, content.find('\n'));
    content.remove_prefix(std::min(content.size(), line.size() + 1));
    if (number + 1 < line_number) continue;
    if (line.starts_with('\t')) return "; YAML is indented with spaces, not tabs";
    if (line.find("\u00A0") != std::string::npos) return "; there is a no-break space here";
    if (line.find('\r') < line.size() - 1) return "; lines end in CR alone";
    if (const std::string variable = unfilled_variable(line); number == line_number && !variable.empty()) {
      return "; " + variable;
    }
  }
  return "";
}

}  // namespace

void read_yaml(const std::string& content, const std::string& name, const OnDocument& on_document) try {
  YamlReader(content, on_document).parse();
} catch (const YAML::Exception& error) {
  throw InputError(fmt::format("{}:{}:{}: {}{}", name, error.mark.line + 1, error.mark.column + 1, error.msg,
                               likely_cause(content, error.mark.line)));
}

}  // namespace batchjob::client
