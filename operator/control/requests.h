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

  enum class ChargedTo : uint8_t { Operator, OperatorAndJob };
  /// Whether the request may have etcd store an object of this size now. If not, it must send nothing. It then ends
  /// when its turn has come, and the planner's next try is let through with whatever has changed meanwhile.
  [[nodiscard]] bool may_write(Record& record, plan::Request request, size_t bytes, ChargedTo charged_to);

  /// The planner may ask again at once.
  void succeeded(Record& record, plan::Request request);
  /// It may ask again after a delay that doubles, and after a refusal only when the request's turn has come.
  void failed(Record& record, plan::Request request, plan::Failed how);
  /// It may ask again only once the definition or the queue with this name has changed.
  void block(Record& record, plan::Request request, const std::string& name);
  /// The object with this name, which requests of this kind need, has changed.
  void unblock(plan::Request::Kind kind, const std::string& ns, const std::string& name);
  /// The job is deleted, or is loaded afresh, so none of its requests is tried again.
  void forget(Record& record);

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
  /// By namespace and what they wait for, and then by the job's UID.
  std::map<std::pair<std::string, Blocker>, std::map<std::string, plan::RequestEnded>> blocked_;
};

}  // namespace batchjob::control
