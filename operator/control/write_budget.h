#pragma once

#include "base/time.h"

// etcd keeps every version of an object for 5 to 10 minutes, and stops the whole cluster when its quota is full. So
// each write is charged with the size of its whole object, and waits if it would run too far ahead of a steady rate.
namespace batchjob::control {

/// Writes that are paid off at a steady rate.
class Debt {
 public:
  explicit Debt(double bytes_per_second) : bytes_per_second_(bytes_per_second) {}

  void add(size_t bytes, Duration uptime) { paid_at_ = std::max<Seconds>(paid_at_, uptime) + time_to_pay(bytes); }
  /// A write that was added has stored nothing after all.
  void take_back(size_t bytes) { paid_at_ -= time_to_pay(bytes); }
  /// The uptime from which it would take no longer than `credit` to pay off.
  [[nodiscard]] Duration within(Duration credit) const { return std::chrono::ceil<Duration>(paid_at_) - credit; }

 private:
  using Seconds = std::chrono::duration<double>;

  /// Defaults, managed fields and the object's key.
  static constexpr size_t kBytesAddedByServer = 2000;

  [[nodiscard]] Seconds time_to_pay(size_t bytes) const {
    return Seconds(static_cast<double>(bytes + kBytesAddedByServer) / bytes_per_second_);
  }

  double bytes_per_second_;
  Seconds paid_at_{};
};

/// How far a writer may run ahead of its rate.
inline constexpr Duration kCredit = 1min;

/// For the statuses of one unfinished job and of its Jobs, which are written again and again.
class JobWriteBudget {
 public:
  /// Returns the uptime at which the write may leave.
  Duration charge(size_t bytes, Duration uptime) {
    debt_.add(bytes, uptime);
    return debt_.within(kCredit);
  }

 private:
  static constexpr double kBytesPerSecond = 50'000;

  Debt debt_{kBytesPerSecond};
};

/// For all that the operator writes, in every namespace. Large objects have a part of their own, so that however many
/// wide jobs there are, a small one keeps its handoff.
class WriteBudget {
 public:
  static constexpr size_t kDefaultBytesPerSecond = 2'000'000;

  explicit WriteBudget(size_t bytes_per_second = kDefaultBytesPerSecond)
      : large_objects_(kPartOfLargeObjects * static_cast<double>(bytes_per_second)),
        pods_and_small_objects_((1 - kPartOfLargeObjects) * static_cast<double>(bytes_per_second)) {}

  /// For any object but a pod. Returns the uptime at which the write may leave.
  Duration charge(size_t bytes, Duration uptime) {
    debt_for(bytes).add(bytes, uptime);
    return debt_for(bytes).within(kCredit);
  }
  void refund(size_t bytes) { debt_for(bytes).take_back(bytes); }

  /// For its create and its release.
  void charge_pod(size_t bytes, Duration uptime) {
    for (int write = 0; write < kWritesOfPod; ++write) pods_and_small_objects_.add(bytes, uptime);
  }
  void refund_pod(size_t bytes) {
    for (int write = 0; write < kWritesOfPod; ++write) pods_and_small_objects_.take_back(bytes);
  }
  /// The uptime from which the next pod may be created.
  [[nodiscard]] Duration next_pod_at() const { return pods_and_small_objects_.within(kCreditForPods); }

 private:
  static constexpr size_t kSmallObjectBytes = size_t{16} << 10U;
  static constexpr double kPartOfLargeObjects = 0.25;
  static constexpr int kWritesOfPod = 2;
  /// Pods stop sooner, so that a flood of them delays no status.
  static constexpr Duration kCreditForPods = 50s;

  Debt& debt_for(size_t bytes) { return bytes > kSmallObjectBytes ? large_objects_ : pods_and_small_objects_; }

  Debt large_objects_;
  Debt pods_and_small_objects_;
};

/// One controller's place in the line for pods. It keeps the time that it was first given, or a busier controller
/// could take each pod's room just before it.
class PodTurn {
 public:
  explicit PodTurn(const WriteBudget& budget) : budget_(budget) {}

  /// Whether the controller may create a pod now. If not, it may at `due`.
  bool take(Duration uptime) {
    due_ = earliest(due_, budget_.next_pod_at());
    if (uptime < *due_) return false;
    due_.reset();
    return true;
  }
  [[nodiscard]] std::optional<Duration> due() const { return due_; }

 private:
  const WriteBudget& budget_;
  std::optional<Duration> due_;
};

}  // namespace batchjob::control
