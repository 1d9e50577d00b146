#include "cli/listing.h"

#include <boost/algorithm/string/replace.hpp>

#include "base/text.h"

namespace batchjob::cli {
namespace {

constexpr size_t kPrintAfterBytes = size_t{64} << 10U;

/// A serializer takes longer to make than a whole number does to write.
std::string number_as_text(const Json& number) {
  return number.is_number_integer() ? std::to_string(number.get<int64_t>()) : number.dump();
}

std::string as_plain_text(const Json& value) { return value.is_number() ? number_as_text(value) : as_text(value); }

std::string json_field(const Json& value) {
  if (value.is_null()) return "null";
  return value.is_number() ? number_as_text(value) : indented_json(value);
}

}  // namespace

std::string csv_field(const Json& value) {
  if (!value.is_string()) return as_plain_text(value);
  std::string text = printable(as_text(value));
  const size_t first = text.find_first_not_of(" \t\n");
  if (first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos) {
    text.insert(0, "'");
  }
  if (text.find_first_of(",;\"\t\n") == std::string::npos) return text;
  return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

Listing::Listing(std::vector<Column> columns, const std::string& format) : columns_(std::move(columns)) {
  if (format == "json") {
    format_ = Format::Json;
    unprinted_ = "[";
  } else if (format == "csv") {
    format_ = Format::Csv;
    for (const Column& column : columns_) unprinted_.append(column.key).append(",");
    unprinted_.back() = '\n';
  } else {
    Row& headings = table_.emplace_back();
    for (const Column& column : columns_) {
      if (*column.heading != '\0') headings.emplace_back(column.heading, Colour::Bold);
    }
  }
}

void Listing::add_to_table(const std::vector<Json>& values, Colour colour) {
  Row& row = table_.emplace_back();
  row.reserve(columns_.size());
  for (size_t i = 0; i < columns_.size(); ++i) {
    if (*columns_[i].heading == '\0') continue;
    row.emplace_back(as_plain_text(values.at(i)), columns_[i].key == std::string_view("state") ? colour : Colour::None);
  }
}

void Listing::add(const std::vector<Json>& values, Colour colour) {
  switch (format_) {
    case Format::Table:
      add_to_table(values, colour);
      break;
    case Format::Json:
      unprinted_ += count_ == 0 ? "\n  {" : ",\n  {";
      for (size_t i = 0; i < columns_.size(); ++i) {
        unprinted_.append(i == 0 ? "\"" : ", \"")
            .append(columns_[i].key)
            .append("\": ")
            .append(json_field(values.at(i)));
      }
      unprinted_ += '}';
      break;
    case Format::Csv:
      for (const Json& value : values) unprinted_.append(csv_field(value)).append(",");
      unprinted_.back() = '\n';
      break;
  }
  ++count_;
  if (unprinted_.size() >= kPrintAfterBytes) print(std::exchange(unprinted_, {}));
}

void Listing::finish() {
  if (format_ == Format::Json) unprinted_ += count_ == 0 ? "]\n" : "\n]\n";
  if (format_ == Format::Table && count_ > 0) unprinted_ = tabulate(table_, "", table_width());
  print(unprinted_);
}

}  // namespace batchjob::cli
