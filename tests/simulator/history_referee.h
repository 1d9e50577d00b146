#pragma once

#include <set>

#include "model/checkpoint.h"
#include "simulator/api_server.h"
#include "simulator/runner.h"

namespace batchjob::sim {

/// Holds the stored records of attempts against the pods that the server had, and throws if they differ.
class HistoryReferee {
 public:
  /// Pods of the jobs in `lost_a_job` may be gone before their results are stored, and their names used again.
  HistoryReferee(ApiServer& server, const std::set<int>& lost_a_job);

  void note_runs(const Json& pod, const std::vector<ChildRun>& runs) {
    pods_[text(pod, "metadata", "name")].runs = runs;
  }
  /// Call it when all has come to rest.
  void check_all() const;

  /// While it lasts, a job's pages may be missing.
  bool restore_is_under_way = false;

 private:
  struct Stored {
    Checkpoint checkpoint;
    std::map<std::pair<std::string, Index>, AttemptRecord> attempts;  ///< By the pod's name and the child.
  };
  struct Seen {
    Json pod;
    std::set<Time> starts;       ///< A container may restart within its pod.
    std::vector<ChildRun> runs;  ///< Of a pack.
  };

  [[nodiscard]] Stored stored(const Json& job) const;
  void observe_pod(const Json& before, const Json& after);
  void check_release(const Json& pod) const;
  static void check_record_in_pack(const Seen& seen, const AttemptRecord& attempt);
  void check_records(const Json& job, const Stored& found) const;
  void check_record(const std::string& pod_name, const AttemptRecord& attempt) const;

  ApiServer& server_;
  const std::set<int>& lost_a_job_;
  std::map<std::string, Seen> pods_;  // by name
};

}  // namespace batchjob::sim
