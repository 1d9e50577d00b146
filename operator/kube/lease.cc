#include "kube/lease.h"

#include <spdlog/spdlog.h>

namespace batchjob::kube {

Lease::Lease(Client& client, std::string ns, std::string name, std::string identity, Handlers handlers)
    : client_(client),
      ns_(std::move(ns)),
      name_(std::move(name)),
      identity_(std::move(identity)),
      handlers_(std::move(handlers)) {
  read();
}

void Lease::send(Request request, Transport::OnResponse on_response) {
  request.deadline = 4s;
  client_.send(Lane::Immediate, std::move(request), std::move(on_response));
}

void Lease::read() {
  send(get(kLeases.path(ns_, name_)), [this](const Response& response) { consider(response); });
}

void Lease::read_after(Duration delay) {
  next_ = client_.loop().after(delay, [this] { read(); });
}

void Lease::consider(const Response& response) {
  if (state_ == State::Ended) return;
  if (!response.ok() && response.status != 404) {
    spdlog::warn("Reading the lease {}/{}: {}", ns_, name_, message_of(response));
    read_after(kPollEvery);
    return;
  }
  const Duration now = client_.loop().uptime();
  // A deleted lease may still have a holder, who gets the usual time to notice.
  Json found = response.ok() ? parse_json(response.body) : Json{{"spec", at(lease_, "spec")}};
  if (at(found, "spec") != at(lease_, "spec")) changed_at_ = now;
  lease_ = std::move(found);

  const std::string& holder = text(lease_, "spec", "holderIdentity");
  const Duration duration = integer(lease_, "spec", "leaseDurationSeconds").value_or(0) * 1s;
  if (state_ == State::Leading && holder != identity_) {
    lose();
  } else if (holder.empty() || holder == identity_ || now - changed_at_ >= duration) {
    claim();
  } else {
    read_after(kPollEvery);
  }
}

void Lease::claim() {
  Loop& loop = client_.loop();
  Json wanted = lease_;
  wanted["metadata"]["name"] = name_;
  Json& spec = wanted["spec"];
  if (text(spec, "holderIdentity") != identity_) {
    spec["acquireTime"] = format_micro_time(loop.now());
    spec["leaseTransitions"] = integer(spec, "leaseTransitions").value_or(-1) + 1;
  }
  spec["holderIdentity"] = identity_;
  spec["leaseDurationSeconds"] = kDuration / 1s;
  spec["renewTime"] = format_micro_time(loop.now());

  send(version_of(lease_) == 0 ? post(kLeases.path(ns_), wanted) : put(kLeases.path(ns_, name_), wanted),
       [this, &loop, asked_at = loop.uptime()](const Response& response) {
         if (state_ == State::Ended) return;
         if (!response.ok()) {
           if (response.status != 409) spdlog::warn("Writing the lease {}/{}: {}", ns_, name_, message_of(response));
           read_after(kPollEvery);
           return;
         }
         if (state_ == State::Leading && !held()) return;  // too late: the expiry is due
         lease_ = parse_json(response.body);
         held_until_ = asked_at + kHold;
         expiry_ = loop.after(held_until_ - loop.uptime(), [this] { lose(); });
         next_ = loop.after(kRenewEvery, [this] { claim(); });
         if (state_ == State::Leading) return;
         state_ = State::Leading;
         handlers_.acquired();
       });
}

void Lease::lose() {
  state_ = State::Ended;
  next_ = expiry_ = nullptr;
  handlers_.lost();
}

void Lease::release(Loop::Task done) {
  const bool leading = state_ == State::Leading;
  state_ = State::Ended;
  next_ = expiry_ = nullptr;
  if (!leading) {
    done();
    return;
  }
  // The test operation holds even if a renewal has just changed the version.
  Request request =
      merge_patch(kLeases.path(ns_, name_), {{{"op", "test"}, {"path", "/spec/holderIdentity"}, {"value", identity_}},
                                             {{"op", "remove"}, {"path", "/spec/holderIdentity"}}});
  request.content_type = "application/json-patch+json";
  send(std::move(request), [done = std::move(done)](const Response&) { done(); });
}

}  // namespace batchjob::kube
