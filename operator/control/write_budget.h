#pragma once

#include "base/time.h"

// etcd keeps every version of an object for 5 to 10 minutes, and stops the whole cluster when its quota is full. So
// each write is charged with the size of its whole object, and a writer that is too far ahead pauses before its next.
namespace batchjob::control {

/// What the API server adds to an object: defaults, managed fields and its key.
inline constexpr size_t kBytesAddedByServer = 1500;

/// Bytes that have been written, and are paid off at a steady rate.
class Debt {
 public:
  explicit Debt(double bytes_per_second) : bytes_per_second_(bytes_per_second) {}

  void add(size_t bytes, Duration uptime) {
    paid_at_ = std::max<Seconds>(paid_at_, uptime) + Seconds(static_cast<double>(bytes) / bytes_per_second_);
  }
  /// The uptime from which it would take no longer than `credit` to pay off.
  [[nodiscard]] Duration within(Duration credit) const { return std::chrono::ceil<Duration>(paid_at_) - credit; }

 private:
  using Seconds = std::chrono::duration<double>;

  double bytes_per_second_;
  Seconds paid_at_{};
};

/// For the statuses of one job and of its Jobs, which are written again and again.
class JobWriteBudget {
 public:
  /// Returns the uptime until which the writer must pause.
  Duration charge(size_t bytes, Duration uptime) {
    debt_.add(bytes, uptime);
    return debt_.within(kCredit);
  }

 private:
  static constexpr double kBytesPerSecond = 50'000;
  static constexpr Duration kCredit = 1min;

  Debt debt_{kBytesPerSecond};
};

/// For all that the operator writes, in every namespace. Large statuses have a part of their own, so that however many
/// wide jobs there are, a small one keeps its handoff.
class WriteBudget {
 public:
  static constexpr size_t kDefaultBytesPerSecond = 2'000'000;

  explicit WriteBudget(size_t bytes_per_second = kDefaultBytesPerSecond)
      : large_objects_(kPartOfLargeObjects * static_cast<double>(bytes_per_second)),
        pods_and_small_objects_((1 - kPartOfLargeObjects) * static_cast<double>(bytes_per_second)) {}

  /// For any object but a pod. Returns the uptime until which the writer must pause.
  Duration charge(size_t bytes, Duration uptime) {
    Debt& debt = bytes > kSmallObjectBytes ? large_objects_ : pods_and_small_objects_;
    debt.add(bytes, uptime);
    return debt.within(kCredit);
  }

  void charge_pod(size_t bytes, Duration uptime) { pods_and_small_objects_.add(bytes, uptime); }
  /// The uptime from which the next pod may be created.
  [[nodiscard]] Duration next_pod_at() const { return pods_and_small_objects_.within(kCreditForPods); }

 private:
  static constexpr size_t kSmallObjectBytes = size_t{16} << 10U;
  static constexpr double kPartOfLargeObjects = 0.25;
  static constexpr Duration kCredit = 1min;
  /// Pods stop sooner, so that a flood of them delays no status.
  static constexpr Duration kCreditForPods = 50s;

  Debt large_objects_;
  Debt pods_and_small_objects_;
};

}  // namespace batchjob::control
