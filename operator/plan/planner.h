#pragma once

#include <experimental/propagate_const>
#include <functional>
#include <memory>

#include "plan/limits.h"
#include "plan/observations.h"

namespace batchjob::plan {

struct Clocks {
  Time time;        ///< For what Kubernetes dates, such as a timeout or a TTL.
  Duration uptime;  ///< For pacing writes. It never steps.
};

/// How busy the connection to the API server is.
struct Traffic {
  /// The uptime from which writes that nothing depends on would delay no other.
  Duration quiet_from{};
  /// Whether a pod's create would leave at once. Until then the planner keeps the choice of pod open.
  std::function<bool(const std::string& ns)> has_room = [](const std::string&) { return true; };
};

/// What has ended since the planner was made.
struct Totals {
  Cost cost;
  uint64_t succeeded_jobs = 0;
  uint64_t failed_jobs = 0;
};

struct Census {
  // Both are by namespace and queue.
  std::map<std::pair<std::string, std::string>, Summary> children;
  std::map<std::pair<std::string, std::string>, Totals> totals;
  size_t unreadable = 0;
};

class Core;

/// Decides everything and does nothing. This is all of plan/ that the operator's other parts can reach, and it returns
/// only values and const views.
///
///     planner.observe(PodSeen{...}, now);
///     while (const auto action = planner.next_action(now, traffic)) carry_out(*action);
class Planner {
 public:
  explicit Planner(Limits limits);
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;
  ~Planner();

  /// It may be called between two actions too.
  void observe(Observation&& observation, Clocks now);
  /// Nothing once all that has been observed is acted on.
  [[nodiscard]] std::optional<Action> next_action(Clocks now, const Traffic& traffic);

  /// How long from now there may be an action though nothing is observed.
  [[nodiscard]] std::optional<Duration> next_alarm(Clocks now) const;
  /// Whether a pod may be waiting for `Traffic::has_room`.
  [[nodiscard]] bool waits_for_room() const;

  /// Whether the job has been loaded, and is neither set aside nor deleted.
  [[nodiscard]] bool is_managed(const JobId& job) const;
  /// The pod's job, if the pod is ours and has not been released.
  [[nodiscard]] std::optional<JobId> job_of_pod(const std::string& uid) const;
  /// The namespaces and names of the pods whose absence it would act on at its start: it refunds a charge, or passes
  /// over a main node's name. The lists cannot prove that absence, since they lack a pod that has lost its label and
  /// ended.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> pods_to_look_up() const;

  [[nodiscard]] Census census() const;

 private:
  std::experimental::propagate_const<std::unique_ptr<Core>> core_;
};

}  // namespace batchjob::plan
