#pragma once

#include <map>
#include <random>
#include <stdexcept>
#include <utility>

#include "kube/loop.h"

namespace batchjob::sim {

/// Time and chance for a whole simulation. Nothing else may read a clock or draw a random number.
class Universe {
 public:
  explicit Universe(uint64_t seed) : random_(seed) {}

  [[nodiscard]] Duration uptime() const { return uptime_; }
  [[nodiscard]] Time now() const { return Time(500'000h) + uptime_; }

  uint64_t random() { return random_(); }
  int below(size_t limit) { return static_cast<int>(random_() % limit); }
  bool chance(int percent) { return below(100) < percent; }
  Duration up_to(Duration limit) { return Duration(below(limit.count() + 1)); }

  void after(Duration delay, kube::Loop::Task task) { tasks_.emplace(uptime_ + std::max(delay, 0ms), std::move(task)); }

  void run_for(Duration time) {
    const Duration end = uptime_ + time;
    for (int at_once = 0; !tasks_.empty() && tasks_.begin()->first <= end;) {
      const auto task = tasks_.extract(tasks_.begin());
      at_once = std::exchange(uptime_, task.key()) == task.key() ? at_once + 1 : 0;
      if (at_once > 100'000) throw std::runtime_error("something spins without letting time pass");
      task.mapped()();
    }
    uptime_ = end;
  }

 private:
  std::mt19937_64 random_;
  Duration uptime_{};
  std::multimap<Duration, kube::Loop::Task> tasks_;
};

/// One process's view of the universe. What it has scheduled dies with it.
class VirtualLoop final : public kube::Loop {
 public:
  explicit VirtualLoop(Universe& universe) : universe_(universe) {}

  [[nodiscard]] Time now() const override { return universe_.now(); }
  [[nodiscard]] Duration uptime() const override { return universe_.uptime(); }
  uint64_t random() override { return universe_.random(); }

  void post(Task task) override { run_if(alive_, 0ms, std::move(task)); }

  [[nodiscard]] kube::Handle after(Duration delay, Task task) override {
    kube::Handle handle = std::make_shared<char>();
    run_if(handle, delay, std::move(task));
    return handle;
  }

 private:
  void run_if(const kube::Handle& held, Duration delay, Task task) {
    universe_.after(delay, [weak = std::weak_ptr(held), task = std::move(task)] {
      if (!weak.expired()) task();
    });
  }

  Universe& universe_;
  kube::Handle alive_ = std::make_shared<char>();
};

}  // namespace batchjob::sim
