#include "base/json.h"

#include <cmath>

#include "base/text.h"

namespace batchjob {
namespace {

const Json kNull;
const std::string kNoText;

}  // namespace

const Json& at(const Json& value, std::string_view key) {
  const auto found = value.find(key);
  return found == value.end() ? kNull : *found;
}

const std::string& as_text(const Json& value) {
  return value.is_string() ? value.get_ref<const std::string&>() : kNoText;
}

std::optional<int64_t> as_integer(const Json& value) {
  if (value.is_number_integer()) return value.get<int64_t>();
  return parse_number<int64_t>(as_text(value));
}

std::string spelled(const Json& value) { return value.is_number() ? value.dump() : as_text(value); }

Json plain_number(double number) {
  constexpr double kLargestExactInteger = 0x1p53;
  if (number != std::floor(number) || std::abs(number) > kLargestExactInteger) return number;
  return static_cast<int64_t>(number);
}

bool is_set(const Json& value) { return value.is_string() ? !as_text(value).empty() : !value.empty(); }

const Json& element_with(const Json& list, std::string_view key, std::string_view wanted) {
  for (const Json& element : list) {
    if (text(element, key) == wanted) return element;
  }
  return kNull;
}

Json pick(const Json& value, std::initializer_list<std::string_view> keys) {
  Json picked = Json::object();
  for (const std::string_view key : keys) {
    if (value.contains(key)) picked[key] = at(value, key);
  }
  return picked;
}

bool nested_beyond(const Json& value, size_t levels) {
  return value.is_structured() && (levels == 0 || std::ranges::any_of(value, [&](const Json& inner) {
                                     return nested_beyond(inner, levels - 1);
                                   }));
}

Json parse_json(std::string_view text) {
  Json value = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (value.is_discarded()) return {};
  return value;
}

std::string serialize(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::vector<std::string> texts_in(const Json& list) {
  std::vector<std::string> texts;
  for (const Json& each : list) texts.push_back(as_text(each));
  return texts;
}

}  // namespace batchjob
