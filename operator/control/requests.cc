#include "control/requests.h"

#include "model/names.h"

namespace batchjob::control {
namespace {

constexpr Duration kWaitWorthAnEvent = 30s;

}  // namespace

void Requests::send(const Record& record, kube::Lane lane, kube::Request request, OnResponse on_response) {
  auto take = [this, id = record.id, loads = record.loads,
               on_response = std::move(on_response)](const kube::Response& response) {
    Record* sender = records_.find(id);
    if (sender == nullptr || !sender->exists || sender->loads != loads) return;
    guard(*sender, [&] { on_response(*sender, response); });
  };
  context_.client.send(lane, std::move(request), std::move(take));
}

bool Requests::may_write(Record& record, plan::Request request, size_t bytes, ChargedTo charged_to) {
  const Duration uptime = context_.loop.uptime();
  if (const auto turn = record.turns.extract(request)) {
    if (bytes <= turn.mapped().bytes * 5 / 4) return true;
    context_.budget.refund(turn.mapped().bytes);  // it has outgrown what it was charged for
  }
  Duration due = context_.budget.charge(bytes, uptime);
  if (charged_to == ChargedTo::OperatorAndJob) due = std::max(due, record.budget.charge(bytes, uptime));
  if (due <= uptime) return true;

  if (due - uptime > kWaitWorthAnEvent) {
    context_.record_event(kBatchJobs, record.ref(),
                          {false, "Waiting", "Waiting to write to etcd, within the operator's --max-bytes-per-second"});
  }
  const auto end = [this, id = record.id, request] { context_.observe(plan::RequestEnded{id, request}); };
  record.turns[request] = {bytes, context_.loop.after(due - uptime, end)};
  return false;
}

void Requests::succeeded(Record& record, plan::Request request) {
  const auto failing = record.failing.extract(request);
  if (failing && failing.mapped().refused) context_.retries.succeeded(record.id.ns, request.kind);
  context_.observe(plan::RequestEnded{record.id, request});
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
  for (const auto& [request, turn] : record.turns) context_.budget.refund(turn.bytes);
  record.turns.clear();
}

}  // namespace batchjob::control
