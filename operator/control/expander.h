#pragma once

#include "control/record.h"
#include "model/catalog.h"

namespace batchjob::control {

/// Sees to it that an unfinished job's current run has its Indexed Job.
class Expander {
 public:
  /// `on_created` takes a Job of ours that the watch may not have shown yet.
  Expander(const Context& context, const Catalog& queues, kube::OnObject on_created)
      : context_(context), queues_(queues), on_created_(std::move(on_created)) {}

  void expand(Record& record);

 private:
  void create(Record& record);
  void created(Record& record, int64_t run, const kube::Response& response);
  void found(Record& record, int64_t run, const kube::Response& response);
  void postpone(Record& record, const kube::Response& response);

  const Context& context_;
  const Catalog& queues_;
  kube::OnObject on_created_;
};

}  // namespace batchjob::control
