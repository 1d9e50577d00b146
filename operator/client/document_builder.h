#pragma once

#include <vector>

#include "client/documents.h"

namespace batchjob::client {

/// Puts documents together from what a parser finds, within the limits on their size. It throws InputError, to which
/// the parser adds the place.
class DocumentBuilder {
 public:
  /// A list is passed on entry by entry, where that is allowed and its entries are requests.
  enum class Lists : uint8_t { Split, Whole };

  DocumentBuilder(size_t file_bytes, OnDocument on_document);

  /// `empty` is an empty list or map.
  void begin(Json empty, size_t line, Lists lists);
  /// Takes the finished list or map off. Give it to `put`.
  Json end();
  void key(std::string name);
  /// The next value holds maps whose fields this map takes where it has none of its own.
  void inherit();
  /// Counts a value that was not made by `begin`.
  void count(size_t size);
  void put(Json value, size_t line);

  /// What a scalar with this text counts.
  static size_t size_of(std::string_view text) { return text.size() + 8; }
  /// All that has been counted.
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] size_t depth() const { return open_.size(); }
  [[nodiscard]] bool wants_key() const;
  [[nodiscard]] bool has_key(const std::string& name) const { return open_.back().value.contains(name); }

 private:
  enum class Role : uint8_t {
    Part,       ///< Of a document.
    Document,   ///< A map, which may be a command's output.
    Documents,  ///< A list of them.
    Described,  ///< The list in a command's output.
  };
  enum class Next : uint8_t { Key, Value, Inherited };

  struct Open {
    Json value;
    Role role;
    size_t line;
    Next next = Next::Key;
    std::string key{};
    Json inherited = Json::array();
  };

  [[nodiscard]] Role role_of(const Json& empty) const;

  OnDocument on_document_;
  size_t size_limit_;
  size_t size_ = 0;
  size_t size_before_document_ = 0;
  std::optional<size_t> ended_line_;  // where the list or map began that `end` has just returned
  std::vector<Open> open_;
};

[[noreturn]] void refuse_nesting();

// Each throws InputError with `name`, line and column.
void read_json(const std::string& content, const std::string& name, DocumentBuilder::Lists lists,
               const OnDocument& on_document);
void read_yaml(const std::string& content, const std::string& name, const OnDocument& on_document);

/// The first position from `from` on that is neither white space nor in a comment, or npos.
size_t skip_json_blanks(std::string_view content, size_t from);

}  // namespace batchjob::client
