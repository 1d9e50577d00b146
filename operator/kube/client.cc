#include "kube/client.h"

#include <spdlog/spdlog.h>

#include "base/turns.h"
#include "kube/api.h"

namespace batchjob::kube {
namespace {

constexpr int kMaxRefusals = 10;
constexpr Duration kQuietAfter = 500ms;
constexpr Duration kStalledAfter = 500ms;

/// Empty for a request about the whole cluster.
std::string namespace_of(std::string_view target) {
  constexpr std::string_view kMark = "/namespaces/";
  const size_t mark = target.find(kMark);
  if (mark == std::string_view::npos) return "";
  target.remove_prefix(mark + kMark.size());
  return std::string(target.substr(0, target.find_first_of("/?")));
}

}  // namespace

void Client::Slots::add(Lane lane) {
  ++all;
  if (lane >= Lane::Bulk) ++bulk;
  if (lane == Lane::Spare) ++spare;
}

void Client::send(Lane lane, Request request, Transport::OnResponse on_response) {
  Call call{namespace_of(request.target), lane, std::move(request), std::move(on_response)};
  if (lane == Lane::Immediate) {
    start(std::move(call));
    return;
  }
  waiting_[call.ns].at(static_cast<size_t>(lane)).push_back(std::move(call));
  dispatch();
}

bool Client::fits(const Slots& used, Lane lane) const {
  const size_t quarter = max_in_flight_ / 4;
  if (lane == Lane::Spare && used.spare >= std::max<size_t>(quarter, 1)) return false;
  if (lane >= Lane::Bulk && used.bulk >= max_in_flight_ - quarter) return false;
  return used.all < max_in_flight_;
}

bool Client::has_room(const std::string& ns, Lane lane) const {
  if (pause_) return false;
  if (const auto lanes = waiting_.find(ns); lanes != waiting_.end()) {
    for (size_t ahead = 0; ahead <= static_cast<size_t>(lane); ++ahead) {
      if (!lanes->second.at(ahead).empty()) return false;
    }
  }
  Slots own;
  for (const Call& call : in_flight_) {
    // Its Prompt requests count as Bulk here, so that a quarter of the slots stays free for more of them.
    if (call.ns == ns) own.add(std::max(call.lane, Lane::Bulk));
  }
  return fits(own, lane);
}

bool Client::may_start(const Call& call) const {
  if (call.request.method != "GET" && !writes_allowed_()) return false;
  const Duration stalled_before = loop_.uptime() - kStalledAfter;
  Slots used;
  size_t stalled = 0;
  bool own_stalled = false;
  for (const Call& other : in_flight_) {
    const bool is_stalled = other.sent_at <= stalled_before;
    const bool is_own = other.ns == call.ns;
    if (is_own || !is_stalled) used.add(other.lane);
    if (is_stalled) ++stalled;
    own_stalled |= is_own && is_stalled;
  }
  // If this many stall, the whole server may be slow, and more of the same would make that worse.
  if (own_stalled && stalled >= 2 * max_in_flight_ && call.lane != Lane::Prompt) return false;
  return fits(used, call.lane);
}

bool Client::is_busy() const {
  const Duration stalled_before = loop_.uptime() - kStalledAfter;
  const size_t moving = std::ranges::count_if(
      in_flight_, [&](const Call& call) { return call.lane != Lane::Spare && call.sent_at > stalled_before; });
  return moving > max_in_flight_ / 4;
}

Duration Client::quiet_from() const { return (is_busy() ? loop_.uptime() : last_busy_) + kQuietAfter; }

void Client::dispatch() {
  if (pause_) return;
  while (start_next()) {
  }
  if (waiting_.empty() || stall_check_) return;
  stall_check_ = loop_.after(kStalledAfter / 4, [this] {
    stall_check_.reset();
    resume();
  });
}

bool Client::start_next() {
  std::string last_tried = last_served_;
  for (size_t tried = 0; tried < waiting_.size(); ++tried) {
    const auto turn = next_turn(waiting_, last_tried);
    last_tried = turn->first;
    Lanes& lanes = turn->second;
    std::deque<Call>& queue = *std::ranges::find_if_not(lanes, &std::deque<Call>::empty);
    if (!may_start(queue.front())) continue;
    Call call = std::move(queue.front());
    queue.pop_front();
    if (std::ranges::all_of(lanes, &std::deque<Call>::empty)) waiting_.erase(turn);
    last_served_ = call.ns;
    start(std::move(call));
    return true;
  }
  return false;
}

void Client::start(Call call) {
  const auto sent = in_flight_.insert(in_flight_.end(), std::move(call));
  sent->sent_at = loop_.uptime();
  sent->handle = transport_.send(sent->request, [this, sent](const Response& reply) { finish(sent, reply); }, {});
}

void Client::finish(std::list<Call>::iterator sent, const Response& response) {
  if (is_busy()) last_busy_ = loop_.uptime();
  Call call = std::move(*sent);
  in_flight_.erase(sent);
  spdlog::trace("{} {}: {}", call.request.method, call.request.target, response.status);
  on_reply_(call.request, response, loop_.uptime() - call.sent_at);
  // A webhook may answer 429 too, and it does not speak for the server.
  const bool server_is_busy = response.status == 429 && !from_admission(response);
  if (server_is_busy) ++call.refusals;
  if (!server_is_busy || call.lane == Lane::Immediate || call.refusals > kMaxRefusals) {
    call.on_response(response);
    resume();
    return;
  }
  waiting_[call.ns].at(static_cast<size_t>(call.lane)).push_front(std::move(call));
  if (pause_) return;
  const Duration delay = loop_.jitter(std::clamp<Duration>(response.retry_after, 1s, 1min));
  spdlog::warn("The API server is busy; pausing for {} ms", delay.count());
  pause_ = loop_.after(delay, [this] {
    pause_.reset();
    resume();
  });
}

void Client::resume() {
  dispatch();
  for (const Loop::Task& task : on_room_) task();
}

}  // namespace batchjob::kube
