#pragma once

#include "model/capacity_spec.h"
#include "model/job_request.h"
#include "model/launch.h"
#include "model/observed_job.h"
#include "model/report.h"

// All that the planner can ask for. Each comment names the observations that answer the action. What is too large
// to copy comes as a const reference, which is good until the planner is next called.
namespace batchjob::plan {

/// Names an action that is outstanding until `RequestEnded` says otherwise. The planner asks for no second one of the
/// same name meanwhile, so whoever carries it out can pace the tries by delaying that observation.
struct Request {
  enum class Kind : uint8_t {
    ResolveDefinition,
    ReadItems,
    StoreStatus,
    StorePage,
    AdoptPage,
    CreateJob,
    ChangeJob,
    DeleteBatchJob
  };

  Kind kind = Kind::StoreStatus;
  int64_t number = 0;  ///< The rerun that a definition or items are for, or the run of a Job.

  [[nodiscard]] bool is_for_setup() const {
    return kind == Kind::ResolveDefinition || kind == Kind::ReadItems || kind == Kind::CreateJob;
  }
  auto operator<=>(const Request&) const = default;
};

/// DefinitionFound or DefinitionUnusable.
struct ResolveDefinition {
  JobId job;
  std::string reference;
  int64_t rerun = 0;

  [[nodiscard]] Request request() const { return {Request::Kind::ResolveDefinition, rerun}; }
};

/// ItemsRead or ItemsNotRead.
struct ReadItems {
  /// The one with the job's own copy.
  struct Page {
    std::string name;
    std::string digest;  ///< Of the items that it must hold.
  };

  JobId job;
  std::variant<items_from::ConfigMap, Page> from;
  int64_t rerun = 0;

  [[nodiscard]] Request request() const { return {Request::Kind::ReadItems, rerun}; }
};

/// StatusStored or StatusNotStored.
struct StoreStatus {
  const JobId& job;
  const JobSpec& spec;
  const Checkpoint& checkpoint;
  Report report;

  static constexpr Request request() { return {Request::Kind::StoreStatus}; }
};

/// PageStored or PageNotStored.
struct StorePage {
  JobId job;
  std::string stem;
  int64_t number = 0;
  std::vector<AttemptRecord> attempts{};
  std::shared_ptr<const Items> items{};  ///< In place of those.

  static constexpr Request request() { return {Request::Kind::StorePage}; }
};

/// Makes a restored job the owner of one of its pages, so that the page is deleted with it. PageAdopted or PageMissing.
struct AdoptPage {
  JobId job;
  std::string stem;
  int64_t number = 0;

  static constexpr Request request() { return {Request::Kind::AdoptPage}; }
};

/// Says in a job's status why nothing is done in its name.
struct ShowSetAside {
  JobId job;
  SetAsideReason reason;
};

/// The Kubernetes Job of a run. JobSeen or JobNotCreated.
struct CreateJob {
  JobId job;
  int64_t run = 0;
  const JobRequest& job_request;
  const std::optional<DefinitionCopy>& definition;
  std::vector<std::string> own_variables{};  ///< Those of its pods that differ from child to child.

  [[nodiscard]] Request request() const { return {Request::Kind::CreateJob, run}; }
};

/// JobChanged or JobNotChanged.
struct ChangeJob {
  struct SetParallelism {
    int64_t parallelism = 0;
  };
  struct SetStatus {
    /// The Job of the current run repeats the BatchJob's stored status. That of an earlier run only counts its pods.
    enum class Of : uint8_t { CurrentRun, EarlierRun };

    Of of = Of::CurrentRun;
    uint64_t stored_statuses = 0;  ///< Counts the BatchJob's, to tell one from the next.
    PodCounts pods{};
    JobActivity activity{};
    bool ends_job = false;

    bool operator==(const SetStatus&) const = default;
  };
  struct Delete {};

  JobId job;
  int64_t run = 0;
  std::string uid;
  std::variant<SetParallelism, SetStatus, Delete> change;

  [[nodiscard]] Request request() const { return {Request::Kind::ChangeJob, run}; }
};

/// Its TTL has passed. BatchJobDeleted.
struct DeleteBatchJob {
  JobId job;

  static constexpr Request request() { return {Request::Kind::DeleteBatchJob}; }
};

/// A dry run, which shows what admission adds to the pod. PodAdmitted or PodNotCreated.
struct TryPod {
  Launch launch;
};

/// PodCreated or PodNotCreated.
struct CreatePod {
  Launch launch;
};

struct PodRef {
  JobId job;
  PodId id;
  std::string uid;
};

/// It is repeated until it lands, and the pod shows the effect.
struct StopPod {
  enum class By : uint8_t { Deadline, Deletion };

  PodRef pod;
  Stop stop;
  By by = By::Deadline;
};

/// Has a pack's runner start no more children, and stop those that the note names. The pod shows the note if it landed.
struct EndPack {
  PodRef pod;
  std::string note;
};

/// Drops our finalizer. It is repeated until it lands.
struct ReleasePod {
  enum class Kind : uint8_t {
    Ended,         ///< Nothing waits for the release.
    Deleted,       ///< The pod's deletion waits for it.
    StillRunning,  ///< The same, and the pod must stay in the watch, since it holds vCPUs.
  };

  PodRef pod;
  Kind kind = Kind::Ended;
  std::optional<Time> exited{};
};

/// For the status of a queue or an environment. UsageOutdated asks for it again.
struct ShowUsage {
  std::string ns;
  Unusable::Subject subject = Unusable::Subject::Queue;
  std::string name;
  Usage usage;
  std::vector<ShareUse> shares{};  ///< Of a queue.
};

/// The status of a consumable resource. ConsumptionStored or ConsumptionNotStored.
struct StoreConsumption {
  enum class Change : uint8_t { OnlyReports, OfLedger };
  std::string ns;
  std::string name;
  int64_t in_use = 0;
  std::optional<Ledger> ledger{};  ///< Of a NON_REPLENISHABLE one.
  Change change = Change::OnlyReports;
};

using Action =
    std::variant<ResolveDefinition, ReadItems, StoreStatus, StorePage, AdoptPage, ShowSetAside, CreateJob, ChangeJob,
                 DeleteBatchJob, TryPod, CreatePod, StopPod, EndPack, ReleasePod, ShowUsage, StoreConsumption>;
using Actions = std::vector<Action>;

}  // namespace batchjob::plan
