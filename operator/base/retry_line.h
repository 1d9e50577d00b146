#pragma once

#include <deque>
#include <map>

#include "base/time.h"
#include "base/turns.h"

namespace batchjob {

/// One namespace's refused requests, in line for another try. However many there are, ten a second get one. A try that
/// succeeds lets the next of its group through at once, so the line empties quickly once the refusals end.
/// Groups take turns. The requests of one are likely to get the same answer.
template <typename Group, typename Item>
class RetryLine {
 public:
  void join(Group group, Item item) { waiting_[group].push_back(std::move(item)); }

  void succeeded(Group group) {
    if (waiting_.contains(group)) let_through_.push_back(group);
  }

  /// Gives a try to each item whose turn has come. `try_again` says whether the item still wanted one.
  template <typename Try>
  void advance(Time now, const Try& try_again) {
    for (; !let_through_.empty(); let_through_.pop_front()) serve(let_through_.front(), try_again);
    while (!waiting_.empty() && now >= next_turn_) {
      last_served_ = next_turn(waiting_, last_served_)->first;
      if (serve(last_served_, try_again)) next_turn_ = now + kTurnEvery;
    }
  }

  /// When to advance, if anything waits. It may be in the past.
  [[nodiscard]] std::optional<Time> due() const {
    if (waiting_.empty()) return std::nullopt;
    return let_through_.empty() ? next_turn_ : Time();
  }

 private:
  static constexpr Duration kTurnEvery = 100ms;

  template <typename Try>
  bool serve(Group group, const Try& try_again) {
    for (auto line = waiting_.find(group); line != waiting_.end(); line = waiting_.find(group)) {
      const Item item = std::move(line->second.front());
      line->second.pop_front();
      if (line->second.empty()) waiting_.erase(line);
      if (try_again(item)) return true;
    }
    return false;
  }

  std::map<Group, std::deque<Item>> waiting_;
  std::deque<Group> let_through_;
  Group last_served_{};
  Time next_turn_{};
};

}  // namespace batchjob
