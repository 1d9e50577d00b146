#pragma once

#include <map>
#include <set>

#include "base/time.h"
#include "model/index_set.h"

namespace batchjob::plan {

/// Delays the next pod of each child whose pods are lost before they start. Such a loss uses no attempt, so nothing
/// else would slow that child down.
class ChildBackoff {
 public:
  /// Returns whether it is the child's first loss in a row.
  bool lost(Index index, std::string cause, Time now) {
    const auto [entry, first] = children_.try_emplace(index);
    Child& child = entry->second;
    delays_.erase({child.delay_ends, index});
    child.delay_ends = now + child.backoff.next();
    child.cause = std::move(cause);
    delays_.emplace(child.delay_ends, index);
    return first;
  }

  void forget(Index index) {
    if (const auto child = children_.extract(index)) delays_.erase({child.mapped().delay_ends, index});
  }

  /// Adds the children whose delays have ended to `due`.
  void tick(Time now, IndexSet& due) {
    for (; !delays_.empty() && delays_.begin()->first <= now; delays_.erase(delays_.begin())) {
      due.insert(delays_.begin()->second);
    }
  }

  [[nodiscard]] bool delays(Index index) const {
    const auto child = children_.find(index);
    return child != children_.end() && delays_.contains({child->second.delay_ends, index});
  }
  [[nodiscard]] std::optional<Time> next_due() const {
    return delays_.empty() ? std::nullopt : std::optional(delays_.begin()->first);
  }
  /// Why a child is delayed, or "" if none is.
  [[nodiscard]] std::string cause() const { return delays_.empty() ? "" : children_.at(delays_.begin()->second).cause; }

 private:
  struct Child {
    Backoff backoff{250ms, 2min};
    Time delay_ends{};
    std::string cause;
  };

  std::map<Index, Child> children_;
  std::set<std::pair<Time, Index>> delays_;
};

}  // namespace batchjob::plan
