#pragma once

#include "model/cause.h"
#include "model/job_spec.h"
#include "plan/job_set.h"

namespace batchjob::plan {

/// A job's place in the graph. Only the Graph changes it.
class Links {
 public:
  /// One for each dependency. It is null if the entry is unbound or SEQUENTIAL, or its prerequisite is gone.
  [[nodiscard]] const std::vector<Job*>& prerequisites() const { return prerequisites_; }
  [[nodiscard]] const JobSet& dependents() const { return dependents_; }
  /// The dependents that wait for each of its children, one by one.
  [[nodiscard]] const JobSet& n_to_n_dependents() const { return n_to_n_dependents_; }
  /// Whether an entry names this very child.
  [[nodiscard]] bool is_named(Index child) const { return dependents_of_child_.contains(child); }
  /// Whether every dependent has stored the job's latest result, or cannot.
  [[nodiscard]] bool dependents_have_result() const { return dependents_without_result_.empty(); }
  /// Why its dependencies can never hold: a cycle, or a prerequisite that does not fit.
  [[nodiscard]] const std::optional<Cause>& defect() const { return cycle_ ? cycle_ : misfit_; }

 private:
  friend class Graph;

  std::vector<Job*> prerequisites_;
  JobSet dependents_;
  JobSet n_to_n_dependents_;
  std::map<Index, JobSet> dependents_of_child_;
  JobSet dependents_without_result_;
  Outcome passed_on_ = Outcome::Open;  // the result that its dependents last heard of
  std::optional<Cause> cycle_;
  std::optional<Cause> misfit_;
};

}  // namespace batchjob::plan
