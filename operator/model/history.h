#pragma once

#include <vector>

#include "model/attempt.h"

namespace batchjob {

/// The records that are in no page yet, oldest first. They are kept compressed, since thousands of jobs may each have
/// some.
class NewestAttempts {
 public:
  NewestAttempts() = default;
  /// Nothing if the text is damaged.
  static std::optional<NewestAttempts> from_compressed(std::string text);

  void add(AttemptRecord attempt);
  /// The oldest `count` are in a page now.
  void drop(size_t count);

  [[nodiscard]] std::vector<AttemptRecord> records() const;
  [[nodiscard]] const std::string& compressed() const;

  /// Roughly, before compressing.
  [[nodiscard]] size_t bytes() const { return bytes_; }
  /// As many as it takes to reach that size.
  [[nodiscard]] std::vector<AttemptRecord> oldest(size_t bytes) const;

  bool operator==(const NewestAttempts& other) const { return records() == other.records(); }

 private:
  mutable std::string compressed_;
  mutable std::vector<AttemptRecord> added_;  // since that was compressed
  size_t bytes_ = 0;
};

/// A job's record of its attempts. The job never resumes from it.
struct History {
  int64_t pages = 0;  ///< They are numbered from 0.
  /// From this one on, pages may have come from a backup, and so lack their owner.
  std::optional<int64_t> unowned_from{};
  NewestAttempts newest{};
  Cost cost{};
  bool began_late = false;  ///< 0.1.0 ran some of the attempts, and kept no record of them.

  bool operator==(const History&) const = default;
};

}  // namespace batchjob
