#pragma once

#include "plan/launcher.h"
#include "plan/planner.h"

namespace batchjob::plan {

/// The jobs of one namespace, and what they share. No reference crosses a namespace.
struct Namespace {
  Namespace(std::string its_name, const Limits& limits, PodTracker& pods, JobSet& to_review, Actions& actions)
      : name(std::move(its_name)), scheduler(name, to_review), launcher(limits, scheduler, pods, to_review, actions) {}

  /// Null if there is none.
  Job* find(const std::string& uid) {
    const auto found = jobs.find(uid);
    return found == jobs.end() ? nullptr : &found->second;
  }

  /// What the metrics call a queue. A name that no queue has could differ from job to job.
  [[nodiscard]] std::string label_of(const std::string& queue) const { return scheduler.has_queue(queue) ? queue : ""; }
  Totals& totals_of(const std::string& queue) { return totals[label_of(queue)]; }

  const std::string name;
  std::unordered_map<std::string, Job> jobs;  ///< By UID.
  Scheduler scheduler;
  Launcher launcher;
  std::map<std::string, Totals> totals;  ///< By queue.
};

struct ByName {
  bool operator()(const Namespace* a, const Namespace* b) const { return a != b && a->name < b->name; }
};
using NamespaceSet = boost::container::flat_set<Namespace*, ByName>;

}  // namespace batchjob::plan
