#pragma once

#include "pack/pack.h"
#include "pack/report.h"
#include "simulator/workload.h"

namespace batchjob::sim {

/// One attempt in a pod, by the pod's public variables.
struct Child {
  int job = 0;
  int index = 0;
  int attempt = 0;
};
/// One, unless the pod is a pack.
std::vector<Child> children_of(const Json& pod);
int job_of(const Json& pod);

/// A child that has started in a pack.
struct ChildRun {
  Child child;
  Time start;
  PackReport::Result result{};
};

/// Plays batchjob-runner in one pod, on virtual time.
class Runner {
 public:
  /// It is told whenever a child has started or ended, which is then the last of `runs`.
  using Observer = std::function<void(const Json& pod, const std::vector<ChildRun>& runs)>;
  using FlawOf = std::function<Workload::Flaw(const Child&)>;

  Runner(const Json& pod, Time now, FlawOf flaw_of, Observer observer);

  /// Ends the running child unless it hangs, and starts the next. Returns whether one is running.
  bool advance(const Json& pod, Time now);
  /// The running child, if any, exits with 0 on the signal.
  void interrupt(const Json& pod, Time now);
  /// What its file holds.
  [[nodiscard]] std::string report() const;

 private:
  [[nodiscard]] bool is_running() const {
    return !runs_.empty() && runs_.back().result.end == PackReport::End::Running;
  }
  [[nodiscard]] bool may_start_another(const std::string& note, Time now) const;
  void end_child(const Json& pod, PackReport::Result result, Time now);

  Pack pack_;
  std::vector<Child> children_;
  Time began_;
  FlawOf flaw_of_;
  Observer observer_;
  PackReport report_;
  std::vector<ChildRun> runs_;
};

}  // namespace batchjob::sim
