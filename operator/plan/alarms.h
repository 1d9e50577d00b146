#pragma once

#include <map>
#include <optional>

namespace batchjob::plan {

/// At most one time for each key, at which it is to be looked at again.
template <typename When, typename Key>
class Alarms {
 public:
  Alarms() = default;
  // A copy would point into the original.
  Alarms(Alarms&&) noexcept = default;
  Alarms& operator=(Alarms&&) noexcept = default;

  /// Nothing cancels it.
  void set(const Key& key, std::optional<When> when) {
    const auto known = by_key_.find(key);
    if (known == by_key_.end()) {
      if (when) by_key_.emplace(key, by_time_.emplace(*when, key));
    } else if (known->second->first != when) {
      by_time_.erase(known->second);
      if (when) {
        known->second = by_time_.emplace(*when, key);
      } else {
        by_key_.erase(known);
      }
    }
  }

  void set_if_earlier(const Key& key, When when) {
    const auto known = by_key_.find(key);
    if (known == by_key_.end() || when < known->second->first) set(key, when);
  }

  /// Cancels the earliest and returns its key, if it is due.
  std::optional<Key> take_due(When now) {
    if (by_time_.empty() || now < by_time_.begin()->first) return std::nullopt;
    Key key = first();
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
  using ByTime = std::multimap<When, Key>;

  ByTime by_time_;
  std::map<Key, typename ByTime::iterator> by_key_;
};

}  // namespace batchjob::plan
