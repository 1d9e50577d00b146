#pragma once

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <random>

#include "kube/loop.h"

namespace batchjob::kube {

/// The loop on real time.
class AsioLoop final : public Loop {
 public:
  [[nodiscard]] Time now() const override { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }
  [[nodiscard]] Duration uptime() const override {
    return std::chrono::floor<Duration>(std::chrono::steady_clock::now().time_since_epoch());
  }
  uint64_t random() override { return random_(); }

  void post(Task task) override { boost::asio::post(io_, std::move(task)); }

  [[nodiscard]] Handle after(Duration delay, Task task) override {
    auto timer = std::make_shared<boost::asio::steady_timer>(io_, delay);
    // Asio runs a timer that was already due when it was cancelled, so the handle decides.
    timer->async_wait([handle = std::weak_ptr(timer), task = std::move(task)](const boost::system::error_code&) {
      if (!handle.expired()) task();
    });
    return timer;
  }

  boost::asio::io_context& io() { return io_; }

 private:
  boost::asio::io_context io_{1};
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> keep_running_{io_.get_executor()};
  std::mt19937_64 random_{(uint64_t{std::random_device()()} << 32U) | std::random_device()()};
};

}  // namespace batchjob::kube
