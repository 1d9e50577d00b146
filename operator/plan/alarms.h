#pragma once

#include <map>
#include <optional>
#include <set>

namespace batchjob::plan {

/// At most one time for each key, at which it is to be looked at again.
template <typename When, typename Key>
class Alarms {
 public:
  /// Nothing cancels it.
  void set(const Key& key, std::optional<When> when) {
    if (const auto known = by_key_.find(key); known != by_key_.end()) {
      if (known->second == when) return;
      by_time_.erase({known->second, key});
      by_key_.erase(known);
    }
    if (!when) return;
    by_key_.emplace(key, *when);
    by_time_.emplace(*when, key);
  }

  /// Cancels the earliest and returns its key, if it is due.
  std::optional<Key> take_due(When now) {
    if (by_time_.empty() || now < by_time_.begin()->first) return std::nullopt;
    const Key key = first();
    set(key, std::nullopt);
    return key;
  }

  [[nodiscard]] bool contains(const Key& key) const { return by_key_.contains(key); }
  [[nodiscard]] std::optional<When> next() const {
    if (by_time_.empty()) return std::nullopt;
    return by_time_.begin()->first;
  }
  /// The key whose alarm is `next`.
  [[nodiscard]] const Key& first() const { return by_time_.begin()->second; }

 private:
  std::map<Key, When> by_key_;
  std::set<std::pair<When, Key>> by_time_;
};

}  // namespace batchjob::plan
