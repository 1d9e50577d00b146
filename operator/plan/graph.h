#pragma once

#include "plan/job.h"

namespace batchjob::plan {

/// Binds dependencies to jobs, and carries results along those edges. It adds each job that it affects to `dirty`.
class Graph {
 public:
  explicit Graph(JobSet& dirty) : dirty_(dirty) {}

  /// The job has appeared, or its progress was read afresh.
  void add(Job& job);
  /// The job is deleted. Its dependents let go of it at their next review.
  void remove(Job& job);
  /// For a rerun: forgets the prerequisites that are gone, unless they did their part and have no successor.
  void unbind_gone(Job& job);

  /// Binds what has become bindable, and dooms the jobs whose dependencies can never hold.
  void bind();

  /// These children's records are stored.
  void publish(Job& job, const std::vector<Index>& children);
  /// Tells the job's dependents if its result has changed.
  void publish(Job& job);
  /// Records how the job's prerequisites ended. Call it when all its children are reviewed.
  void settle(Job& job);
  /// Once the job's bindings are stored, or cannot be, its prerequisites need not wait for it.
  void inform(Job& job);

  [[nodiscard]] Job* find(const std::string& ns, const std::string& name) const;
  /// Whether an unfinished job depends on this one.
  [[nodiscard]] static bool needed(const Job& job);

 private:
  using Name = std::pair<std::string, std::string>;

  /// Whether a new edge was made.
  bool bind(Job& job, size_t entry);
  void link(Job& job, size_t entry, Job& prerequisite);
  void unlink(Job& job, const Job* prerequisite);
  void unlink_all(Job& job);
  void wake_seekers(const Job& job);
  void review(Job& job);
  /// As `review`, but spares a wide job a pass over its children for each of many prerequisites.
  void tell_of_result(Job& dependent);

  JobSet& dirty_;
  std::map<Name, Job*> by_name_;
  std::map<Name, JobSet> seekers_;  ///< Jobs with an entry that has that name and no edge.
  JobSet to_bind_;
};

}  // namespace batchjob::plan
