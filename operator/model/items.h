#pragma once

#include <memory>
#include <vector>

#include "model/index_set.h"

// What tells the children of an array apart, beside their indexes.

namespace batchjob {

/// The most that one item's values may take together.
inline constexpr size_t kMaxItemBytes = size_t{16} << 10U;

/// `prefix`, and then the name in upper case, with `_` for each other character than a letter or a digit.
std::string variable_for(std::string_view prefix, std::string_view name);
inline std::string variable_of_column(std::string_view column) { return variable_for("ITEM_", column); }

/// A table with a row for each child.
class Items {
 public:
  struct Column {
    std::string name;
    std::vector<std::string> values{};  ///< After the last they start over.
    Index repeat = 1;                   ///< How many children in a row have each.

    bool operator==(const Column&) const = default;
  };
  enum class Kind : uint8_t { Table, Matrix };

  /// With no columns, it is only a number of children. Throws InputError if it passes a limit, or two columns would be
  /// one variable.
  explicit Items(size_t size, std::vector<Column> columns = {}, Kind kind = Kind::Table);
  /// Every combination, in which the last column changes first. Throws InputError.
  static Items combinations(std::vector<Column> columns);

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  [[nodiscard]] bool has_columns() const { return !columns_.empty(); }
  /// One for each column.
  [[nodiscard]] std::vector<std::string> variables() const;
  [[nodiscard]] std::vector<std::string> values_of(Index child) const;
  /// Its value in the column `name`, or else in the first. A combination needs all: `rate=0.1/seed=2`. Empty if there
  /// are no columns.
  [[nodiscard]] std::string name_of(Index child) const;
  /// The children with this name, or those that `COLUMN=VALUE` is true of.
  [[nodiscard]] IndexSet find(std::string_view name) const;

  /// Equal for equal columns, and empty if there are none.
  [[nodiscard]] const std::string& digest() const { return digest_; }
  /// As a page holds them.
  [[nodiscard]] std::string compressed() const;
  /// Null if the text is damaged.
  static std::shared_ptr<const Items> from_compressed(std::string_view text);

 private:
  [[nodiscard]] static const std::string& value_in(const Column& column, Index child);
  [[nodiscard]] bool is_named_by_one_column() const { return kind_ == Kind::Table || columns_.size() == 1; }
  /// In any letter case. Null if there is none.
  [[nodiscard]] const Column* column_named(std::string_view name) const;
  [[nodiscard]] IndexSet children_with(const Column& column, std::string_view value) const;
  [[nodiscard]] std::string as_json() const;

  Index size_;
  std::vector<Column> columns_;
  Kind kind_;
  size_t naming_column_ = 0;
  std::string digest_;
};

}  // namespace batchjob
