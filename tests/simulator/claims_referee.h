#pragma once

#include "simulator/api_server.h"

#include <set>

namespace batchjob::sim {

/// Checks, at every change of a pod, the rules for multi-node jobs and the limits on what pods hold. It throws when one
/// is broken. The resource `seats` is replenishable, and `credits` is not.
class ClaimsReferee {
 public:
  ClaimsReferee(const Universe& universe, ApiServer& server, int max_vcpus);

  /// By the pods that have started.
  [[nodiscard]] int64_t credits_used() const;
  /// Of a job's nodes other than the main one.
  [[nodiscard]] size_t nodes_started(int job) const;

  /// Its main nodes that have exited with 0, and that nobody has told to stop.
  [[nodiscard]] size_t successes(int job) const;

 private:
  void check_limits(const Json& pod) const;
  void check_main_node(const Json& pod) const;
  void check_other_node(const Json& pod) const;
  void note_start(const Json& pod);

  const Universe& universe_;
  ApiServer& server_;
  int max_vcpus_;
  std::map<std::string, Json> started_;                      // by UID
  std::map<std::string, Json> last_seen_;                    // main nodes, by UID
  std::map<std::string, std::string> addresses_;             // of main nodes, by their pods' names
  std::set<std::pair<std::string, std::string>> connected_;  // each main node's address, with another node's index
};

}  // namespace batchjob::sim
