#pragma once

#include "control/requests.h"
#include "kube/lister.h"
#include "model/catalog.h"

namespace batchjob::control {

/// Creates, changes and deletes Kubernetes Jobs, and deletes BatchJobs whose TTL has passed.
class JobWriter {
 public:
  /// `on_created` takes a Job of ours that the watch may not have shown yet.
  JobWriter(const Context& context, Requests& requests, const Catalog& queues, kube::OnObject on_created)
      : context_(context), requests_(requests), queues_(queues), on_created_(std::move(on_created)) {}

  void create(Record& record, const plan::CreateJob& action);
  void change(Record& record, const plan::ChangeJob& action);
  void delete_batch_job(const Record& record);

  /// It may have gained the `awsResources` that a job lacked.
  void note_queue_change(const std::string& ns, const std::string& name) {
    requests_.unblock(plan::Request::Kind::CreateJob, ns, name);
  }

 private:
  /// Nothing if there is none, which the planner has then been told.
  std::optional<Json> pod_template_for(Record& record, const plan::CreateJob& action);
  /// A dry run that does not succeed counts as the create's own failure.
  void create_after(std::vector<kube::Request> dry_runs, const Record& record, plan::Request request,
                    kube::Request create);
  void created(Record& record, plan::Request request, const kube::Response& response);
  void read_namesake(const Record& record, plan::Request request);
  void note_refusal(Record& record, plan::Request request, const kube::Response& response);
  void note_impossible(Record& record, plan::Request request, std::string why);

  void set_status(Record& record, const plan::ChangeJob& action, const plan::ChangeJob::SetStatus& wanted);
  void send_change(const Record& record, const plan::ChangeJob& action, kube::Request request,
                   std::optional<size_t> status_digest = std::nullopt);
  void changed(Record& record, const plan::ChangeJob& action);

  const Context& context_;
  Requests& requests_;
  const Catalog& queues_;
  kube::OnObject on_created_;
};

}  // namespace batchjob::control
