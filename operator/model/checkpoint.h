#pragma once

#include <set>

#include "model/blockage.h"
#include "model/child_records.h"
#include "model/failures.h"
#include "model/history.h"
#include "model/job_spec.h"
#include "model/limits.h"
#include "model/outputs.h"

namespace batchjob {

/// The job that an entry of `dependsOn` stands for.
struct Binding {
  /// How that job ended. It is stored in the same write as all that it did to our children, so the entry holds for each
  /// child that is still open.
  struct End {
    enum class Kind : uint8_t { Succeeded, Failed, Deleted };

    Kind kind = Kind::Succeeded;
    int64_t run = 0;
    bool met = false;  ///< The entry held for every child.

    bool operator==(const End&) const = default;
  };

  std::string uid{};
  std::optional<End> end{};  ///< Nothing while that job is unfinished.
  /// Our job has been restored from a backup, and has not seen that job since. So its absence is no sign of a deletion.
  bool awaits_restore = false;
  std::optional<Index> child{};  ///< The one that the entry's `child_name` was found to mean.
  std::string items_digest{};    ///< Of the items in which that was looked up.
  Outputs outputs{};             ///< Those that the entry takes, from when that job last succeeded.

  [[nodiscard]] bool is_bound() const { return !uid.empty(); }
  [[nodiscard]] bool was_met() const { return end && end->met; }
  bool operator==(const Binding&) const = default;
};

/// Gives each entry that names a child by its item the index that its binding has, or else one that no job has.
inline void fill_in_named_children(JobSpec& spec, const std::vector<Binding>& bindings) {
  for (size_t entry = 0; entry < std::min(spec.dependencies.size(), bindings.size()); ++entry) {
    Dependency& dependency = spec.dependencies[entry];
    if (!dependency.child_name.empty()) dependency.child = bindings[entry].child.value_or(kMaxArraySize);
  }
}

/// A job's own copy of its definition, which later edits of the definition do not reach.
struct DefinitionCopy {
  std::string reference;            ///< The job's `jobDefinition` when the copy was taken.
  std::string name;                 ///< As name:revision.
  std::optional<std::string> spec;  ///< JSON. Nothing if it is too large to store.
  int64_t rerun = 0;                ///< The rerun that it was taken for.

  bool operator==(const DefinitionCopy&) const = default;
};

/// A job's own copy of its items, which later edits of their source do not reach.
struct ItemsCopy {
  Index size = 0;
  std::string digest{};
  std::optional<int64_t> page{};  ///< The one that holds them. Nothing if they have no columns.

  [[nodiscard]] bool has_same_items(const ItemsCopy& other) const {
    return size == other.size && digest == other.digest;
  }
  bool operator==(const ItemsCopy&) const = default;
};

/// Why some of a job's children are outdated.
struct Outdated {
  Time since{};
  bool spec_changed = false;
  std::set<std::string>
      rerun{};  ///< The first few jobs that were rerun after them. It may be their own, in a sequence.

  bool operator==(const Outdated&) const = default;
};

/// Since when none of a job's children could run, for a reason that its queue has a time limit on.
struct Blocked {
  Blockage by = Blockage::InsufficientCapacity;
  Time since{};
  bool expired = false;  ///< The limit has passed, so the job is cancelled until its next rerun.

  bool operator==(const Blocked&) const = default;
};

/// What has become of the other nodes of one attempt of a multi-node job.
struct NodeProgress {
  uint32_t ordinal = 0;
  IndexSet ended{};       ///< Their pods are not created again.
  bool given_up = false;  ///< They could not all be placed. All nodes are stopped, and no attempt is used.

  bool operator==(const NodeProgress&) const = default;
};

/// All that a job resumes from.
struct Checkpoint {
  struct End {
    Time at;
    bool announced = false;  ///< The status shows Complete or Failed.

    bool operator==(const End&) const = default;
  };

  ChildRecords children{};
  std::vector<Binding> bindings{};  ///< One for each dependency.
  std::vector<Failure> failures{};  ///< Those of children with Outcome::Failed.
  std::optional<Cause> cause{};     ///< What failed the job as a whole.
  std::optional<DefinitionCopy> definition{};
  int64_t run = 0;
  int64_t rerun = 0;      ///< The highest `spec.rerun` that has been acted on.
  bool admitted = false;  ///< Its queue has taken it.
  Time opened{};          ///< When it was submitted or last reopened.
  std::optional<Time> started{};
  std::optional<End> end{};
  /// Each that the job has had, the present one last. A restore from a backup gives it a new one.
  std::vector<std::string> uids{};
  IndexSet spent_packs{};  ///< The numbers of the packs that hold no attempt any longer.
  History history{};
  std::optional<ItemsCopy> items{};
  Outputs outputs{};
  std::vector<double> memory_factors{};  ///< Each that some child's retries have come to.
  std::optional<Outdated> outdated{};
  std::optional<Blocked> blocked{};
  std::optional<NodeProgress> nodes{};  ///< Of the last attempt that had any news.
  size_t own_failures = 0;              ///< Since the last rerun: children that an attempt has failed, and no order.
  int64_t forced_run = 0;               ///< The last that `rerunIndexes` began.
  // Digests of the spec as it was last acted on, by which a restarted operator can tell what a rerun has changed.
  std::string work_digest{};
  std::string dependencies_digest{};

  /// Whether nothing more is to be recorded of this node.
  [[nodiscard]] bool has_end_of_node(PodId node) const {
    const uint32_t ordinal = node.attempt().ordinal;
    return nodes &&
           (ordinal < nodes->ordinal || (ordinal == nodes->ordinal && nodes->ended.contains(node.node_index())));
  }

  [[nodiscard]] bool has_given_up(AttemptId attempt) const {
    return nodes && nodes->ordinal == attempt.ordinal && nodes->given_up;
  }

  [[nodiscard]] double memory_factor_of(ChildRecord child) const {
    return child.memory == 0 || child.memory > memory_factors.size() ? 1 : memory_factors[child.memory - 1];
  }
  bool operator==(const Checkpoint&) const = default;
};

}  // namespace batchjob
