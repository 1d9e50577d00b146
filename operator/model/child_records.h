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
  /// It began before something that it waited for was rerun, or before its spec changed.
  bool outdated : 1 = false;
  /// `rerunIndexes` has named it, so a pod from before the checkpoint's `forced_run` does not count, however it ends.
  bool runs_again : 1 = false;
  uint8_t memory : 6 = 0;  ///< Which of the checkpoint's `memory_factors` it has, counted from 1; or 0 for none.

  /// Open, as if it had never had an attempt. Its earlier pods keep their names, and one may yet turn up.
  [[nodiscard]] ChildRecord afresh() const {
    ChildRecord fresh;
    fresh.ordinal = ordinal;
    fresh.runs_again = runs_again;
    return fresh;
  }
  bool operator==(const ChildRecord&) const = default;
};

/// Some of a job's children, as ranges such as `0-4,7`.
struct ChildList {
  std::string ranges;
  bool cut_short = false;
};

/// The records of a job's children. They are listed and compressed in blocks, so that a status write reads only the
/// blocks that have changed, however wide the array.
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
  [[nodiscard]] size_t outdated() const { return outdated_; }
  void set(Index index, ChildRecord record);

  /// The lowest children whose outcome passes `test`, in `max_bytes` or a little more.
  [[nodiscard]] ChildList list(Test test, size_t max_bytes) const;

  /// One text for each block, which is empty if it would repeat the one before. docs/architecture.md describes it.
  [[nodiscard]] std::vector<std::string> compressed() const;
  /// Nothing unless the blocks hold exactly `size` sound records.
  static std::optional<ChildRecords> from_compressed(std::vector<std::string> blocks, Index size);

  bool operator==(const ChildRecords& other) const { return records_ == other.records_; }

 private:
  /// Children in a row with one outcome.
  struct Run {
    uint16_t length = 0;
    Outcome outcome = Outcome::Open;
  };
  /// What has been worked out of some children. A part is empty until it is needed.
  struct Block {
    std::string compressed;
    std::vector<Run> runs;
    std::vector<Outcome> outcomes;  ///< Each that a run has, once.
  };

  [[nodiscard]] const Block& with_runs(size_t block) const;

  std::vector<ChildRecord> records_;
  mutable std::vector<Block> blocks_;
  std::array<uint32_t, static_cast<size_t>(Outcome::Skipping) + 1> counts_{};
  uint32_t outdated_ = 0;
};

}  // namespace batchjob
