#pragma once

#include "base/retry_line.h"
#include "kube/loop.h"

namespace batchjob::control {

/// Paces the next tries of requests that were refused, so that thousands of them cannot keep the API server busy.
/// The planner does the same for pod creates.
class Retries {
 public:
  enum class Kind : uint8_t { CreateJob, WriteJob, WriteStatus, DeleteBatchJob, StopPod, ReleasePod };

  explicit Retries(kube::Loop& loop) : loop_(loop) {}

  /// Runs the task once the delay has passed, and then its turn in the namespace has come.
  [[nodiscard]] kube::Handle after(Duration delay, const std::string& ns, Kind kind, kube::Loop::Task task);
  /// Such a try has succeeded, so the next need not wait.
  void succeeded(const std::string& ns, Kind kind);

 private:
  struct Waiting {
    kube::Loop::Task task;
    kube::Handle delay{};
  };
  struct Line {
    RetryLine<std::weak_ptr<Waiting>> waiting;
    kube::Handle timer;
  };

  void advance_soon(const std::string& ns);

  kube::Loop& loop_;
  std::map<std::string, Line> lines_;  // by namespace
};

}  // namespace batchjob::control
