#pragma once

#include "client/jobs.h"

namespace batchjob::cli {

/// One job that `wait` follows.
class AwaitedJob {
 public:
  using Clock = std::chrono::steady_clock;
  enum class State : uint8_t {
    Unfinished,
    MayRevive,  ///< It has ended with failures, but a rerun of a prerequisite may have yet to reach it.
    Ended,
    Deleted,  ///< Before it ended.
  };

  AwaitedJob(client::JobSummary first, Clock::time_point now);

  /// `jobs` has been listed, and keeps this job's last version.
  void update(const client::Jobs& jobs, Clock::time_point now);

  [[nodiscard]] const client::JobSummary& job() const { return job_; }
  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool is_over() const { return state_ == State::Ended || state_ == State::Deleted; }
  [[nodiscard]] bool succeeded() const { return state_ == State::Ended && job_.phase == Phase::Succeeded; }
  /// From the pace so far.
  [[nodiscard]] std::optional<Duration> time_left(Clock::time_point now) const;

 private:
  client::JobSummary job_;
  State state_ = State::Unfinished;
  size_t most_unfinished_;
  Clock::time_point moving_since_;
};

}  // namespace batchjob::cli
