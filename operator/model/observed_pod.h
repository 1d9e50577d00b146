#pragma once

#include <memory>

#include <compare>

#include "model/cause.h"
#include "model/job_spec.h"
#include "model/outputs.h"
#include "pack/pack.h"
#include "pack/report.h"

namespace batchjob {

/// Tells one of a child's attempts from all its others, of every run.
struct AttemptId {
  Index index = 0;
  uint32_t ordinal = 0;
  auto operator<=>(const AttemptId&) const = default;
};

/// A pod's place in its job, from which its name follows. Children's own pods come first, then nodes, and then packs.
class PodId {
 public:
  PodId() = default;
  /// The pod that has this attempt alone.
  explicit PodId(AttemptId attempt) : key_(attempt) {}
  static PodId of_pack(uint32_t number) { return PodId({kIndexOfPacks, number}); }

  /// A node of a multi-node job, other than the main one. The job has one child, whose pod is the main node.
  static PodId of_node(Index node, uint32_t ordinal) { return PodId({kIndexOfNodes + node, ordinal}); }

  [[nodiscard]] bool is_pack() const { return key_.index == kIndexOfPacks; }
  [[nodiscard]] bool is_other_node() const { return key_.index >= kIndexOfNodes && !is_pack(); }

  /// Only for a pack.
  [[nodiscard]] uint32_t pack_number() const { return key_.ordinal; }
  /// Only for a node other than the main one.
  [[nodiscard]] Index node_index() const { return key_.index - kIndexOfNodes; }
  /// Only for a pod that is no pack. All nodes have the attempt of the main one.
  [[nodiscard]] AttemptId attempt() const { return {is_other_node() ? 0 : key_.index, key_.ordinal}; }

  auto operator<=>(const PodId&) const = default;

 private:
  static constexpr Index kIndexOfNodes = Index{1} << 31U;
  static constexpr Index kIndexOfPacks = UINT32_MAX;
  AttemptId key_;
};

/// What a pod holds, and from whom.
struct Claim {
  std::string queue{};
  std::string environment{};
  std::string share{};
  Millicpus millicpus = 0;
  Quantities consumables{};

  bool operator==(const Claim&) const = default;
};

/// What a pod requests.
struct Resources {
  Millicpus millicpus = 0;
  int64_t mebibytes = 0;
  int64_t gpus = 0;

  bool operator==(const Resources&) const = default;
};

/// Something that told a pod to stop.
struct Stop {
  enum class Kind : uint8_t {
    // Ours, which we note on the pod.
    Order,  ///< cancel or terminate
    Timeout,
    CannotStart,
    Cleanup,  ///< It is not wanted any longer.
    // All that shows of a stop with no note. It may be ours all the same.
    Deadline,
    Deletion,
    // Not ours.
    Disruption,  ///< Evicted, preempted, rejected or lost.
  };

  Kind kind = Kind::Disruption;
  Cause cause{};
  std::optional<Time> at{};  ///< The earliest sign of any stop, where a sign has a time.
  int64_t rerun = 0;         ///< The job's, when we stopped the pod.

  [[nodiscard]] bool ours() const { return kind <= Kind::Cleanup; }
};

/// How the job's own containers ended: the first to fail, or else the last.
struct Exit {
  std::optional<int> code{};
  std::optional<Cause> cause{};  ///< What AWS calls the container's reason.
  std::string log{};
  std::optional<Time> at{};

  bool operator==(const Exit&) const = default;
};

/// A kubelet that stops a pod stops its sandbox before it reports, so an exit that is seen with the sandbox up is the
/// process's own.
enum class Sandbox : uint8_t { Unreported, Up, Down };

/// Why a pod has no node or, with one, why it cannot start.
struct Obstacle {
  enum class Kind : uint8_t {
    NoNode,
    Gated,        ///< The scheduler may not place it yet, as while it waits in Kueue.
    PullFailed,   ///< A kubelet goes on showing this, or the next, while it pulls again.
    PullBackOff,  ///< It is waiting to pull again.
    CannotStart,
    Hopeless,  ///< Waiting cannot remove it.
  };

  Kind kind = Kind::NoNode;
  Cause cause{};

  bool operator==(const Obstacle&) const = default;
};

/// What a pod shows of itself.
struct ObservedPod {
  std::string uid{};
  std::string node{};
  int64_t run = 0;
  unsigned attempt = 0;  ///< What its containers were told, or 0 if that does not show.
  Claim claim{};
  int64_t mebibytes = 0;
  int64_t gpus = 0;
  bool claim_is_noted = false;  ///< It still has the annotations that we wrote its claim in.
  bool terminal = false;
  bool any_started = false;       ///< Init containers count.
  bool containers_done = false;   ///< Injected ones count.
  bool running = false;           ///< One of the job's own containers has started.
  bool has_our_deadline = false;  ///< The one by which we stop a pod.
  Sandbox sandbox = Sandbox::Unreported;
  std::optional<Time> started{};
  std::optional<Time> init_started{};  ///< Of the init container that is running now.
  Duration grace_period{};
  std::optional<Time> deletion_asked{};
  std::optional<Time> deleted{};  ///< When its grace period ends.
  std::optional<Exit> exit{};
  Outputs outputs{};  ///< Of a plain job, if its own containers have all ended with 0.
  /// When its last container ended, if neither its sandbox nor its phase shows that nothing had stopped it by then.
  std::optional<Time> unconfirmed_end{};
  std::optional<Stop> stop{};
  std::optional<Obstacle> obstacle{};

  // Only the nodes of a multi-node job have these.
  std::optional<NodeLayout> nodes{};
  std::string address{};  ///< Once its sandbox has one.

  // Only a pack has these.
  std::shared_ptr<const Pack> pack{};          ///< It has no children if the pod's variable is damaged.
  std::shared_ptr<const PackReport> report{};  ///< Null until the runner has ended, and if its report is damaged.
  std::string end_note{};                      ///< Ours, by which it starts no more children.
};

/// That of the child's attempt in the pod. Nothing if the pod does not have the child, or is not its main node.
inline std::optional<uint32_t> ordinal_in(PodId id, const ObservedPod& pod, Index child) {
  if (id.is_other_node()) return std::nullopt;
  if (!id.is_pack()) return id.attempt().index == child ? std::optional(id.attempt().ordinal) : std::nullopt;
  const Pack::Child* found = pod.pack->find(child);
  return found == nullptr ? std::nullopt : std::optional(found->ordinal);
}

/// What Kubernetes says of a pod only in an event.
struct PodEvent {
  enum class Kind : uint8_t {
    Evicted,
    CannotSetUp,   ///< A mount, a device or the sandbox. It is repeated for as long as it holds.
    CannotAttach,  ///< It may be said only once, and holds until the volume is Attached.
    Attached,
    ContainerFailed,  ///< To be pulled or created.
  };

  Kind kind = Kind::Evicted;
  std::string ns{};
  std::string uid{};
  std::string pod_uid{};
  Cause cause{};
  Time first{};
  Time last{};
  std::string volume{};
};

}  // namespace batchjob
