#pragma once

#include <list>
#include <set>

#include "model/pod_state.h"
#include "model/progress.h"
#include "plan/child_backoff.h"
#include "plan/start_trouble.h"
#include "plan/throttle.h"

namespace batchjob::plan {

struct Job;

/// Orders jobs by arrival, so that a plan never depends on addresses.
struct ByArrival {
  using is_transparent = void;

  bool operator()(const Job* a, const Job* b) const;
  bool operator()(uint64_t arrival, const Job* b) const;
};
using JobSet = std::set<Job*, ByArrival>;

/// How soon a job's status is to be written.
enum class Urgency : uint8_t { None, Soon, Now };

/// A pod, from the request to create it until it is released.
struct Attempt {
  PodState pod{};
  bool creating = false;
  bool seen = false;
  bool gone = false;
  bool live = false;         ///< It holds its claim, and counts in Job::live.
  bool unscheduled = false;  ///< It counts in Job::unscheduled.
  bool deletion_sent = false;
  bool finalizer_dropped = false;
  bool released = false;
  bool misplaced = false;           ///< Its compute environment's placement has changed since it was created.
  bool ended_before_rerun = false;  ///< Nothing showed it until a create after the rerun met its name.
  Claim held{};                     ///< While it is live.
  Time live_since{};
  std::optional<Time> requested{};       ///< When we asked for it, until it is first seen.
  std::optional<Time> terminal_since{};  ///< When we first saw its terminal phase.
  std::optional<Stop> stop_sent{};
  StartTrouble trouble{};
  std::optional<Time> wake{};

  /// Why it has no node or cannot start, or "".
  [[nodiscard]] std::string obstacle() const { return pod.obstacle ? pod.obstacle->reason : trouble.setup_failure(); }
};

/// What a pod of the job turned out to request, once admission had filled in defaults and added containers.
struct Admission {
  std::string environment;
  Millicpus millicpus = 0;
  Time at{};
};

/// The children of one job: their records, their phases, and which changes have yet to be stored.
class Children {
 public:
  Children() = default;
  explicit Children(const std::vector<ChildRecord>& stored);

  /// Notes that a record went from one outcome to another, and that nothing may act on it until it is stored.
  void note_change(Index index, Outcome from, Outcome to);
  /// Every change so far is in the write that now leaves.
  void begin_write();
  /// The last write has landed. Returns the children whose records are stored as they stand.
  std::vector<Index> end_write();

  /// A skipped child has no phase.
  void set_phase(Index index, std::optional<Phase> phase);

  [[nodiscard]] bool stored(Index index) const { return !flags_[index].changed && !flags_[index].sending; }
  [[nodiscard]] bool all_stored() const { return changed_.empty() && sending_.empty(); }
  [[nodiscard]] size_t count(Outcome outcome) const { return outcomes_.at(static_cast<size_t>(outcome)); }
  [[nodiscard]] size_t count(Phase phase) const { return phases_.at(static_cast<size_t>(phase)); }
  [[nodiscard]] size_t unfinished() const { return count(Outcome::Open) + count(Outcome::Skipping); }
  [[nodiscard]] size_t failed() const { return count(Outcome::Failed) + count(Outcome::DependencyFailed); }

 private:
  static constexpr uint8_t kNoPhase = kPhaseNames.size();

  struct Flags {
    uint8_t phase : 3 = kNoPhase;
    bool changed : 1 = false;
    bool sending : 1 = false;
  };

  std::vector<Flags> flags_;
  std::vector<Index> changed_;
  std::vector<Index> sending_;
  std::array<size_t, 6> outcomes_{};
  std::array<size_t, kPhaseNames.size() + 1> phases_{};
};

/// Counts the changes to a job's progress, to tell which of them are stored.
struct Versions {
  uint64_t latest = 0;
  uint64_t sent = 0;
  uint64_t stored = 0;
  uint64_t setup = 0;  ///< The last that must be stored before a Job or a pod is created.
  uint64_t run = 0;
  uint64_t bindings = 0;
};

/// A job's place in its queue. The least goes first.
struct Ticket {
  int lack_of_priority = 0;
  Time created;
  uint64_t arrival = 0;

