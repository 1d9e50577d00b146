#pragma once

#include <boost/container/flat_set.hpp>
#include <utility>

#include "plan/children.h"
#include "plan/handoff.h"
#include "plan/links.h"
#include "plan/pack_pace.h"
#include "plan/pods.h"
#include "plan/queue_place.h"
#include "plan/runs.h"
#include "plan/stage.h"
#include "plan/status_writes.h"
#include "plan/throttle.h"

namespace batchjob::plan {

struct Namespace;

/// The values of a job's items, which are too large for its checkpoint.
struct JobItems {
  std::shared_ptr<const Items> held{};      ///< Its own copy, for as long as it or a dependent needs that.
  std::shared_ptr<const Items> incoming{};  ///< What is to become its copy.
  std::optional<int64_t> incoming_page{};   ///< Once a page holds those.
  std::string obstacle{};                   ///< What the last try to read some has met.
};

/// How far a multi-node job has come in placing its other nodes. It is worked out again after a restart.
struct NodePlacement {
  IndexSet missing{};           ///< Those that have no pod yet.
  std::optional<Time> since{};  ///< From when the main node has been running without them all.

  /// Its tries in a row that were given up.
  struct Setbacks {
    unsigned count = 0;
    waiting::NodesNotPlaced last{};
  };
  std::optional<Setbacks> setbacks{};
  Duration next_delay{};
};

/// All that the planner knows of one BatchJob. Each part guards its own state.
struct Job {
  Job(JobId job_id, uint64_t arrival_number, Namespace& its_space)
      : id(std::move(job_id)), space(its_space), arrival(arrival_number) {}

  JobId id;
  Namespace& space;
  const uint64_t arrival;
  Time created{};
  JobRequest request;
  /// The run that the last rerun began. It is not stored, and so is 0 after a restart.
  int64_t run_of_last_rerun = 0;
  std::string page_refusal;  ///< Why its next page could not be created, or empty.

  Progress progress;
  Children children;
  JobItems items;
  /// Cancels the rest of its children, once `stopAfterFailures` or its queue's time limit is reached.
  std::optional<StopOrder> early_stop;
  Links links;
  Pods pods;
  Runs runs;
  QueuePlace place;
  NodePlacement nodes;
  Throttle throttle;
  PackPace pace;
  uint32_t last_pack = 0;  ///< The number of the last that this process launched.
  StatusWrites status;
  boost::container::flat_set<Request> outstanding;
  Handoff handoff;

  [[nodiscard]] const Stage& stage() const { return stage_; }
  /// The only way to change the stage.
  void apply(const JobEvent& event);

  [[nodiscard]] const JobSpec& spec() const { return request.spec; }
  [[nodiscard]] const Checkpoint& checkpoint() const { return progress.checkpoint(); }
  [[nodiscard]] bool is_sequential() const;
  /// Fills in what the spec leaves open and the checkpoint knows: its size, and the children that it names.
  void complete_spec();

 private:
  Stage stage_;
};

inline JobKey::JobKey(Job* job) : arrival_(job->arrival), job_(job) {}

/// Queues the action, unless its request is outstanding.
template <typename Asked>
void ask_once(Job& job, Asked action, Actions& actions) {
  if (job.outstanding.insert(action.request()).second) actions.emplace_back(std::move(action));
}

}  // namespace batchjob::plan
