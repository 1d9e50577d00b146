#pragma once

#include "kube/api.h"
#include "kube/backlog.h"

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
  Backlog& backlog() { return backlog_; }

 private:
  static constexpr Duration kLongestDelay = 1min;

  Client& client_;
  std::string component_;
  Backlog backlog_{client_, kLongestDelay};
};

}  // namespace batchjob::kube
