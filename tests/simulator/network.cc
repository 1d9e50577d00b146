#include "simulator/network.h"

#include "kube/api.h"

namespace batchjob::sim {
namespace {

constexpr Duration kLatency = 20ms;

/// One with no queue, since a create that lands late may take an environment past its `maxvCpus`.
bool creates_pack(const kube::Request& request) {
  const auto has = [&](const char* text) { return request.body.find(text) != std::string::npos; };
  return request.method == "POST" && has("BATCHJOB_PACK") && !has("batchjob.dev/job-queue");
}

}  // namespace

void Faults::choose(Universe& universe, bool with_disruptions) {
  for (int* rate : {&lost_request, &lost_reply, &repeated_request, &refusal, &late_watch, &broken_watch,
                    &crash_at_write, &conflict}) {
    if (universe.chance(50)) *rate = 1 + universe.below(12);
  }
  expired_watch = universe.below(3) * 20;
  collection = universe.below(3) * 50;
  for (int* rate : {&hanging_webhook, &denied_status, &denied_page, &rejection, &failed_pull, &restart_by_rule,
                    &edited_metadata, &foreign_event}) {
    if (universe.chance(25)) *rate = 1 + universe.below(40);
  }
  for (int* rate : {&erased_annotations, &erased_labels, &denied_update, &suspended_job}) {
    if (universe.chance(15)) *rate = universe.chance(50) ? 100 : 50;
  }
  if (universe.chance(20)) default_limit = 1;
  if (universe.chance(20)) pod_quota = 1 + universe.below(3);
  if (!with_disruptions) return;
  eviction = universe.below(3) * 10;
  node_loss = universe.below(3) * 5;
  for (int* rate : {&node_shutdown, &reboot, &unattachable_volume, &killed_runner, &damaged_report}) {
    if (universe.chance(30)) *rate = 1 + universe.below(25);
  }
  // An event that is later than the operator's grace is beyond the guarantees.
  const bool events_are_prompt =
      late_watch == 0 && broken_watch == 0 && refusal == 0 && lost_request == 0 && lost_reply == 0;
  if (events_are_prompt) kubelet_eviction = 25;
}

Network::Network(Universe& universe, ApiServer& server, Faults& faults, kube::Loop::Task crash)
    : universe_(universe), server_(server), faults_(faults), crash_(std::move(crash)) {
  server.observers.emplace_back([this](const ApiServer::Change&) {
    std::erase_if(watches_, [](const auto& watch) { return watch.expired(); });
    for (const auto& watch : watches_) pump_soon(watch.lock());
  });
}

kube::Handle Network::send(kube::Request request, OnResponse on_response, OnLine on_line) {
  const auto call = std::make_shared<Call>(Call{request, std::move(on_response), std::move(on_line)});
  if (!call->on_line) {
    if (request.method != "GET" && faults_.strikes(universe_, faults_.crash_at_write)) {
      universe_.after(universe_.up_to(2 * kLatency), crash_);
    }
    universe_.after(universe_.up_to(kLatency),
                    [this, request = std::move(request), weak = std::weak_ptr(call)] { arrive(request, weak); });
  } else if (faults_.strikes(universe_, faults_.expired_watch)) {
    reply(call, {410});
  } else {
    call->position = std::stoull(parameter_of(request.target, "resourceVersion"));
    watches_.push_back(call);
    pump_soon(call);
  }
  return call;
}

void Network::arrive(const kube::Request& request, const std::weak_ptr<Call>& call) {
  if (faults_.strikes(universe_, faults_.lost_request)) {
    reply(call, {0, "lost"});
  } else if (request.method == "POST" && request.target.find("/pods?") != std::string::npos &&
             faults_.strikes(universe_, faults_.hanging_webhook)) {
    universe_.after(10s, [this, call] { reply(call, {500, R"({"message": "failed calling webhook: timeout"})"}); });
  } else if (creates_pack(request) && faults_.strikes(universe_, faults_.late_pack)) {
    reply(call, {0, "lost"});
    if (universe_.chance(50)) universe_.after(universe_.up_to(3s), crash_);
    universe_.after(universe_.up_to(6s), [this, request] { land_late(request); });
  } else if (faults_.strikes(universe_, faults_.refusal)) {
    reply(call, {universe_.chance(30) ? 429 : 503});
  } else {
    if (request.method == "PUT" && faults_.strikes(universe_, faults_.conflict)) {
      const Json note = {{"metadata", {{"annotations", {{"edited", std::to_string(faults_.struck)}}}}}};
      server_.handle(kube::merge_patch(request.target.substr(0, request.target.rfind("/status")), note));
    }
    if (faults_.strikes(universe_, faults_.repeated_request)) server_.handle(request);
    const kube::Response response = server_.handle(request);
    reply(call, faults_.strikes(universe_, faults_.lost_reply) ? kube::Response{0, "lost"} : response);
  }
}

// The guarantees end where a pod of that name has run and been deleted meanwhile.
void Network::land_late(const kube::Request& create) {
  const Json name = at(parse_json(create.body), "metadata", "name");
  const auto had_name = [&](const ApiServer::Change& change) { return at(change.after, "metadata", "name") == name; };
  if (std::ranges::none_of(server_.history(), had_name)) server_.handle(create);
}

void Network::reply(const std::weak_ptr<Call>& call, const kube::Response& response) {
  universe_.after(universe_.up_to(response.status == 0 ? 2s : kLatency), [call, response] {
    if (const auto held = call.lock()) held->on_response(response);
  });
}

void Network::pump_soon(const std::shared_ptr<Call>& watch) {
  if (std::exchange(watch->pumping, true)) return;
  const bool late = faults_.strikes(universe_, faults_.late_watch);
  universe_.after(universe_.up_to(late ? 3s : kLatency), [this, weak = std::weak_ptr(watch)] { pump(weak); });
}

void Network::pump(const std::weak_ptr<Call>& weak) {
  const auto watch = weak.lock();
  if (!watch) return;
  for (; watch->position < server_.history().size(); ++watch->position) {
    const std::string line = server_.event_for(watch->request.target, watch->position);
    if (line.empty()) continue;
    if (faults_.strikes(universe_, faults_.broken_watch)) {
      reply(weak, {0, "broken"});
    } else {
      ++watch->position;
      watch->on_line(line);
      universe_.after(universe_.up_to(1ms), [this, weak] { pump(weak); });
    }
    return;
  }
  watch->pumping = false;
}

}  // namespace batchjob::sim
