#pragma once

#include <set>

#include "control/write_budget.h"
#include "kube/api.h"
#include "kube/loop.h"
#include "model/status.h"
#include "plan/actions.h"

namespace batchjob::control {

/// What it takes to address and to translate one Kubernetes Job.
struct JobRecord {
  kube::ResourceVersion version = 0;
  int64_t generation = 0;
  ObservedJob seen;
  Json pod_template;                 ///< Dropped when it ends.
  std::vector<Json> node_templates;  ///< One for each group of its needs. Dropped then too.
  size_t template_bytes = 0;
  std::string own_containers;
  std::optional<size_t> status_digest;  ///< Of what we last wrote, if that is known to be there.

  /// Null if it has been dropped.
  Json* template_for(const Launch& launch) {
    if (pod_template.is_null()) return nullptr;
    return launch.node && launch.node->group ? &node_templates.at(*launch.node->group) : &pod_template;
  }
};

/// A status that we wrote or read.
struct StatusRecord {
  std::string write_id{};  ///< Empty if the BatchJob has no status.
  size_t digest = 0;
  ShownStatus shown{};
};

/// A request that has failed since it last succeeded.
struct FailingRequest {
  Backoff backoff{50ms, 15s};
  bool refused = false;  ///< The last time.
  kube::Handle pause;
};

/// A write that has been charged, and was told to wait.
struct WriteTurn {
  size_t bytes = 0;
  kube::Handle timer{};
};

/// The definition or the queue that requests of one kind cannot succeed without.
struct Blocker {
  plan::Request::Kind kind;
  std::string name;

  auto operator<=>(const Blocker&) const = default;
};

/// What it takes to address and to translate one BatchJob. Nothing is decided from it.
struct Record {
  JobId id;
  bool exists = false;  ///< If not, only its Jobs do.
  kube::ResourceVersion version = 0;
  int64_t generation = 0;
  /// Rises whenever the planner starts over with the job, and so no longer wants the answers to earlier requests.
  uint64_t loads = 0;
  std::map<plan::Request, FailingRequest> failing;
  std::set<Blocker> blockers;   ///< All that its requests have waited for.
  kube::Handle awaited_status;  ///< A restore has created it, and is given time to put its status back.

  // What a status write sends to etcd beside the status.
  size_t spec_bytes = 0;
  size_t annotation_bytes = 0;
  JobWriteBudget budget;
  std::map<plan::Request, WriteTurn> turns;

  StatusRecord stored;
  std::optional<StatusRecord> sent;  ///< Not known to have landed.
  Duration last_waiting_event = -1h;

  std::map<int64_t, JobRecord> jobs;  ///< By run.

  [[nodiscard]] kube::ObjectRef ref() const { return {id.ns, id.name, id.uid}; }
};

class Records {
 public:
  Record& find_or_add(const JobId& job);
  /// Null if there is none.
  [[nodiscard]] Record* find(const JobId& job);
  /// The job whose pods' names start so, or null.
  [[nodiscard]] const Record* find_by_stem(const std::string& ns, const std::string& stem) const;
  /// Null if the job or its run's Job is gone.
  [[nodiscard]] JobRecord* find_job(const JobId& job, int64_t run);
  void erase_if_unused(const Record& record);

 private:
  using Key = std::pair<std::string, std::string>;

  std::map<Key, Record> by_uid_;  // with the namespace
  std::map<Key, const Record*> by_stem_;
};

}  // namespace batchjob::control
