#pragma once

#include "plan/actions.h"

// All that the planner can be told. Observations may come in any order, and one that is out of date changes nothing.
namespace batchjob::plan {

enum class Failed : uint8_t {
  ThisTime,   ///< It may even have landed.
  ByRefusal,  ///< So will the next, until somebody changes the cluster's rules.
};

// ---- BatchJobs

/// It is new to the planner, or another writer's checkpoint replaces what the planner knew.
struct BatchJobLoaded {
  JobId job;
  Time created;
  JobRequest request;
  std::optional<Checkpoint> checkpoint{};  ///< Nothing if it has no status.
};
struct BatchJobEdited {
  JobId job;
  JobRequest request;
};
struct BatchJobDeleted {
  JobId job;
};
/// Its status cannot be read, or the operator failed on it.
struct BatchJobUnreadable {
  JobId job;
  SetAsideReason reason;
  int64_t generation = 0;
};

/// What the last StoreStatus held is stored.
struct StatusStored {
  enum class How : uint8_t { Written, AlreadyThere };

  JobId job;
  How how = How::Written;
};
struct StatusNotStored {
  JobId job;
  Failed how = Failed::ThisTime;
};
/// The status is no longer as we wrote it.
struct StatusAltered {
  JobId job;
};

/// The page with this number exists.
struct PageStored {
  enum class How : uint8_t {
    Created,
    NameTaken,  ///< By an earlier try, another process or a restore. It may hold other records than ours.
  };

  JobId job;
  int64_t number = 0;
  size_t attempts = 0;  ///< How many were sent.
  How how = How::Created;
  std::shared_ptr<const Items> items{};  ///< If those were sent.
};
struct PageNotStored {
  JobId job;
  std::string message;
};
struct PageAdopted {
  JobId job;
  int64_t number = 0;
};
struct PageMissing {
  JobId job;
  int64_t number = 0;
};

struct ItemsRead {
  ReadItems asked;
  std::shared_ptr<const Items> items;
};

struct ItemsNotRead {
  enum class Why : uint8_t {
    Unavailable,  ///< For now.
    Invalid,
  };

  ReadItems asked;
  Why why = Why::Unavailable;
  std::string message;
};

struct RequestEnded {
  JobId job;
  Request request;
};

// ---- Definitions, queues, compute environments and consumable resources

struct DefinitionFound {
  JobId job;
  DefinitionCopy copy;
};
struct DefinitionUnusable {
  JobId job;
  int64_t rerun = 0;
  Unusable unusable;
};

template <typename Spec>
struct CapacityChanged {
  std::string ns;
  std::string name;
  std::variant<Spec, Unusable::Why> spec;
};
using QueueChanged = CapacityChanged<QueueSpec>;
using EnvironmentChanged = CapacityChanged<EnvironmentSpec>;
using ConsumableChanged = CapacityChanged<ConsumableSpec>;

/// What the status of a consumable resource says now.
struct ConsumptionSeen {
  std::string ns;
  std::string name;
  std::optional<Ledger> ledger;
};

struct ConsumptionStored {
  std::string ns;
  std::string name;
};

struct ConsumptionNotStored {
  std::string ns;
  std::string name;
  std::string message;
};

/// What a queue's status says of its shares. Only the first for each queue counts, since we wrote the later ones.
struct SharesFound {
  std::string ns;
  std::string queue;
  std::vector<ShareUse> shares;
};

struct UsageOutdated {
  std::string ns;
  Unusable::Subject subject = Unusable::Subject::Queue;
  std::string name;
};

// ---- Kubernetes Jobs

struct JobSeen {
  JobId job;
  int64_t run = 0;
  ObservedJob seen;
};
struct JobGone {
  JobId job;
  int64_t run = 0;
};
struct JobNotCreated {
  /// A Job that is not ours has its name.
  struct NameTaken {};

  JobId job;
  int64_t run = 0;
  std::variant<NameTaken, WaitReason, Cause> why;  ///< With a Cause, it never can be.
};
struct JobChanged {
  ChangeJob done;
};
struct JobNotChanged {
  ChangeJob tried;
  Failed how = Failed::ThisTime;
};

// ---- Pods

/// The dry run was admitted with this CPU request.
struct PodAdmitted {
  Launch launch;
  Millicpus millicpus = 0;
};
struct PodCreated {
  Launch launch;
  std::string uid;
};
struct PodNotCreated {
  enum class Why : uint8_t {
    Refused,    ///< For now.
    OverQuota,  ///< The same, and so would any pod be that asks for as much.
    Invalid,    ///< For good.
    NameTaken,  ///< By a pod that is not this attempt's.
    TryAgain,   ///< What stood in its way is mended already.
  };

  Launch launch;
  Why why = Why::Refused;
  std::string message{};  ///< The API server's, for the first three.
};
struct PodSeen {
  JobId job;
  PodId id;
  ObservedPod seen;
};
struct PodGone {
  std::string uid;
};

struct PodEventSeen {
  PodEvent event;
};
struct PodEventGone {
  std::string ns;
  std::string pod_uid;
  std::string uid;
};
/// Whether the watch of events is keeping up.
struct PodEventsCurrent {
  bool current = true;
};

using Observation =
    std::variant<BatchJobLoaded, BatchJobEdited, BatchJobDeleted, BatchJobUnreadable, StatusStored, StatusNotStored,
                 StatusAltered, PageStored, PageNotStored, PageAdopted, PageMissing, ItemsRead, ItemsNotRead,
                 RequestEnded, SharesFound, DefinitionFound, DefinitionUnusable, QueueChanged, EnvironmentChanged,
                 UsageOutdated, JobSeen, JobGone, JobNotCreated, JobChanged, JobNotChanged, PodAdmitted, PodCreated,
                 PodNotCreated, PodSeen, PodGone, PodEventSeen, PodEventGone, PodEventsCurrent, ConsumableChanged,
                 ConsumptionSeen, ConsumptionStored, ConsumptionNotStored>;

}  // namespace batchjob::plan
