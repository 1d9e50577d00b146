#pragma once

#include "model/cause.h"
#include "model/unusable.h"

namespace batchjob {

/// What a job may be waiting for.
namespace waiting {

struct Definition {
  Unusable unusable;
};
/// Its queue does not take it, or none of the queue's environments could take a child even when empty.
struct Capacity {
  std::vector<Unusable> obstacles;
};
/// The same, but only because of what a LimitRange or a webhook adds to its pods.
struct SmallerPods {
  std::vector<Unusable> obstacles;
};
/// Entries that its queue's `awsResources` lacks.
struct AwsResources {
  std::string queue;
  std::vector<std::string> lines;
};
struct Vcpus {
  struct Limit {
    std::string environment;
    Millicpus millicpus = 0;
  };

  std::string queue;
  std::vector<Limit> limits{};
  bool has_reservation = false;
};

/// Other pods hold too much of it, or it is kept for a job that is ahead.
struct Consumable {
  std::string name;
  int64_t needed = 0;
  int64_t total = 0;
};
/// It is missing, or has too few however long the job waits.
struct UnusableConsumable {
  Unusable unusable;
};

// About the Kubernetes Job of its run.
struct JobRefused {
  std::string message;
};
struct JobDeletion {
  std::string name;
};
struct JobSuspended {
  std::string name;
};

/// Its status has no room for more records of attempts, until a page takes some.
struct Page {
  std::string refusal;  ///< What the last try met, if anything.
};

/// It cannot read its items, or cannot store its copy.
struct Items {
  std::string obstacle;
};
/// Children have failed, and `backoffSeconds` delays their next attempts.
struct Backoff {};
/// A pod with what `memoryFactor` asks for.
struct MoreMemoryRefused {
  std::string message;
};
/// `spec.suspend` is true.
struct Resumption {};
struct Parallelism {
  Index limit = 0;
};
struct PendingPods {
  size_t limit = 0;
};

struct PodCreation {};
struct PodsRefused {
  std::string message;
};
/// A pod was lost before it started, and the next is delayed.
struct PodLost {
  Cause cause;
};
/// A multi-node job has stopped its pods, to let others have the room.
struct NodesNotPlaced {
  Index nodes = 0;
  std::string obstacle;  ///< What one of them met, if that is known.
};
struct Scheduler {};
struct Node {
  Cause cause;
};
struct PodStart {
  std::string pod;
  std::string node;
};
struct PodCannotStart {
  std::string pod;
  Cause cause;
};
struct PodStop {
  std::string pod;
  std::string node;
};

struct Prerequisites {
  struct Entry {
    enum class State : uint8_t { Missing, NotRestored, Unreadable, OfAnotherRun, Unfinished };

    Dependency dependency;
    State state = State::Unfinished;
    std::string its_run_id{};  ///< For OfAnotherRun.
  };

  std::vector<Entry> first;  ///< The few that are worth naming.
  size_t others = 0;
  std::string run_id;
};
/// Each child waits for the one before it.
struct Sequence {};

}  // namespace waiting

using WaitReason =
    std::variant<waiting::Definition, waiting::Capacity, waiting::SmallerPods, waiting::AwsResources, waiting::Vcpus,
                 waiting::JobRefused, waiting::JobDeletion, waiting::JobSuspended, waiting::Resumption,
                 waiting::Parallelism, waiting::PendingPods, waiting::PodCreation, waiting::PodsRefused,
                 waiting::PodLost, waiting::Scheduler, waiting::Node, waiting::PodStart, waiting::PodCannotStart,
                 waiting::PodStop, waiting::Prerequisites, waiting::Sequence, waiting::Page, waiting::Items,
                 waiting::Backoff, waiting::MoreMemoryRefused, waiting::NodesNotPlaced, waiting::Consumable,
                 waiting::UnusableConsumable>;

/// The text changes only when the reason does.
std::string to_text(const WaitReason& reason);

/// Whether the wait is no part of a healthy run, and so deserves an event.
bool is_trouble(const WaitReason& reason);

/// `status.waitingFor`, by which a program can tell where to look.
enum class WaitTopic : uint8_t {
  Definition,
  Queue,
  Job,
  Resume,
  Parallelism,
  PodCreation,
  Pods,
  Prerequisites,
  History,
  Items,
  Retry,
  ConsumableResource
};

WaitTopic topic_of(const WaitReason& reason);
std::string_view name_of(WaitTopic topic);
std::optional<WaitTopic> topic_named(std::string_view name);

}  // namespace batchjob
