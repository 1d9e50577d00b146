#include "control/requests.h"

namespace batchjob::control {

void Requests::send(const Record& record, kube::Lane lane, kube::Request request, OnResponse on_response) {
  auto take = [this, id = record.id, loads = record.loads,
               on_response = std::move(on_response)](const kube::Response& response) {
    Record* sender = records_.find(id);
    if (sender == nullptr || !sender->exists || sender->loads != loads) return;
    guard(*sender, [&] { on_response(*sender, response); });
  };
  context_.client.send(lane, std::move(request), std::move(take));
}

void Requests::charge(Record& record, plan::Request request, size_t bytes, Write write) {
  const Duration uptime = context_.loop.uptime();
  bytes += kBytesAddedByServer;
  Duration paid_at = context_.budget.charge(bytes, uptime);
  if (write == Write::Repeated) paid_at = std::max(paid_at, record.budget.charge(bytes, uptime));
  if (paid_at > uptime) record.payments[request] = {paid_at};
}

void Requests::succeeded(Record& record, plan::Request request) {
  const auto failing = record.failing.extract(request);
  if (failing && failing.mapped().refused) context_.retries.succeeded(record.id.ns, request.kind);
  const auto payment = record.payments.find(request);
  if (payment == record.payments.end() || payment->second.due <= context_.loop.uptime()) {
    record.payments.erase(request);
    context_.observe(plan::RequestEnded{record.id, request});
    return;
  }
  payment->second.pause =
      context_.loop.after(payment->second.due - context_.loop.uptime(),
                          [this, id = record.id, request] { context_.observe(plan::RequestEnded{id, request}); });
}

void Requests::failed(Record& record, plan::Request request, plan::Failed how) {
  FailingRequest& failing = record.failing[request];
  failing.refused = how == plan::Failed::ByRefusal;
  const auto end = [this, id = record.id, request] { context_.observe(plan::RequestEnded{id, request}); };
  failing.pause = context_.retries.after(how, failing.backoff, record.id.ns, request.kind, end);
}

void Requests::block(Record& record, plan::Request request, const std::string& name) {
  const Blocker blocker{request.kind, name};
  blocked_[{record.id.ns, blocker}][record.id.uid] = {record.id, request};
  record.blockers.insert(blocker);
}

void Requests::unblock(plan::Request::Kind kind, const std::string& ns, const std::string& name) {
  const auto blocked = blocked_.extract({ns, {kind, name}});
  if (blocked.empty()) return;
  for (const auto& [uid, ended] : blocked.mapped()) context_.observe(ended);
}

void Requests::forget(Record& record) {
  for (const Blocker& blocker : record.blockers) {
    const auto blocked = blocked_.find({record.id.ns, blocker});
    if (blocked == blocked_.end()) continue;
    blocked->second.erase(record.id.uid);
    if (blocked->second.empty()) blocked_.erase(blocked);
  }
  record.blockers.clear();
  record.failing.clear();
  record.payments.clear();
}

}  // namespace batchjob::control
