#pragma once

#include <array>
#include <deque>
#include <list>
#include <map>
#include <vector>

#include "kube/transport.h"

namespace batchjob::kube {

/// Within a namespace, requests leave in this order of precedence.
enum class Lane : uint8_t {
  Immediate,  ///< Never waits, so its callers must be few: the lease is one.
  Prompt,     ///< Something is held up until it returns.
  Bulk,       ///< May fill only three quarters of the slots.
  Spare,      ///< Nothing waits for it. May fill only one quarter.
};

/// Shares a bounded number of requests in flight among namespaces, which take turns, and slows down when the server
/// asks. A request that stalls, as behind a webhook that hangs, takes a slot only from its own namespace.
/// It must not outlive what its callbacks use, unless the loop has stopped.
class Client {
 public:
  Client(Loop& loop, Transport& transport, size_t max_in_flight)
      : loop_(loop), transport_(transport), max_in_flight_(max_in_flight) {}

  /// A 429 is sent again after the delay that it asks for, ten times at most.
  void send(Lane lane, Request request, Transport::OnResponse on_response);

  /// Whether a Bulk or Spare request would be its namespace's next to leave. Callers that wait for this can decide late
  /// what to send.
  [[nodiscard]] bool has_room(const std::string& ns, Lane lane) const;
  /// The uptime from which the client counts as quiet: half a second after it last had many requests in flight.
  [[nodiscard]] Duration quiet_from() const;
  /// Adds a task that runs whenever `has_room` may have become true.
  void on_room(Loop::Task task) { on_room_.push_back(std::move(task)); }

  using OnReply = std::function<void(const Request&, const Response&, Duration took)>;
  void on_reply(OnReply observer) { on_reply_ = std::move(observer); }

  /// No write but the lease's own leaves while `allowed` says no.
  void guard_writes(std::function<bool()> allowed) { writes_allowed_ = std::move(allowed); }
  [[nodiscard]] bool idle() const { return in_flight_.empty(); }

  Loop& loop() { return loop_; }
  Transport& transport() { return transport_; }

 private:
  struct Call {
    std::string ns;
    Lane lane;
    Request request;
    Transport::OnResponse on_response;
    int refusals = 0;
    Duration sent_at{};
    Handle handle{};
  };
  using Lanes = std::array<std::deque<Call>, 4>;

  /// Requests in flight.
  struct Slots {
    size_t all = 0;
    size_t bulk = 0;  ///< Spare ones count here too.
    size_t spare = 0;

    void add(Lane lane);
  };

  [[nodiscard]] bool fits(const Slots& used, Lane lane) const;
  [[nodiscard]] bool may_start(const Call& call) const;
  [[nodiscard]] bool is_busy() const;
  void dispatch();
  bool start_next();
  void start(Call call);
  void finish(std::list<Call>::iterator sent, const Response& response);
  void resume();

  Loop& loop_;
  Transport& transport_;
  size_t max_in_flight_;
  std::map<std::string, Lanes> waiting_;  // by namespace; only those that have a request waiting
  std::string last_served_;
  std::list<Call> in_flight_;
  Duration last_busy_ = -1h;
  Handle pause_;
  Handle stall_check_;
  std::vector<Loop::Task> on_room_;
  OnReply on_reply_ = [](const Request&, const Response&, Duration) {};
  std::function<bool()> writes_allowed_ = [] { return true; };
};

}  // namespace batchjob::kube
