#pragma once

#include "control/record.h"

namespace batchjob::control {

/// Stores each job's progress: at once when something waits on it, and otherwise once a second at most.
class StatusWriter {
 public:
  /// `on_read` takes a BatchJob that was read after a conflict.
  StatusWriter(const Context& context, kube::OnObject on_read);

  /// Call it only when the planner is settled.
  void consider(Record& record);

  /// Whether somebody else has stored progress that we have not read.
  [[nodiscard]] bool written_by_another(const Record& record, const Json& status) const;
  /// The job's progress was read from this status.
  static void loaded(Record& record, const Json& status);
  /// The BatchJob has this status now. It may be a write of ours, or damage that memory can repair.
  void observed(Record& record, const Json& status);

 private:
  void write(Record& record);
  void answered(Record& record, const std::string& id, kube::ResourceVersion based_on, const kube::Response& response);
  void landed(Record& record);
  void announce(Record& record, const Shown& shown);

  const Context& context_;
  kube::OnObject on_read_;
  std::string writer_;
  uint64_t writes_ = 0;
};

}  // namespace batchjob::control
