#pragma once

#include "control/record.h"
#include "control/status_writer.h"

namespace batchjob::control {

/// Keeps a Record for each BatchJob, and tells the planner what the watches show of BatchJobs and their Jobs.
class Intake {
 public:
  Intake(const Context& context, StatusWriter& status_writer) : context_(context), status_writer_(status_writer) {}

  /// Returns whether its spec has been edited.
  bool observe_job(const Json& batch_job);
  void forget_job(const kube::ObjectRef& batch_job);
  void observe_run(const Json& indexed_job);
  void forget_run(const kube::ObjectRef& indexed_job);

  /// A Job is created only after a status is stored, so a BatchJob with one and not the other has lost its status.
  /// Call it once, when both have been listed.
  void find_wiped();

  /// An exception was thrown in work for this job.
  void fault(Record& record, const std::string& error);

  Record& record_of(const JobId& job);
  /// Null if there is none.
  [[nodiscard]] const Record* find(const JobId& job) const;
  /// The job whose pods' names start so, or null.
  [[nodiscard]] const Record* find_by_stem(const std::string& ns, const std::string& stem) const;

 private:
  void take_in(Record& record, const Json& batch_job);
  void load(Record& record, const Json& batch_job);
  void set_aside(Record& record, const std::string& reason, const std::string& shown);
  void remove(Record& record);
  void discard_if_empty(const Record& record);

  const Context& context_;
  StatusWriter& status_writer_;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<Record>> records_;  // by namespace and UID
  std::map<std::pair<std::string, std::string>, const Record*> stems_;              // by namespace and stem
  std::unordered_map<std::string, std::pair<Record*, int64_t>> runs_;               // by the Job's UID
};

}  // namespace batchjob::control
