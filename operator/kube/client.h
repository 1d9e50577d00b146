#pragma once

#include <array>
#include <deque>
#include <list>

#include "kube/transport.h"

namespace batchjob::kube {

/// Requests leave in this order of precedence.
enum class Lane : uint8_t {
  Lease,   ///< Never waits.
  Prompt,  ///< Something is held up until it returns.
  Bulk,    ///< May fill only three quarters of the slots.
  Spare,   ///< Nothing waits for it. May fill only one quarter.
};

/// Shares a bounded number of requests in flight among its callers, and slows down when the server asks.
/// It must not outlive what its callbacks use, unless the loop has stopped.
class Client {
 public:
  Client(Loop& loop, Transport& transport, size_t max_in_flight)
      : loop_(loop), transport_(transport), max_in_flight_(max_in_flight) {}

  /// A 429 is sent again after the delay that it asks for, ten times at most.
  void send(Lane lane, Request request, Transport::OnResponse on_response);

  /// Whether a request would leave at once. Callers that wait for this can decide late what to send.
  [[nodiscard]] bool has_room(Lane lane = Lane::Bulk) const {
    return may_start(lane) && waiting_.at(static_cast<size_t>(lane)).empty();
  }
  /// The uptime from which a write that was first wanted at `since` may go, if it is to give way to a rush of other
  /// requests for as long as its `patience` lasts.
  [[nodiscard]] Duration lull(Duration since, Duration patience) const;
  void on_room(Loop::Task task) { on_room_ = std::move(task); }

  using OnReply = std::function<void(const Request&, const Response&, Duration took)>;
  void on_reply(OnReply observer) { on_reply_ = std::move(observer); }

  /// No write but the lease's own leaves while `allowed` says no.
  void guard_writes(std::function<bool()> allowed) { writes_allowed_ = std::move(allowed); }
  [[nodiscard]] bool idle() const { return in_flight_.empty(); }

  Loop& loop() { return loop_; }
  Transport& transport() { return transport_; }

 private:
  struct Call {
    Lane lane;
    Request request;
    Transport::OnResponse on_response;
    int refusals = 0;
    Duration sent_at{};
    Handle handle{};
  };

  [[nodiscard]] bool may_start(Lane lane) const;
  [[nodiscard]] bool in_rush() const;
  void dispatch();
  void finish(std::list<Call>::iterator sent, const Response& response);

  Loop& loop_;
  Transport& transport_;
  size_t max_in_flight_;
  std::array<std::deque<Call>, 4> waiting_;
  std::list<Call> in_flight_;
  size_t spare_in_flight_ = 0;
  Duration last_rush_ = -1h;
  Handle pause_;
  Loop::Task on_room_ = [] {};
  OnReply on_reply_ = [](const Request&, const Response&, Duration) {};
  std::function<bool()> writes_allowed_ = [] { return true; };
};

}  // namespace batchjob::kube
