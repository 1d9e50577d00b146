#pragma once

#include "control/context.h"
#include "control/records.h"

namespace batchjob::control {

/// Sends the requests that are about one BatchJob, and tells the planner when each has ended.
class Requests {
 public:
  using OnResponse = std::function<void(Record&, const kube::Response&)>;

  Requests(const Context& context, Records& records) : context_(context), records_(records) {}

  /// The response is dropped if the job has been deleted or loaded afresh meanwhile.
  void send(const Record& record, kube::Lane lane, kube::Request request, OnResponse on_response);

  /// The planner may ask again at once.
  void succeeded(Record& record, plan::Request request);
  /// It may ask again after a delay that doubles, and after a refusal only when the request's turn has come.
  void failed(Record& record, plan::Request request, plan::Failed how);

  /// Runs `work`. If that throws, this job is set aside and the others go on.
  template <typename Work>
  void guard(const Record& record, const Work& work) const try {
    work();
  } catch (const std::exception& error) {
    context_.observe(
        plan::BatchJobUnreadable{record.id, {SetAsideReason::Kind::OperatorFailed, error.what()}, record.generation});
  }

 private:
  const Context& context_;
  Records& records_;
};

/// Requests that cannot succeed until a definition or a queue changes, and that end only then.
class BlockedRequests {
 public:
  explicit BlockedRequests(const Context& context) : context_(context) {}

  void add(const std::string& name, const JobId& job, plan::Request request);
  /// The object with this name has changed.
  void end_all(const std::string& ns, const std::string& name);

 private:
  const Context& context_;
  /// By namespace and name, and then by the job's UID.
  std::map<std::pair<std::string, std::string>, std::map<std::string, plan::RequestEnded>> blocked_;
};

}  // namespace batchjob::control
