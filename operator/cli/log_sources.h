#pragma once

#include <set>

#include "cli/commands.h"
#include "client/children.h"

namespace batchjob::cli {

/// Where the log of one attempt is.
struct LogSource {
  std::string pod;
  AttemptId attempt;
  std::string container;
  /// If the log is a pack's: those of its children whose lines are to be shown.
  std::shared_ptr<IndexSet> in_pack{};
};
using LogSources = std::multimap<Index, LogSource>;

/// The last ended attempt that ran a container, of those that were asked for.
std::optional<AttemptRecord> wanted_record(const client::Children& stored, Index index, std::optional<Index> node,
                                           const LogsOptions& options);

/// Finds the pods whose logs `logs` shows. It looks again and again while that follows a job.
class LogFinder {
 public:
  /// Of a multi-node job, it finds those of `node`, or else those of the main one.
  LogFinder(Invocation& invocation, const LogsOptions& options, std::optional<Index> node)
      : invocation_(invocation), options_(options), node_(node) {}

  /// For each child, the last pod that has a log, and each that has come since the first look. `job` may be an earlier
  /// one than `stored`, with the same name.
  LogSources look(const JobId& job, const client::Children& stored, const IndexSet& children);

 private:
  using ByAttempt = std::map<AttemptId, LogSource>;

  void add_from_pack(ByAttempt& all, const Json& pod, const ObservedPod& seen, LogSource source,
                     const IndexSet& children) const;
  LogSources latest_of(const ByAttempt& all);

  Invocation& invocation_;
  const LogsOptions& options_;
  std::optional<Index> node_;
  std::set<AttemptId> passed_over_;
  bool looked_before_ = false;
};

}  // namespace batchjob::cli
