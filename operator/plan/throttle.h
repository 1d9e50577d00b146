#pragma once

#include "base/variant.h"
#include "model/wait_reason.h"

namespace batchjob::plan {

/// Paces one job's pod creates: 1, 2, 4 and so on at a time, so that a refusal costs few requests.
/// The Launcher drives it. Other parts only tell it that a pod has started, has ended or was lost.
class Throttle {
 public:
  enum class State : uint8_t {
    Open,
    PausedByLoss,     ///< It opens when the pause ends.
    PausedByRefusal,  ///< It gets in line when the pause ends.
    InLine,           ///< With the other refused jobs of its namespace.
    HasTurn,          ///< It is open, for the try that it was in line for.
  };

  void sent() { ++in_flight_; }
  void answered() { --in_flight_; }

  void accepted() {
    window_ = std::min(window_ + 1, kMaxWindow);
    if (!open()) return;
    state_ = State::Open;
    refusals_.reset();
    // Under a full quota single creates succeed all the time, so only several in a row end a refusal.
    if (window_ > 2 || (reason_ && is<waiting::PodLost>(*reason_))) reason_.reset();
  }

  /// The API server would not create a pod.
  void refused(WaitReason reason, Time now) { pause(std::move(reason), State::PausedByRefusal, refusals_, now); }

  /// A child's first pod was lost before it started, as each one is when a kubelet rejects them all.
  void lost(Cause cause, Time now) { pause(waiting::PodLost{std::move(cause)}, State::PausedByLoss, losses_, now); }

  void pod_started() { losses_.reset(); }

  /// It may have freed quota, which Kubernetes takes a moment to notice.
  void pod_ended(Time now) {
    if (state_ != State::PausedByRefusal) return;
    refusals_.reset();
    pause_ends_ = std::min(pause_ends_, now + kFirstPause);
  }

  void end_pause() { state_ = state_ == State::PausedByRefusal ? State::InLine : State::Open; }

  /// Another job's try has shown what the answer would be, so this one needs neither a try nor a pause.
  void share_refusal(WaitReason reason) {
    state_ = State::InLine;
    reason_ = std::move(reason);
    window_ = 1;
  }
  void take_turn() { state_ = State::HasTurn; }

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool open() const { return state_ == State::Open || state_ == State::HasTurn; }
  [[nodiscard]] bool has_room() const { return in_flight_ < window_; }
  [[nodiscard]] std::optional<Time> paused_until() const {
    const bool paused = state_ == State::PausedByLoss || state_ == State::PausedByRefusal;
    return paused ? std::optional(pause_ends_) : std::nullopt;
  }
  [[nodiscard]] bool has_creates_in_flight() const { return in_flight_ > 0; }
  /// The last setback, for as long as it is worth showing.
  [[nodiscard]] const std::optional<WaitReason>& reason() const { return reason_; }

 private:
  static constexpr size_t kMaxWindow = 256;
  static constexpr Duration kFirstPause = 50ms;

  void pause(WaitReason reason, State paused, Backoff& backoff, Time now) {
    reason_ = std::move(reason);
    window_ = 1;
    if (!open()) return;
    state_ = paused;
    pause_ends_ = now + backoff.next();
  }

  State state_ = State::Open;
  size_t in_flight_ = 0;
  size_t window_ = 1;
  Time pause_ends_{};
  std::optional<WaitReason> reason_;
  Backoff refusals_{kFirstPause, 10s};
  Backoff losses_{kFirstPause, 2min};
};

}  // namespace batchjob::plan
