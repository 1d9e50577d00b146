#pragma once

#include "model/observed_pod.h"

namespace batchjob::plan {

/// All that has been reported against one pod's start, in its status and in events.
class StartTrouble {
 public:
  void note_status(const ObservedPod& pod, Time now);
  void note_event(const PodEvent& event);

  /// Why a volume, a device or the sandbox cannot be set up.
  [[nodiscard]] std::optional<Cause> setup_failure() const;
  /// The stop that this calls for, with the time at which it is due.
  [[nodiscard]] std::optional<Stop> stop(Duration start_timeout, Time now) const;

 private:
  /// When the first and the latest of some reports were made.
  struct Span {
    Time first;
    Time last;

    [[nodiscard]] Duration length() const { return last - first; }
  };

  [[nodiscard]] const PodEvent* latest(PodEvent::Kind kind, const std::string& volume = "") const;
  /// A volume that could not be attached, and has not been since.
  [[nodiscard]] const PodEvent* unattached() const;

  std::optional<Obstacle> obstacle_;  // the kubelet's
  Span reported_{};                   // on our clock; `last` is when a pull was last seen to fail
  std::vector<PodEvent> events_;      // one for each kind and volume, which spans them all
  bool set_up_ = false;
};

}  // namespace batchjob::plan
