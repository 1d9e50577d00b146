#pragma once

#include "plan/planner.h"
#include "plan/progress.h"

namespace batchjob::plan {

/// Paces the writes of one job's status: at once when something waits for one, and otherwise once a second at most.
class StatusWrites {
 public:
  /// What the job's Jobs need to know of a status.
  struct Content {
    int64_t run = 0;
    bool ended = false;
  };

  /// Returns the uptime at which the next write is due, if one is wanted. It remembers since when one has been, so that
  /// further changes do not put the write off.
  std::optional<Duration> schedule(const Progress& progress, Duration uptime, const Traffic& traffic);

  void sent(const Checkpoint& checkpoint, Duration uptime);
  void landed(StatusStored::How how);
  void note_refusal() { refused_ = true; }

  /// Nothing until this process has stored a status, or found it up to date.
  [[nodiscard]] const std::optional<Content>& stored() const { return stored_; }
  /// Rises whenever the stored status changes.
  [[nodiscard]] uint64_t stored_count() const { return stored_count_; }
  /// Whether the API server refuses the job's status.
  [[nodiscard]] bool refused() const { return refused_; }

 private:
  std::optional<Duration> wanted_from_;
  Duration sent_at_{};
  Duration written_at_ = -1h;
  Content sent_;
  std::optional<Content> stored_;
  uint64_t stored_count_ = 0;
  bool refused_ = false;
};

}  // namespace batchjob::plan
