#include "client/documents.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <set>

#include "base/text.h"
#include "client/document_builder.h"
#include "client/other_formats.h"

namespace batchjob::client {
namespace {

bool looks_like_json(std::string_view content, const std::string& name) {
  if (name.ends_with(".json") || name.ends_with(".yaml") || name.ends_with(".yml")) return name.ends_with(".json");
  const size_t first = skip_json_blanks(content, 0);
  size_t inner = first;
  while (inner != std::string_view::npos && (content[inner] == '[' || content[inner] == '{')) {
    inner = skip_json_blanks(content, inner + 1);
  }
  return first < inner && (inner == std::string_view::npos || content[inner] == '"');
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
  } else if (value.is_null()) {
    out << YAML::Null;
  } else if (!value.is_structured()) {
    out << value.dump();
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

void read_documents(std::string content, const std::string& name, const OnDocument& on_document) {
  if (content.size() > kMaxFileBytes) {
    throw InputError(fmt::format("{}: the limit is {} MiB", name, kMaxFileBytes >> 20U));
  }
  content = as_utf8(std::move(content), name);
  if (const std::string advice = advice_on_text(content); !advice.empty()) throw InputError(name + ": " + advice);
  bool empty = true;
  const OnDocument pass_on = [&](Json document, size_t line) {
    empty = false;
    on_document(std::move(document), line);
  };
  if (looks_like_json(content, name)) {
    read_json(content, name, DocumentBuilder::Lists::Split, pass_on);
  } else {
    read_yaml(content, name, pass_on);
  }
  if (empty) throw InputError(name + ": it is empty");
}

Json read_json_object(std::string content, const std::string& name) {
  std::vector<Json> documents;
  read_json(as_utf8(std::move(content), name), name, DocumentBuilder::Lists::Whole,
            [&](Json document, size_t /*line*/) { documents.push_back(std::move(document)); });
  if (documents.size() != 1 || !documents.front().is_object()) {
    throw InputError("The request's body must be one JSON object");
  }
  return std::move(documents.front());
}

std::string to_yaml(const Json& value) {
  YAML::Emitter out;
  emit(out, value);
  return std::string(out.c_str()) + '\n';
}

}  // namespace batchjob::client
