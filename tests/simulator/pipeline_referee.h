#pragma once

#include "simulator/referee.h"

namespace batchjob::sim {

/// Checks what each pod is told and given, when a retry comes, and that the record stays true through reruns.
class PipelineReferee {
 public:
  PipelineReferee(const Universe& universe, ApiServer& server, const Workload& workload, const Referee& referee);

  /// A child of a pack has started or ended.
  void note_runs(const std::vector<ChildRun>& runs);
  /// The edit that raises `rerun` to this value names these children in `rerunIndexes`.
  void note_rerun_indexes(int job, int rerun, const IndexSet& children);
  /// Call it when every job has ended. Throws if one ran before its prerequisite was rerun, and does not say so.
  void check_outdated() const;

 private:
  /// Moments are positions in the server's history.
  struct Past {
    size_t first_attempt_created = 0;
    size_t last_pod_created = 0;
    std::map<int, Time> failed_at{};  ///< By attempt.
    size_t named_at = 0;              ///< By `rerunIndexes`, in an edit that the operator has acted on.
  };
  struct Asked {
    IndexSet children;
    size_t at = 0;
  };

  void check_new_pod(const Json& pod);
  void check_variables(const Json& pod, const Child& child, size_t position) const;
  void check_retry(const Json& pod, const Child& child) const;
  void check_status(const Json& before, const Json& after);

  const Universe& universe_;
  ApiServer& server_;
  const Workload& workload_;
  const Referee& referee_;
  std::vector<std::vector<Past>> children_;
  std::vector<size_t> reopened_;                // by job
  std::map<std::pair<int, int>, Asked> asked_;  // by job and rerun
};

}  // namespace batchjob::sim
