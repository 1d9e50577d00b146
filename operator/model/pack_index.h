#pragma once

#include <ranges>
#include <set>

#include "model/observed_pod.h"

namespace batchjob {

/// Which of a job's packs each child is in. A pod that is no pack is passed over.
class PackIndex {
 public:
  void add(PodId id, const ObservedPod& pod) {
    if (!pod.pack) return;
    for (const Pack::Child& child : pod.pack->children) entries_.emplace(child.index, id.pack_number());
  }

  void remove(PodId id, const ObservedPod& pod) {
    if (!pod.pack) return;
    for (const Pack::Child& child : pod.pack->children) entries_.erase({child.index, id.pack_number()});
  }

  /// Their numbers, lowest first.
  [[nodiscard]] auto packs_of(Index child) const {
    return std::ranges::subrange(entries_.lower_bound({child, 0}), entries_.upper_bound({child, UINT32_MAX})) |
           std::views::values;
  }

 private:
  std::set<std::pair<Index, uint32_t>> entries_;
};

}  // namespace batchjob
