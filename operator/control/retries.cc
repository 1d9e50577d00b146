#include "control/retries.h"

namespace batchjob::control {

kube::Handle Retries::after(plan::Failed how, Backoff& backoff, const std::string& ns, Kind kind,
                            kube::Loop::Task task) {
  const Duration delay = loop_.jitter(backoff.next());
  if (how == plan::Failed::ThisTime) return loop_.after(delay, std::move(task));

  const auto waiting = std::make_shared<Waiting>(Waiting{std::move(task)});
  waiting->delay = loop_.after(delay, [this, ns, kind, weak = std::weak_ptr(waiting)] {
    lines_[ns].waiting.join(kind, weak);
    advance_soon(ns);
  });
  return waiting;
}

void Retries::succeeded(const std::string& ns, Kind kind) {
  lines_[ns].waiting.succeeded(kind);
  advance_soon(ns);
}

void Retries::advance_soon(const std::string& ns) {
  Line& line = lines_[ns];
  const std::optional<Time> due = line.waiting.due();
  if (!due) return;
  line.timer = loop_.after(*due - Time(loop_.uptime()), [this, ns, &line] {
    line.waiting.advance(Time(loop_.uptime()), [](const std::weak_ptr<Waiting>& weak) {
      const auto waiting = weak.lock();
      if (waiting) waiting->task();
      return waiting != nullptr;
    });
    advance_soon(ns);
  });
}

}  // namespace batchjob::control
