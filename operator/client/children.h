#pragma once

#include "client/attempt_history.h"
#include "client/ending.h"
#include "client/job_pods.h"
#include "client/job_summary.h"
#include "plan/attempt_result.h"

// One child's story: its ended attempts from its job's records, and its live one from its pod.
namespace batchjob::client {

/// The job's spec with its own copy of its definition filled in.
Json effective_spec(const Json& job);

struct Attempt : AttemptRecord {
  enum class KnownFrom : uint8_t {
    Record,
    Pod,
    Status,  ///< It has only its pod's name and its result. Its number is 0.
  };

  KnownFrom known_from = KnownFrom::Record;
};

struct Child {
  Phase phase = Phase::Submitted;  ///< A skipped child counts as succeeded.
  Ending end{};
  std::vector<Attempt> attempts{};  ///< Those that have ended, of every run.
  size_t unknown_attempts = 0;      ///< It has had these too, of which nothing is left.
  std::optional<Attempt> live{};    ///< It has no result.
  bool outdated = false;

  /// The live attempt, or else the last. Null if there is none.
  [[nodiscard]] const Attempt* latest() const;
};

class Children {
 public:
  using FindPrerequisite = std::function<std::shared_ptr<const Children>(const std::string& name)>;

  /// Pages are looked for when an attempt is first asked about, and only if the job has any. With no such
  /// question, `find_pages` may be null.
  Children(const Json& object, FindPages find_pages);

  /// `pods` are that child's.
  [[nodiscard]] Child at(Index index, const Pods& pods, const FindPrerequisite& find) const;

  /// The same for its phase alone, which takes no page to tell.
  [[nodiscard]] Phase phase_of(Index index, const Pods& pods, const FindPrerequisite& find) const;

  /// The story of one node of a multi-node job. That of the main node is the story of its only child.
  [[nodiscard]] Child node_at(Index node, const Pods& pods, const FindPrerequisite& find) const;

  // These take no pods to tell.
  /// Its phase if it has ended.
  [[nodiscard]] std::optional<Phase> end_of(Index index) const;
  /// Its attempts that have a record, oldest first.
  [[nodiscard]] std::vector<Attempt> records_of(Index index) const;
  [[nodiscard]] std::vector<Attempt> records_of_node(Index node) const;
  /// Of all nodes but the main one.
  [[nodiscard]] std::vector<Attempt> records_of_other_nodes() const;

  [[nodiscard]] std::string pod_of(const AttemptRecord& attempt) const;

  [[nodiscard]] bool may_have_packs() const;
  /// Null if its items have no columns, or their page is out of reach.
  [[nodiscard]] const std::shared_ptr<const Items>& items() const;
  /// Its item's name, or "".
  [[nodiscard]] std::string name_of(Index index) const { return items() ? items()->name_of(index) : ""; }
  /// The children that `JOB:…` means by these indexes or names, with commas between. Throws InputError.
  [[nodiscard]] IndexSet find(const std::string& children) const;
  /// What to write after the colon for these ranges, so that none is taken for a name.
  [[nodiscard]] std::string by_index(const std::string& ranges) const { return items() ? "index=" + ranges : ranges; }
  /// Null if it has no status that can be read. A stand-in is among these.
  [[nodiscard]] const ChildRecords* records() const { return checkpoint_ ? &checkpoint_->children : nullptr; }

  /// Why the checkpoint cannot be read, as a sentence, or "".
  [[nodiscard]] const std::string& damage() const { return damage_; }
  /// Why some attempts have no record, as a sentence, or "". What is known of those comes from their pods, while they
  /// last, and from `status.failures`.
  [[nodiscard]] std::string gap_in_history() const;

  /// Those of `status.failures`, in the same order. None if the checkpoint cannot be read.
  [[nodiscard]] std::vector<Failure> failures() const;

  JobSummary job;

 private:
  [[nodiscard]] const Pages& pages() const;
  [[nodiscard]] AttemptHistory& history() const;
  [[nodiscard]] std::vector<Attempt> those_stored(std::vector<AttemptRecord> records) const;
  [[nodiscard]] bool has_every_record() const;
  [[nodiscard]] Outcome outcome_of(Index index) const;
  /// That of the one child which this child waits for, by an entry that differs from child to child.
  [[nodiscard]] Outcome outcome_awaited(Index index, const Dependency& entry, const FindPrerequisite& find) const;
  [[nodiscard]] Phase phase_without_pod(Index index, const FindPrerequisite& find) const;
  [[nodiscard]] Attempt attempt_in(const ObservedPod& pod, plan::EndedAttempt shown) const;
  [[nodiscard]] Ending ending_of(Index index, const std::vector<Attempt>& attempts) const;
  [[nodiscard]] const Pods::value_type* live_pod(Index index, const Pods& pods) const;
  // For the attempts that have no record.
  void add_from_status(Child& child, Index index) const;
  void add_from_pods(std::vector<Attempt>& attempts, Index index, const Pods& pods) const;

  std::optional<Checkpoint> checkpoint_;
  std::string damage_;
  // What the visible status says, if the checkpoint cannot be read.
  IndexSet shown_as_succeeded_;
  IndexSet shown_as_failed_;
  FindPages find_pages_;
  mutable std::optional<Pages> pages_;
  mutable std::optional<AttemptHistory> history_;
  mutable std::optional<std::shared_ptr<const Items>> items_;
  mutable std::string pages_refused_;  // why they could not be listed
};

}  // namespace batchjob::client
