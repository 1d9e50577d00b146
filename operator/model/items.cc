#include "model/items.h"

#include <fmt/format.h>

#include <map>

#include "base/json.h"
#include "base/text.h"
#include "model/compression.h"
#include "model/limits.h"

namespace batchjob {
namespace {

constexpr size_t kMaxColumnNameBytes = 200;
/// Beyond what JSON's escapes can make of a ConfigMap.
constexpr size_t kMaxItemsJsonBytes = size_t{16} << 20U;

void check_columns(const std::vector<Items::Column>& columns) {
  if (columns.size() > kMaxColumns) {
    throw InputError(fmt::format("there are {} columns, and the limit is {}", columns.size(), kMaxColumns));
  }
  std::map<std::string, std::string> names;  // by variable
  for (const Items::Column& column : columns) {
    if (column.name.empty() || column.name.size() > kMaxColumnNameBytes) {
      throw InputError(fmt::format("a column's name must have from 1 to {} bytes", kMaxColumnNameBytes));
    }
    if (column.values.empty() || column.repeat == 0) throw InputError(fmt::format("{} has no values", column.name));
    const auto [other, is_first] = names.emplace(variable_of_column(column.name), column.name);
    if (!is_first) {
      throw InputError(fmt::format(R"(the columns "{}" and "{}" would both be {}; rename one)", other->second,
                                   column.name, other->first));
    }
  }
}

}  // namespace

std::string variable_for(std::string_view prefix, std::string_view name) {
  std::string variable(prefix);
  for (const char c : name) {
    if (!continues_character(c)) variable += is_alphanumeric(c) ? static_cast<char>(std::toupper(c)) : '_';
  }
  return variable;
}

Items::Items(size_t size, std::vector<Column> columns, Kind kind)
    : size_(size), columns_(std::move(columns)), kind_(kind) {
  if (size > kMaxArraySize) throw InputError(fmt::format("there are more than {} items", kMaxArraySize));
  check_columns(columns_);
  if (const Column* named = column_named("name")) naming_column_ = named - columns_.data();
  if (has_columns()) digest_ = batchjob::digest(as_json(), 12);
}

Items Items::combinations(std::vector<Column> columns) {
  size_t size = 1;
  size_t most_bytes = 0;
  for (auto column = columns.rbegin(); column != columns.rend() && size <= kMaxArraySize; ++column) {
    column->repeat = size;
    size *= column->values.size();
    size_t longest = 0;
    for (const std::string& value : column->values) {
      if (value.find('\0') != std::string::npos) throw InputError("no variable can hold a value of " + column->name);
      longest = std::max(longest, value.size());
    }
    most_bytes += longest;
  }
  if (most_bytes > kMaxItemBytes) throw InputError(fmt::format("an item takes more than {} KiB", kMaxItemBytes >> 10U));
  return Items(size, std::move(columns), Kind::Matrix);
}

const std::string& Items::value_in(const Column& column, Index child) {
  return column.values[child / column.repeat % column.values.size()];
}

const Items::Column* Items::column_named(std::string_view name) const {
  const std::string variable = variable_of_column(name);
  const auto found =
      std::ranges::find_if(columns_, [&](const Column& each) { return variable_of_column(each.name) == variable; });
  return found == columns_.end() ? nullptr : &*found;
}

std::vector<std::string> Items::variables() const {
  std::vector<std::string> variables;
  variables.reserve(columns_.size());
  for (const Column& column : columns_) variables.push_back(variable_of_column(column.name));
  return variables;
}

std::vector<std::string> Items::values_of(Index child) const {
  std::vector<std::string> values;
  values.reserve(columns_.size());
  for (const Column& column : columns_) values.push_back(value_in(column, child));
  return values;
}

std::string Items::name_of(Index child) const {
  if (!has_columns()) return "";
  if (is_named_by_one_column()) return value_in(columns_[naming_column_], child);
  std::string name;
  for (const Column& column : columns_) name += fmt::format("/{}={}", column.name, value_in(column, child));
  return name.substr(1);
}

IndexSet Items::children_with(const Column& column, std::string_view value) const {
  IndexSet children;
  for (Index child = 0; child < size_; ++child) {
    if (value_in(column, child) == value) children.insert(child);
  }
  return children;
}

IndexSet Items::find(std::string_view name) const {
  if (!has_columns()) return {};
  IndexSet children = is_named_by_one_column() ? children_with(columns_[naming_column_], name) : IndexSet();
  const size_t equals = name.find('=');
  if (!children.empty() || equals == std::string_view::npos) return children;
  if (const Column* column = column_named(name.substr(0, equals))) {
    children = children_with(*column, name.substr(equals + 1));
  }
  if (!children.empty() || is_named_by_one_column()) return children;
  for (Index child = 0; child < size_; ++child) {
    if (name_of(child) == name) children.insert(child);
  }
  return children;
}

std::string Items::as_json() const {
  Json stored = {{"size", size_}, {"matrix", kind_ == Kind::Matrix}};
  for (const Column& column : columns_) {
    stored["columns"].push_back({{"name", column.name}, {"values", column.values}, {"repeat", column.repeat}});
  }
  return serialize(stored);
}

std::string Items::compressed() const { return compress_to_text(as_json(), Bytes::Text); }

std::shared_ptr<const Items> Items::from_compressed(std::string_view text) try {
  const Json stored = parse_json(decompress_text(text, kMaxItemsJsonBytes).value_or(""));
  std::vector<Column> columns;
  for (const Json& column : at(stored, "columns")) {
    columns.push_back({batchjob::text(column, "name"), texts_in(at(column, "values")),
                       static_cast<Index>(integer(column, "repeat").value_or(0))});
  }
  if (columns.empty()) return nullptr;
  return std::make_shared<const Items>(integer(stored, "size").value_or(0), std::move(columns),
                                       flag(stored, "matrix") ? Kind::Matrix : Kind::Table);
} catch (const InputError&) {
  return nullptr;
}

}  // namespace batchjob
