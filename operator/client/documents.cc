#include "client/documents.h"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <set>
#include <sstream>

#include "base/text.h"
#include "kube/yaml.h"

namespace batchjob::client {
namespace {

namespace conv = boost::locale::conv;

constexpr std::string_view kBlank = " \t\r\n";
const std::string kTooDeep = fmt::format("this is nested more than {} levels deep", kMaxNesting);

/// Windows PowerShell's `>` writes UTF-16.
std::string as_utf8(std::string content, const std::string& name) try {
  if (content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF")) {
    const size_t low = content[0] == '\xFF' ? 0 : 1;
    std::u16string units;
    for (size_t i = 0; i + 1 < content.size(); i += 2) {
      units += static_cast<char16_t>(static_cast<uint8_t>(content[i + low]) |
                                     (static_cast<uint8_t>(content[i + 1 - low]) << 8U));
    }
    content = conv::utf_to_utf<char>(units, conv::stop);
  }
  if (content.starts_with("\xEF\xBB\xBF")) content.erase(0, 3);
  if (content.find('\0') != std::string::npos) throw conv::conversion_error();
  return conv::utf_to_utf<char>(content, conv::stop);
} catch (const conv::conversion_error&) {
  throw InputError(name + ": it is not text in UTF-8, or in UTF-16 with a byte order mark");
}

bool looks_like_json(std::string_view content, const std::string& name) {
  if (name.ends_with(".json") || name.ends_with(".yaml") || name.ends_with(".yml")) return name.ends_with(".json");
  const size_t first = content.find_first_not_of(kBlank);
  const size_t second = content.find_first_not_of("[{ \t\r\n");
  return first < second && (second == std::string_view::npos || content[second] == '"');
}

class JsonReader {
 public:
  JsonReader(const std::string& content, const std::string& name) : content_(content), name_(name), input_(content) {}

  std::vector<Json> read() {
    std::vector<Json> documents;
    for (size_t start = 0; (start = content_.find_first_not_of(kBlank, start)) != std::string::npos;
         start = position()) {
      input_.clear();
      input_.seekg(static_cast<std::streamoff>(start));
      try {
        input_ >> documents.emplace_back();
      } catch (const Json::parse_error& error) {
        explain(start + error.byte - 1, error.what());
      } catch (const Json::exception&) {
        refuse(position() - 1, "this number is too large");
      }
      check_keys(start, position());
    }
    return documents;
  }

 private:
  size_t position() { return input_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in); }

  [[noreturn]] void refuse(size_t offset, std::string_view why) const {
    const std::string_view before = std::string_view(content_).substr(0, offset);
    throw InputError(fmt::format("{}:{}:{}: {}", name_, std::ranges::count(before, '\n') + 1,
                                 before.size() - before.rfind('\n'), why));
  }

  /// The parser stops at the end of the token after the mistake, so the two commonest ones are traced back.
  [[noreturn]] void explain(size_t offset, std::string_view message) const {
    // The message may go on to quote the input.
    const bool quotes = message.find("; last read") != std::string_view::npos;
    const auto says = [&](std::string_view words) { return !quotes && message.find(words) != std::string_view::npos; };
    const auto last_before = [&](size_t end) { return content_.find_last_not_of(kBlank, end - 1); };
    if ((says("unexpected '}'") || says("unexpected ']'")) && last_before(offset) < offset &&
        content_[last_before(offset)] == ',') {
      refuse(last_before(offset), "remove this trailing comma");
    }
    const bool wants_end = says("expected '}'") || says("expected ']'");
    if (wants_end && (says("unexpected string") || says("unexpected '{'") || says("unexpected '['"))) {
      size_t token = offset;
      if (says("unexpected string")) {
        do token = content_.rfind('"', token - 1);
        while (content_[token - 1] == '\\');
      }
      refuse(last_before(token) + 1, "a comma is missing here");
    }
    refuse(offset, head(message.substr(message.find(": ") + 2), 200));
  }

  /// Of two values for one key the parser keeps the last, which would lose the first without a word.
  void check_keys(size_t start, size_t end) {
    std::istringstream document(content_.substr(start, end - start));
    const auto here = [&] { return start + document.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in) - 1; };
    std::vector<std::set<std::string>> keys;
    std::ignore = Json::parse(document, [&](int depth, Json::parse_event_t event, const Json& parsed) {
      using enum Json::parse_event_t;
      if (std::cmp_greater(depth, kMaxNesting)) refuse(here(), kTooDeep);
      if (event == object_start) keys.emplace_back();
      if (event == object_end) keys.pop_back();
      if (event == key && !keys.back().insert(as_text(parsed)).second) {
        refuse(here(), fmt::format("{} is given twice", head(serialize(parsed), 100)));
      }
      return event != object_end && event != value;
    });
  }

  const std::string& content_;
  const std::string& name_;
  std::istringstream input_;
};

class YamlReader {
 public:
  explicit YamlReader(size_t bytes) : budget_((bytes * 20) + (size_t{1} << 20U)) {}

