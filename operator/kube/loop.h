#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "base/time.h"

namespace batchjob::kube {

/// Something under way. Destroying the handle cancels it, and no callback follows.
using Handle = std::shared_ptr<void>;

/// The one thread that owns all state, with its clocks and its chance. Tests supply a simulated one.
class Loop {
 public:
  using Task = std::function<void()>;

  virtual ~Loop() = default;

  [[nodiscard]] virtual Time now() const = 0;
  /// Never steps, unlike now().
  [[nodiscard]] virtual Duration uptime() const = 0;
  virtual uint64_t random() = 0;

  /// The only call that other threads may make.
  virtual void post(Task task) = 0;
  [[nodiscard]] virtual Handle after(Duration delay, Task task) = 0;

  /// Between `delay` and half as much again, so that retries spread out.
  Duration jitter(Duration delay) { return delay + Duration(random() % ((delay.count() / 2) + 1)); }
};

}  // namespace batchjob::kube
