#pragma once

#include "kube/api.h"
#include "kube/client.h"

namespace batchjob::kube {

struct Event {
  bool warning = false;
  std::string reason;
  std::string message;
};

/// Events are a courtesy: they wait for a quiet moment, are tried once, and are dropped when too many wait.
class EventRecorder {
 public:
  EventRecorder(Client& client, std::string component) : client_(client), component_(std::move(component)) {}

  void record(const Resource& resource, const ObjectRef& object, const Event& event);
  /// The uptime at which to send the oldest, if any wait.
  [[nodiscard]] std::optional<Duration> due() const;
  void send_next();

 private:
  Client& client_;
  std::string component_;
  std::deque<std::pair<Duration, Request>> waiting_;  // with the uptime at which each came
};

}  // namespace batchjob::kube