  auto operator<=>(const Ticket&) const = default;
};

/// All that the planner knows of one BatchJob.
struct Job {
  enum class State : uint8_t {
    Unknown,     ///< Only its pods have been seen.
    Unreadable,  ///< Its status is damaged, or the operator failed on it, so nothing is done in its name.
    Live,
    Deleted,
  };

  JobId id;
  uint64_t arrival = 0;
  State state = State::Unknown;
  Time created{};
  JobSpec spec{};
  Progress progress{};
  Children children{};
  Versions versions{};
  Urgency urgency = Urgency::None;
  bool unwritable = false;        ///< The API server refuses its status.
  int64_t run_of_last_rerun = 0;  ///< Not stored, and so 0 after a restart.

  // What stands between the job and its pods.
  bool resolved = false;         ///< It has its definition.
  std::string hold{};            ///< Why it has no definition or no Job.
  std::string fatal{};           ///< Why no child can be given a pod, ever.
  std::optional<Needs> needs{};  ///< Set while the current run's Job exists, and is not suspended.
  std::optional<Admission> admission{};

  // Its place in the graph.
  std::vector<Job*> prerequisites{};  ///< One for each dependency; null if unbound, gone or SEQUENTIAL.
  JobSet dependents{};
  JobSet n_to_n_dependents{};
  std::map<Index, JobSet> child_dependents{};
  JobSet uninformed{};                ///< Dependents that have yet to store how it ended.
  Outcome published = Outcome::Open;  ///< The result that its dependents were last told of.

  // Its pods.
  std::map<PodId, Attempt> pods{};
  std::set<PodId> obstructed{};
  size_t live = 0;
  size_t unscheduled = 0;
  IndexSet runnable{};  ///< Children that lack nothing but vCPUs.
  Throttle throttle{};
  ChildBackoff backoff{};
  std::optional<Time> wake{};  ///< When the first of their delays ends.

  // Its place in its queue.
  std::optional<std::string> listed_in{};  ///< The queue among whose unfinished jobs it is.
  size_t wanted = 0;
  std::list<Claim> grants{};
  std::optional<std::pair<Claim, Ticket>> waiting{};

  // For timing handoffs.
  std::optional<Time> unsent_result{};  ///< When the first was seen that no write has taken yet.
  std::optional<Time> sent_result{};
  std::optional<Time> unblocked{};

  // What the next step has to look at.
  IndexSet children_to_review{};
  std::set<PodId> pods_to_review{};

  [[nodiscard]] bool readable() const { return state == State::Live || state == State::Deleted; }
  [[nodiscard]] bool finished() const { return children.unfinished() == 0; }
  [[nodiscard]] bool setup_stored() const { return progress.admitted && versions.stored >= versions.setup; }
  [[nodiscard]] bool sequential() const;
  /// What its next pod will hold. Call it only while it has `needs`.
  [[nodiscard]] Millicpus millicpus() const { return admission ? admission->millicpus : needs.value().millicpus; }
  [[nodiscard]] Summary summary() const;

  /// A child's outcome as other jobs may act on it: Open until it is final and stored.
  [[nodiscard]] Outcome visible_outcome(Index index) const;
  /// The same for the job as a whole.
  [[nodiscard]] Outcome visible_outcome() const;

  /// Whether this is the pod that its child is waiting on, and not one whose result is known.
  [[nodiscard]] bool is_current(PodId pod) const;

  void set_record(Index index, ChildRecord record);
  void ask_for_write(Urgency wanted_urgency) { urgency = std::max(urgency, wanted_urgency); }
  /// Notes a change that must be stored before the job creates anything more.
  void change_setup();
  void review_all_children() { children_to_review.insert(0, spec.size - 1); }
};

inline bool ByArrival::operator()(const Job* a, const Job* b) const { return a->arrival < b->arrival; }
inline bool ByArrival::operator()(uint64_t arrival, const Job* b) const { return arrival < b->arrival; }

}  // namespace batchjob::plan
