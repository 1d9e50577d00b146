#pragma once

#include "kube/api.h"
#include "kube/client.h"

namespace batchjob::kube {

/// Leader election on a Lease. Times are taken on our own clock, so clocks need not agree.
class Lease {
 public:
  /// Others may take a lease that has not changed for this long.
  static constexpr Duration kDuration = 15s;
  /// We stop writing this long after we last asked to renew, which leaves writes under way the time to land.
  static constexpr Duration kHold = 10s;
  static constexpr Duration kRenewEvery = 2s;
  static constexpr Duration kPollEvery = 1s;

  struct Handlers {
    Loop::Task acquired;
    Loop::Task lost;  ///< For good: start a new process to stand again.
  };

  Lease(Client& client, std::string ns, std::string name, std::string identity, Handlers handlers);

  /// Right even in a process that has just woken from a freeze.
  [[nodiscard]] bool held() const { return state_ == State::Leading && client_.loop().uptime() < held_until_; }

  /// Lets a standby take over at once. Call it only when work has stopped.
  void release(Loop::Task done);

 private:
  enum class State : uint8_t { Standby, Leading, Ended };

  void read();
  void consider(const Response& response);
  void claim();
  void read_after(Duration delay);
  void lose();
  void send(Request request, Transport::OnResponse on_response);

  Client& client_;
  std::string ns_;
  std::string name_;
  std::string identity_;
  Handlers handlers_;
  State state_ = State::Standby;
  Json lease_;
  Duration changed_at_{};
  Duration held_until_{};
  Handle next_;
  Handle expiry_;
};

}  // namespace batchjob::kube
