#include "kube/backlog.h"

namespace batchjob::kube {

void Backlog::add(const std::string& ns, Write write) {
  waiting_[ns].push_back({client_.loop().uptime(), std::move(write)});
  ++size_;
}

void Backlog::add_overdue(const std::string& ns, Write write) {
  waiting_[ns].push_front({client_.loop().uptime() - longest_delay_, std::move(write)});
  ++size_;
}

std::optional<Duration> Backlog::send(Lane lane) {
  std::optional<Duration> next;
  for (auto& [ns, entries] : waiting_) {
    while (!entries.empty() && client_.has_room(ns, lane)) {
      const Duration since = entries.front().since;
      const Duration due =
          lane == Lane::Bulk ? since + longest_delay_ : due_when_quiet(since, longest_delay_, client_.quiet_from());
      if (due > client_.loop().uptime()) {
        next = earliest(next, due);
        break;
      }
      const Write write = std::move(entries.front().write);
      entries.pop_front();
      --size_;
      write(lane);
    }
  }
  std::erase_if(waiting_, [](const auto& entry) { return entry.second.empty(); });
  return next;
}

}  // namespace batchjob::kube
