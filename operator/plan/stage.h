#pragma once

#include "base/variant.h"
#include "model/observed_job.h"
#include "model/report.h"

// A job's state machine. docs/architecture.md draws it.
namespace batchjob::plan {

namespace stage {

/// Only its pods or its Jobs have been seen.
struct Unseen {};
/// Nothing is done in its name until its status is repaired or, after a fault of ours, its spec is edited.
struct SetAside {
  SetAsideReason::Kind why;
  int64_t generation = 0;
};

// An unfinished job passes through these in order, and starts over with each run.
struct AwaitingDefinition {
  std::optional<Unusable> unusable{};  ///< Nothing until a look-up has failed.
};
/// Its queue does not exist, or does not take new jobs.
struct AwaitingQueue {};
/// Its admission, run, definition and bindings are stored before anything is created from them.
struct StoringSetup {};
/// It has no copy of its items yet, or has yet to read that back. With 0 items, it stays here until it ends.
struct AwaitingItems {};
/// Its run has no Job.
struct CreatingJob {
  std::optional<WaitReason> obstacle{};  ///< What the last try met.
};
/// Its run's Job is suspended or being deleted.
struct AwaitingJob {};
/// The only stage in which pods are created.
struct Running {};

/// No child can get a pod in this run. Those that need one fail, and those that have one go on.
struct Failing {
  Cause cause;
};

/// Every child has ended, and its dependents are storing that. Whoever saw it Complete or Failed might delete it.
struct Ended {};
/// Its status shows Complete or Failed.
struct Announced {};
/// It is kept for as long as it has pods, Jobs or dependents.
struct Deleted {};

}  // namespace stage

using Stage = std::variant<stage::Unseen, stage::SetAside, stage::AwaitingDefinition, stage::AwaitingQueue,
                           stage::StoringSetup, stage::AwaitingItems, stage::CreatingJob, stage::AwaitingJob,
                           stage::Running, stage::Failing, stage::Ended, stage::Announced, stage::Deleted>;

/// What can move a job to another stage.
namespace job_event {

struct Loaded {
  bool announced = false;
};
struct Unreadable {
  stage::SetAside reason;
};
struct Deleted {};
struct RunBegun {};
struct NoDefinition {
  Unusable unusable;
};
struct NoJob {
  WaitReason obstacle;
};
struct NoPodPossible {
  Cause cause;
};
/// Its pods and children have been brought up to date.
struct Reviewed {
  bool finished = false;
  bool dependents_have_result = false;
  const Cause* defect_in_graph = nullptr;
  bool has_definition = false;
  bool queue_takes_it = false;
  bool setup_stored = false;
  bool has_items = false;
  bool has_queue = false;
  const ObservedJob* job = nullptr;  ///< Of its current run.
};

}  // namespace job_event

using JobEvent = std::variant<job_event::Loaded, job_event::Unreadable, job_event::Deleted, job_event::RunBegun,
                              job_event::NoDefinition, job_event::NoJob, job_event::NoPodPossible, job_event::Reviewed>;

Stage transition(Stage from, const JobEvent& event);

inline bool has_ended(const Stage& now) { return is<stage::Ended, stage::Announced>(now); }
/// Whether we act in its name.
inline bool is_managed(const Stage& now) { return !is<stage::Unseen, stage::SetAside, stage::Deleted>(now); }
inline bool is_unfinished(const Stage& now) { return is_managed(now) && !has_ended(now); }
/// Whether we know its children's outcomes.
inline bool is_readable(const Stage& now) { return !is<stage::Unseen, stage::SetAside>(now); }

}  // namespace batchjob::plan
