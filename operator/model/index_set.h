#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace batchjob {

/// A child's place in its array. A plain job is index 0.
using Index = uint32_t;

/// Indexes held as ranges, so that cost follows the number of gaps.
class IndexSet {
 public:
  /// Reads `0-4,7`, in any order and with spaces.
  static std::optional<IndexSet> parse(std::string_view text);

  void insert(Index index) { insert(index, index); }
  void insert(Index first, Index last);
  void insert(const IndexSet& others);
  void erase(Index index);
  void erase(const IndexSet& others);

  [[nodiscard]] bool contains(Index index) const;
  /// The lowest that is above `index`.
  [[nodiscard]] std::optional<Index> next_after(Index index) const;
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] Index front() const { return ranges_.begin()->first; }
  [[nodiscard]] Index back() const { return ranges_.rbegin()->second; }

  /// As Jobs write it, without the ranges that would take it past `max_bytes`.
  [[nodiscard]] std::string to_string(size_t max_bytes = std::string::npos) const;

  bool operator==(const IndexSet&) const = default;

 private:
  void erase(Index first, Index last);

  std::map<Index, Index> ranges_;  // first -> last
  size_t size_ = 0;
};

/// Adds one range to a list such as `0-4,7`.
void append_range(std::string& list, Index first, Index last);

}  // namespace batchjob
