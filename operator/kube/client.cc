#include "kube/client.h"

#include <spdlog/spdlog.h>

namespace batchjob::kube {
namespace {

constexpr int kMaxRefusals = 10;
constexpr Duration kRushEndsAfter = 500ms;

}  // namespace

void Client::send(Lane lane, Request request, Transport::OnResponse on_response) {
  waiting_.at(static_cast<size_t>(lane)).push_back({lane, std::move(request), std::move(on_response)});
  dispatch();
}

bool Client::may_start(Lane lane) const {
  const size_t quarter = max_in_flight_ / 4;
  if (lane == Lane::Lease) return true;
  if (pause_ || (lane == Lane::Spare && spare_in_flight_ >= std::max<size_t>(quarter, 1))) return false;
  return in_flight_.size() < (lane == Lane::Prompt ? max_in_flight_ : max_in_flight_ - quarter);
}

bool Client::in_rush() const { return in_flight_.size() - spare_in_flight_ > max_in_flight_ / 4; }

Duration Client::lull(Duration since, Duration patience) const {
  return std::min((in_rush() ? loop_.uptime() : last_rush_) + kRushEndsAfter, since + patience);
}

void Client::dispatch() {
  for (auto& queue : waiting_) {
    while (!queue.empty() && may_start(queue.front().lane)) {
      const Call& next = queue.front();
      if (next.lane != Lane::Lease && next.request.method != "GET" && !writes_allowed_()) return;
      const auto call = in_flight_.insert(in_flight_.end(), std::move(queue.front()));
      queue.pop_front();
      if (call->lane == Lane::Spare) ++spare_in_flight_;
      call->sent_at = loop_.uptime();
      call->handle = transport_.send(call->request, [this, call](const Response& reply) { finish(call, reply); }, {});
    }
  }
}

void Client::finish(std::list<Call>::iterator sent, const Response& response) {
  if (in_rush()) last_rush_ = loop_.uptime();
  if (sent->lane == Lane::Spare) --spare_in_flight_;
  Call call = std::move(*sent);
  in_flight_.erase(sent);
  spdlog::trace("{} {}: {}", call.request.method, call.request.target, response.status);
  on_reply_(call.request, response, loop_.uptime() - call.sent_at);
  if (response.status == 429 && call.lane != Lane::Lease && ++call.refusals <= kMaxRefusals) {
    waiting_.at(static_cast<size_t>(call.lane)).push_front(std::move(call));
    if (pause_) return;
    const Duration delay = loop_.jitter(std::clamp<Duration>(response.retry_after, 1s, 1min));
    spdlog::warn("The API server is busy; pausing for {} ms", delay.count());
    pause_ = loop_.after(delay, [this] {
      pause_.reset();
      dispatch();
      on_room_();
    });
    return;
  }
  call.on_response(response);
  dispatch();
  if (has_room()) on_room_();
}

}  // namespace batchjob::kube
