#pragma once

#include <unordered_map>

#include "plan/job.h"

namespace batchjob::plan {

/// Binds dependencies to jobs, and carries results along those edges. It adds each job that it affects to `to_review`.
class Graph {
 public:
  explicit Graph(JobSet& to_review) : to_review_(to_review) {}

  /// The job has been loaded or set aside.
  void add(Job& job);
  /// The job is deleted. Its dependents let go of it at their next review.
  void remove(Job& job);
  /// Takes the job off its prerequisites. Call it before its entries change, and `add` afterwards.
  void unlink_all(Job& job);

  /// After a rerun, an entry whose prerequisite was deleted stands for whichever job has that name. But if the
  /// prerequisite had met the entry and no job has taken its name, the entry stays met.
  void rebind(Job& job);

  [[nodiscard]] bool has_jobs_to_bind() const { return !to_bind_.empty(); }
  /// Binds what has become bindable, and fails the jobs that are on a cycle.
  void bind();

  /// The same for a job that a prerequisite does not fit, which a change of either may bring about or mend.
  static void check_fit(Job& job);

  /// The entry's `child_name` means this child.
  void name_child(Job& job, size_t entry, Index child);
  /// A dependent needs the job's items, which it does not hold.
  void ask_for_items(Job& job) { to_review_.insert(&job); }
  /// The job has read them, or has failed to.
  void review_those_awaiting_items(Job& job);
  /// The job has other items than it had.
  void pass_on_items(Job& job);

  /// These children's records are stored, so the children that wait for them are up for review.
  void pass_on_children(Job& job, const std::vector<Index>& children);
  /// Call it when all of a job's children are reviewed. It records how the job's prerequisites ended, and passes the
  /// job's own result on to its dependents.
  void review(Job& job);

  [[nodiscard]] const Job* find(const std::string& ns, const std::string& name) const;

 private:
  /// Returns whether a new edge was made.
  bool bind_entry(Job& job, size_t entry);
  void link(Job& job, size_t entry, Job& prerequisite);
  void unlink(Job& job, const Job* prerequisite);
  void note_cycle(Job& job, Cause cycle);

  static void record_prerequisite_ends(Job& job);
  void confirm_stored_results(Job& job);
  void pass_on_result(Job& job);
  void pass_on(Outcome outcome, Job& dependent);

  void bind_seekers_of(const Job& job);
  void review_all_children(Job& job);

  JobSet& to_review_;
  // Both are by namespace/name.
  std::unordered_map<std::string, Job*> by_name_;
  std::unordered_map<std::string, JobSet> seekers_;  // the jobs that wait for a job of this name to appear
  JobSet to_bind_;
};

}  // namespace batchjob::plan
