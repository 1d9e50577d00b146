#pragma once

#include "base/retry_line.h"
#include "kube/loop.h"
#include "plan/observations.h"

namespace batchjob::control {

/// Paces the next tries of requests that have failed, so that thousands of refused ones cannot keep the API server
/// busy. The planner does the same for pod creates.
class Retries {
 public:
  enum class PodWrite : uint8_t { Stop, Release };
  /// Requests of one kind are likely to get the same answer.
  using Kind = std::variant<plan::Request::Kind, PodWrite>;

  explicit Retries(kube::Loop& loop) : loop_(loop) {}

  /// Runs the task after the backoff's next delay. After a refusal it also waits for its turn in the namespace.
  [[nodiscard]] kube::Handle after(plan::Failed how, Backoff& backoff, const std::string& ns, Kind kind,
                                   kube::Loop::Task task);
  /// A try after a refusal has succeeded, so the next need not wait.
  void succeeded(const std::string& ns, Kind kind);

 private:
  struct Waiting {
    kube::Loop::Task task;
    kube::Handle delay{};
  };
  struct Line {
    RetryLine<Kind, std::weak_ptr<Waiting>> waiting;
    kube::Handle timer;
  };

  void advance_soon(const std::string& ns);

  kube::Loop& loop_;
  std::map<std::string, Line> lines_;  // by namespace
};

}  // namespace batchjob::control
