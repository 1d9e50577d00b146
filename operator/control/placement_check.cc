#include "control/placement_check.h"

#include "control/refusals.h"
#include "model/make_pod.h"

namespace batchjob::control {
namespace {

/// A missing PriorityClass may be created at any time.
constexpr Duration kCheckAgainAfter = 5s;

}  // namespace

void PlacementCheck::check(const std::string& ns, const std::string& name) {
  State& state = states_[{ns, name}];
  if (!state.asking.is_null()) return;
  state.again.reset();
  state.asking = placement_of(environments_.spec(ns, name));
  if (state.asking.empty()) {
    answered({ns, name}, {200});
    return;
  }
  // It has no image, so it is always invalid, and no quota or policy gets a say: they come after validation.
  Json probe = {{"metadata", {{"name", "batchjob-operator-probe"}}},
                {"spec", {{"containers", Json::array({{{"name", "probe"}}})}}}};
  place_pod(probe, state.asking);
  context_.client.send(kube::Lane::Prompt, kube::post(kube::kPods.path(ns) + "?dryRun=All", probe),
                       [this, ns, name](const kube::Response& response) { answered({ns, name}, response); });
}

void PlacementCheck::answered(const Name& name, const kube::Response& response) {
  State& state = states_.at(name);
  const Json asked = std::move(state.asking);
  state.asking = nullptr;
  if (asked != placement_of(environments_.spec(name.first, name.second))) {
    check(name.first, name.second);
    return;
  }
  const bool unknown = kube::outcome_unknown(response) || response.status == 429;
  const std::string fault = unknown ? state.fault : placement_fault(response);
  const bool changed = fault != state.fault;
  state.fault = fault;
  if (unknown || !fault.empty()) {
    state.again =
        context_.loop.after(context_.loop.jitter(kCheckAgainAfter), [this, name] { check(name.first, name.second); });
  } else {
    states_.erase(name);
  }
  if (changed) on_change_(name.first, name.second);
}

std::string PlacementCheck::fault(const std::string& ns, const std::string& name) const {
  const auto state = states_.find({ns, name});
  return state == states_.end() ? "" : state->second.fault;
}

}  // namespace batchjob::control
