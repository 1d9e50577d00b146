#pragma once

#include <map>

#include "model/pack_index.h"

namespace batchjob::client {

/// Those of one child.
using Pods = std::map<PodId, ObservedPod>;

/// One job's pods, from which a child's are found without a look at the others.
class JobPods {
 public:
  void put(PodId id, ObservedPod pod);
  void erase(PodId id);

  /// Null if there is none.
  [[nodiscard]] const ObservedPod* find(PodId id) const;
  /// Its own, and the packs that have it.
  [[nodiscard]] Pods of_child(Index index) const;
  /// Of a multi-node job: those of this node, and those of the main one.
  [[nodiscard]] Pods of_node(Index node) const;

  [[nodiscard]] bool empty() const { return pods_.empty(); }

 private:
  std::map<PodId, ObservedPod> pods_;
  PackIndex packs_;
};

}  // namespace batchjob::client
