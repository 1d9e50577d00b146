#pragma once

namespace batchjob {

/// Whose turn it is after `last`, in a sorted container that is not empty. The first comes again after the last.
template <typename Sorted, typename Key>
auto next_turn(Sorted& members, const Key& last) {
  const auto next = members.upper_bound(last);
  return next == members.end() ? members.begin() : next;
}

}  // namespace batchjob
