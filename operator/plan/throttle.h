#pragma once

#include <string>

#include "base/time.h"

namespace batchjob::plan {

/// Paces one job's pod creates: 1, 2, 4 and so on at a time, so that a refusal costs few requests.
class Throttle {
 public:
  void sent() { ++in_flight_; }
  void answered() { --in_flight_; }

  void accepted() {
    window_ = std::min(window_ + 1, kMaxWindow);
    if (paused_until_) return;
    refusals_.reset();
    if (window_ > 2 || !refused_) cause_.clear();  // under a full quota, one success at a time is the rule
  }

  /// The API server would not create a pod.
  void refused(std::string cause, Time now) {
    refused_ = true;
    pause(std::move(cause), refusals_, now);
  }

  /// A pod was lost before it started, as each one is when a kubelet rejects them.
  void lost(std::string cause, Time now) {
    refused_ = false;
    pause(std::move(cause), losses_, now);
  }

  void pod_started() { losses_.reset(); }

  /// It may have freed quota, which Kubernetes takes a moment to notice.
  void pod_ended(Time now) {
    if (!paused_until_ || !refused_) return;
    refusals_.reset();
    paused_until_ = std::min(*paused_until_, now + kFirstPause);
  }

  void tick(Time now) {
    if (paused_until_ && *paused_until_ <= now) paused_until_.reset();
  }

  [[nodiscard]] bool has_room() const { return in_flight_ < window_; }
  [[nodiscard]] std::optional<Time> paused_until() const { return paused_until_; }
  [[nodiscard]] const std::string& cause() const { return cause_; }

 private:
  static constexpr size_t kMaxWindow = 256;
  static constexpr Duration kFirstPause = 50ms;

  void pause(std::string cause, Backoff& backoff, Time now) {
    cause_ = std::move(cause);
    window_ = 1;
    if (!paused_until_) paused_until_ = now + backoff.next();
  }

  size_t in_flight_ = 0;
  size_t window_ = 1;
  bool refused_ = false;
  std::optional<Time> paused_until_;
  std::string cause_;
  Backoff refusals_{kFirstPause, 10s};
  Backoff losses_{kFirstPause, 2min};
};

}  // namespace batchjob::plan