  Json read(const YAML::Node& node, size_t depth = 0) {
    if (depth > kMaxNesting) throw YAML::Exception(node.Mark(), kTooDeep);
    spend(node);
    if (node.IsScalar()) return scalar(node);
    if (node.IsNull()) return {};
    Json result = node.IsMap() ? Json::object() : Json::array();
    Json inherited = Json::array();
    for (const auto& item : node) {
      if (node.IsSequence()) {
        result.push_back(read(item, depth + 1));
      } else if (item.first.Scalar() == "<<" && item.first.Tag() == "?") {
        Json bases = read(item.second, depth + 1);
        for (Json& base : bases.is_array() ? bases : bases = Json::array({bases})) inherited.push_back(std::move(base));
      } else {
        spend(item.first);
        if (!item.first.IsScalar()) throw YAML::Exception(item.first.Mark(), "a key must be text; quote it");
        if (!result.emplace(item.first.Scalar(), read(item.second, depth + 1)).second) {
          throw YAML::Exception(item.first.Mark(), head(item.first.Scalar(), 100) + " is given twice");
        }
      }
    }
    for (const Json& base : inherited) {
      if (!base.is_object()) throw YAML::Exception(node.Mark(), "<< takes a map, or a list of them");
      result.insert(base.begin(), base.end());
    }
    return result;
  }

 private:
  static Json scalar(const YAML::Node& node) {
    const std::string& spelling = node.Scalar();
    if (node.Tag() != "?") return spelling;
    if (spelling == "true" || spelling == "false") return spelling == "true";
    const auto number = parse_number<int64_t>(spelling);
    return number && std::to_string(*number) == spelling ? Json(*number) : Json(spelling);
  }

  void spend(const YAML::Node& node) {
    const size_t cost = node.Scalar().size() + 8;
    if (cost > budget_) throw YAML::Exception(node.Mark(), "aliases make the file more than 20 times its size");
    budget_ -= cost;
  }

  size_t budget_;
};

/// Names what an editor does not show.
std::string unseen_cause(const std::string& content, int line_number) {
  std::istringstream lines(content);
  std::string line;
  for (int i = 0; i <= line_number && std::getline(lines, line); ++i) {
    if (i + 1 < line_number) continue;
    if (line.starts_with('\t')) return "; YAML is indented with spaces, not tabs";
    if (line.find("\u00A0") != std::string::npos) return "; there is a no-break space here";
    if (line.find('\r') < line.size() - 1) return "; lines end in CR alone";
  }
  return "";
}

std::vector<Json> read_yaml(const std::string& content, const std::string& name) try {
  YamlReader reader(content.size());
  std::vector<Json> documents;
  for (const YAML::Node& document : kube::load_yaml(content)) documents.push_back(reader.read(document));
  return documents;
} catch (const YAML::Exception& error) {
  // "bad file" is the library's word for its own limit on nesting.
  throw InputError(fmt::format(
      "{}:{}:{}: {}", name, error.mark.line + 1, error.mark.column + 1,
      error.msg == YAML::ErrorMsg::BAD_FILE ? kTooDeep : error.msg + unseen_cause(content, error.mark.line)));
}

void emit_text(YAML::Emitter& out, const std::string& text) {
  static const std::set<std::string> kSpecial = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"};
  const bool plain =
      !text.empty() && is_alphanumeric(text.front()) && text.front() > '9' && !text.ends_with(':') &&
      std::ranges::all_of(
          text,
          [](char c) { return is_alphanumeric(c) || std::string_view("-_./:@").find(c) != std::string_view::npos; }) &&
      !kSpecial.contains(boost::to_lower_copy(text));
  if (!plain) out << YAML::DoubleQuoted;
  out << text;
}

void emit(YAML::Emitter& out, const Json& value) {
  if (value.is_string()) {
    emit_text(out, as_text(value));
  } else if (!value.is_structured()) {
    value.is_null() ? out << YAML::Null : out << value.dump();
  } else {
    if (value.empty()) out << YAML::Flow;
    out << (value.is_object() ? YAML::BeginMap : YAML::BeginSeq);
    for (const auto& [key, inner] : value.items()) {
      if (value.is_object()) emit_text(out, key);
      emit(out, inner);
    }
    out << (value.is_object() ? YAML::EndMap : YAML::EndSeq);
  }
}

}  // namespace

std::vector<Json> read_documents(std::string content, const std::string& name) {
  if (content.size() > kMaxFileBytes)
    throw InputError(fmt::format("{}: the limit is {} MiB", name, kMaxFileBytes >> 20U));
  content = as_utf8(std::move(content), name);
  std::vector<Json> documents =
      looks_like_json(content, name) ? JsonReader(content, name).read() : read_yaml(content, name);
  std::erase(documents, Json());
  if (documents.empty()) throw InputError(name + ": it is empty");
  return documents;
}

std::string to_yaml(const Json& value) {
  YAML::Emitter out;
  emit(out, value);
  return std::string(out.c_str()) + '\n';
}

}  // namespace batchjob::client
