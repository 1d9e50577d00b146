#pragma once

#include <array>
#include <vector>

#include "model/index_set.h"
#include "model/outcome.h"

namespace batchjob {

/// All that one child resumes from.
struct ChildRecord {
  Outcome outcome : 3 = Outcome::Open;
  uint32_t attempts : 4 = 0;  ///< Used since the last rerun.
  uint32_t ordinal : 25 = 0;  ///< Names its next or live pod. It rises with each pod's result.

  bool operator==(const ChildRecord&) const = default;
};

/// Some of a job's children, as ranges such as `0-4,7`.
struct ChildList {
  std::string ranges;
  bool cut_short = false;
};

/// The records of a job's children. They are counted and packed in blocks, so that a status write reads only the blocks
/// that have changed, however wide the array.
class ChildRecords {
 public:
  using Test = bool (*)(Outcome);

  ChildRecords() = default;
  explicit ChildRecords(const std::vector<ChildRecord>& records);
  /// All are open.
  explicit ChildRecords(Index size) : ChildRecords(std::vector<ChildRecord>(size)) {}

  [[nodiscard]] Index size() const { return records_.size(); }
  [[nodiscard]] ChildRecord operator[](Index index) const { return records_[index]; }
  [[nodiscard]] size_t count(Outcome outcome) const { return counts_.at(static_cast<size_t>(outcome)); }
  void set(Index index, ChildRecord record);

  /// The lowest children whose outcome passes `test`, in `max_bytes` or a little more.
  [[nodiscard]] ChildList list(Test test, size_t max_bytes) const;

  /// One text for each block. docs/architecture.md describes it.
  [[nodiscard]] std::vector<std::string> packed() const;
  /// Nothing unless the blocks hold exactly `size` sound records.
  static std::optional<ChildRecords> from_packed(const std::vector<std::string>& blocks, Index size);

  bool operator==(const ChildRecords& other) const { return records_ == other.records_; }

 private:
  using Counts = std::array<uint32_t, static_cast<size_t>(Outcome::Skipping) + 1>;

  struct Block {
    Counts counts{};
    mutable std::string packed;  ///< Empty if a record has changed since.
  };

  /// The first child from `from` on for which `test` gives `wanted`, or else the size.
  [[nodiscard]] Index find(Index from, Test test, bool wanted) const;

  std::vector<ChildRecord> records_;
  std::vector<Block> blocks_;
  Counts counts_{};
};

}  // namespace batchjob
