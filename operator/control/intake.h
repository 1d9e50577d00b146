#pragma once

#include <unordered_map>

#include "control/status_writer.h"

namespace batchjob::control {

/// Tells the planner what the watches show of BatchJobs and of their Kubernetes Jobs.
class Intake {
 public:
  Intake(const Context& context, Records& records, Requests& requests, StatusWriter& status_writer)
      : context_(context), records_(records), requests_(requests), status_writer_(status_writer) {}

  /// Returns whether its spec has been edited.
  bool observe_batch_job(const Json& batch_job);
  void forget_batch_job(const kube::ObjectRef& batch_job);
  void observe_job(const Json& indexed_job);
  void forget_job(const kube::ObjectRef& indexed_job);

 private:
  void translate(Record& record, const Json& batch_job, bool edited);
  void await_status(Record& record, const Json& batch_job);
  void load(Record& record, const Json& batch_job);
  void note_deletion(Record& record);

  const Context& context_;
  Records& records_;
  Requests& requests_;
  StatusWriter& status_writer_;
  std::unordered_map<std::string, std::pair<Record*, int64_t>> runs_;  // by the Job's UID
};

}  // namespace batchjob::control
