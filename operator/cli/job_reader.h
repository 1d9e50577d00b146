#pragma once

#include "cli/invocation.h"
#include "client/children.h"

namespace batchjob::cli {

/// Reads a job's children from the API server, with only the requests that they need.
class JobReader {
 public:
  JobReader(Invocation& invocation, const Json& object);

  /// Lists the pods that `at` needs for these children, or for all. Without it, a running child reads as RUNNABLE.
  void find_pods(const std::optional<IndexSet>& indexes);
  client::Child at(Index index);
  /// For this, find the pods of all children.
  client::Child node_at(Index node);

  /// Throws InputError if the job's checkpoint cannot be read.
  void require_checkpoint() const;
  /// Tells the user if some attempts have no record.
  void remark_on_gap() const;

  const client::Children children;
  client::JobPods pods;

 private:
  std::shared_ptr<const client::Children> prerequisite(const std::string& name);

  Invocation& invocation_;
  std::map<std::string, std::shared_ptr<const client::Children>> prerequisites_;
};

}  // namespace batchjob::cli
