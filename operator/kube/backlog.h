#pragma once

#include "kube/client.h"

namespace batchjob::kube {

/// Writes that nothing waits for. Each is put off while the client is busy, by `longest_delay` at most.
class Backlog {
 public:
  using Write = std::function<void(Lane)>;

  Backlog(Client& client, Duration longest_delay) : client_(client), longest_delay_(longest_delay) {}

  void add(const std::string& ns, Write write);
  /// Puts it first in its namespace, as if its longest delay had passed.
  void add_overdue(const std::string& ns, Write write);

  /// Sends those whose longest delay has passed, in the Bulk lane, while it has room.
  void send_overdue() { send(Lane::Bulk); }
  /// Sends those that are due, in the Spare lane, while it has room. Returns the uptime at which the next
  /// will be due, if one waits for that and not for room.
  std::optional<Duration> send_due() { return send(Lane::Spare); }

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] size_t size(const std::string& ns) const { return waiting_.contains(ns) ? waiting_.at(ns).size() : 0; }

 private:
  struct Entry {
    Duration since;  ///< In uptime.
    Write write;
  };

  std::optional<Duration> send(Lane lane);

  Client& client_;
  Duration longest_delay_;
  std::map<std::string, std::deque<Entry>> waiting_;  // by namespace
  size_t size_ = 0;
};

}  // namespace batchjob::kube
