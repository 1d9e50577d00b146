#pragma once

#include <algorithm>

#include "model/observed_pod.h"
#include "pack/child_values.h"

namespace batchjob {

/// The variables of a pod that come from its job's items, its prerequisites and its run.
struct PodVariables {
  std::map<std::string, std::string> shared{};  ///< By all its children.
  ChildValues own{};
};

/// What one node of a multi-node job is told.
struct NodeLaunch {
  NodeLayout layout;
  Index index = 0;
  // The main node has neither of these.
  std::optional<size_t> group{};
  std::string main_address{};
};

/// A pod that is to be created.
struct Launch {
  JobId job;
  PodId pod{};
  int64_t run = 0;
  unsigned attempt = 1;                   ///< Unless it is a pack.
  std::shared_ptr<const Pack> pack{};     ///< Or null. Making the pod fills in what depends on the template.
  std::vector<std::string> entrypoint{};  ///< Of a pack.
  std::optional<Index> array_size{};
  std::optional<NodeLaunch> node{};
  std::shared_ptr<const PodVariables> variables{};  ///< Or null.
  double memory_factor = 1;
  Claim claim{};
  Time job_opened{};
  std::optional<Time> unblocked{};  ///< When the result was seen that this is the first pod to have waited for.

  /// How many children have their first attempt in it.
  [[nodiscard]] ptrdiff_t first_attempts() const {
    if (pack) return std::ranges::count(pack->children, 1U, &Pack::Child::attempt);
    return attempt == 1 && !pod.is_other_node() ? 1 : 0;
  }
};

}  // namespace batchjob
