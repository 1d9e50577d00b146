#pragma once

#include "control/requests.h"
#include "kube/lister.h"

namespace batchjob::control {

/// Writes BatchJobs' statuses, and tells from a reply or from the watch, whichever is first, that one has landed.
class StatusWriter {
 public:
  /// `on_read` takes a BatchJob that was read after a conflict.
  StatusWriter(const Context& context, Requests& requests, kube::OnObject on_read);

  void store(Record& record, const plan::StoreStatus& action);
  void show_set_aside(Record& record, const SetAsideReason& reason);

  /// Whether somebody else has stored a checkpoint that we have not read.
  [[nodiscard]] bool written_by_another(const Record& record, const Json& status) const;
  /// The job is being loaded from this status.
  static void start_from(Record& record, const Json& status);
  /// The BatchJob has this status now. It may be a write of ours, or damage that memory can repair.
  void observe(Record& record, const Json& status);

 private:
  [[nodiscard]] std::string prefix_of_writes(const Record& record) const;
  void answered(Record& record, kube::ResourceVersion based_on, const kube::Response& response);
  void read_again(const Record& record);
  void landed(Record& record, plan::StatusStored::How how);

  const Context& context_;
  Requests& requests_;
  kube::OnObject on_read_;
  std::string writer_;  // what the ids of this process's writes start with
  uint64_t writes_ = 0;
};

}  // namespace batchjob::control
