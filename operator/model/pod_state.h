#pragma once

#include <compare>

#include "model/job_spec.h"

namespace batchjob {

/// A pod's place in its job, from which its name follows.
struct PodId {
  Index index = 0;
  uint16_t ordinal = 0;

  auto operator<=>(const PodId&) const = default;
};

/// The vCPUs that a pod holds, and from whom.
struct Claim {
  std::string queue{};
  std::string environment{};
  std::string share{};
  Millicpus millicpus = 0;
};

/// Something that told a pod to stop.
struct Stop {
  enum class Cause : uint8_t {
    Order,    ///< cancel or terminate
    Timeout,  ///< ours, or the pod's own deadline
    CannotStart,
    Cleanup,     ///< It is not wanted any longer.
    Disruption,  ///< Not ours: evicted, preempted, deleted, rejected or lost.
  };

  Cause cause = Cause::Disruption;
  std::string reason{};
  std::optional<Time> at{};  ///< The earliest sign of any stop, where a sign has a time.
};

/// How the job's own containers ended: the first to fail, or else the last.
struct Exit {
  std::optional<int> code{};
  std::string reason{};  ///< What AWS calls the container's reason.
  std::string log{};
  std::optional<Time> at{};
};

/// An event in which a kubelet says that it cannot set a pod up. The pod's own status does not tell that from a pull.
struct StartWarning {
  std::string pod_uid;
  std::string reason;
  Time first{};
  Time last{};
};

/// What is kept of a pod.
struct PodState {
  std::string uid{};
  std::string node{};
  int64_t run = 0;
  Claim claim{};
  bool terminal = false;
  bool any_started = false;      ///< Init containers count.
  bool containers_done = false;  ///< Injected ones count.
  bool running = false;          ///< One of the job's own containers has started.
  std::optional<Time> started{};
  std::optional<Time> init_started{};  ///< Of the init container that is running now.
  Duration grace_period{};
  std::optional<Time> deleted{};  ///< When its grace period ends.
  std::optional<Exit> exit{};
  std::optional<Stop> stop{};
  std::string obstacle{};  ///< Why it has no node or, with one, why it cannot start.
  bool hopeless = false;   ///< Waiting cannot remove that obstacle.
};

}  // namespace batchjob
