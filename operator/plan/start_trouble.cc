#include "plan/start_trouble.h"

namespace batchjob::plan {

void StartTrouble::note_status(const ObservedPod& pod, Time now) {
  set_up_ = pod.any_started || pod.sandbox == Sandbox::Up;
  const std::optional<Obstacle> obstacle = pod.node.empty() ? std::nullopt : pod.obstacle;
  if (obstacle && !obstacle_) reported_ = {now, now};
  if (obstacle && obstacle != obstacle_ && obstacle->kind == Obstacle::Kind::PullFailed) reported_.last = now;
  obstacle_ = obstacle;
}

void StartTrouble::note_event(const PodEvent& event) {
  const auto known = std::ranges::find_if(
      events_, [&](const PodEvent& each) { return each.kind == event.kind && each.volume == event.volume; });
  if (known == events_.end()) {
    events_.push_back(event);
    return;
  }
  const Time first = std::min(known->first, event.first);
  if (known->last <= event.last) *known = event;
  known->first = first;
}

const PodEvent* StartTrouble::latest(PodEvent::Kind kind, const std::string& volume) const {
  const auto found =
      std::ranges::find_if(events_, [&](const PodEvent& each) { return each.kind == kind && each.volume == volume; });
  return found == events_.end() ? nullptr : &*found;
}

const PodEvent* StartTrouble::unattached() const {
  for (const PodEvent& event : events_) {
    if (event.kind != PodEvent::Kind::CannotAttach) continue;
    const PodEvent* attached = latest(PodEvent::Kind::Attached, event.volume);
    if (attached == nullptr || attached->last < event.last) return &event;
  }
  return nullptr;
}

std::optional<Cause> StartTrouble::setup_failure() const {
  // A kubelet turns to images and containers only when all else is set up.
  if (set_up_ || obstacle_) return std::nullopt;
  if (const PodEvent* volume = unattached()) return volume->cause;
  if (const PodEvent* warning = latest(PodEvent::Kind::CannotSetUp)) return warning->cause;
  return std::nullopt;
}

std::optional<Stop> StartTrouble::stop(Duration start_timeout, Time now) const {
  const auto repeated_long_enough = [&](PodEvent::Kind kind) {
    const PodEvent* event = latest(kind);
    return event != nullptr && event->last - event->first >= start_timeout;
  };
  if (!obstacle_) {
    const std::optional<Cause> cause = setup_failure();
    if (!cause) return std::nullopt;
    if (repeated_long_enough(PodEvent::Kind::CannotSetUp)) return Stop{Stop::Kind::CannotStart, *cause, now};
    const PodEvent* volume = unattached();
    if (volume == nullptr) return std::nullopt;
    return Stop{Stop::Kind::CannotStart, *cause, volume->first + start_timeout};
  }

  Stop stop{Stop::Kind::CannotStart, obstacle_->cause, now};
  if (obstacle_->kind == Obstacle::Kind::Hopeless) return stop;
  if (obstacle_->kind == Obstacle::Kind::CannotStart) {
    stop.at = reported_.first + start_timeout;
    return stop;
  }
  // The kubelet shows the last pull's failure all through the next pull, so only a new failure counts.
  const bool still_failing =
      reported_.length() >= start_timeout || repeated_long_enough(PodEvent::Kind::ContainerFailed);
  return still_failing ? std::optional(stop) : std::nullopt;
}

}  // namespace batchjob::plan
