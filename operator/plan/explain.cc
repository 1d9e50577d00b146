#include "plan/explain.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/names.h"
#include "plan/gate.h"

namespace batchjob::plan {
namespace {

constexpr size_t kMaxNamed = 3;

std::string why_it_ended(const Job& job) {
  const size_t skipped = job.children.count(Outcome::Skipped);
  if (job.children.failed() == 0) {
    if (skipped == 0) return "";
    return skipped == job.spec.size ? std::string(kSkipped)
                                    : fmt::format("{} of {} children were skipped", skipped, job.spec.size);
  }
  if (!job.progress.reason.empty()) return job.progress.reason;
  if (job.children.count(Outcome::DependencyFailed) == job.spec.size) return std::string(kDependencyFailed);
  return job.spec.is_array || job.progress.failures.empty() ? std::string(kChildFailed)
                                                            : job.progress.failures[0].reason;
}

/// What one entry is waiting for, or "".
std::string awaited(const Job& job, size_t entry, const Graph& graph) {
  using Type = Dependency::Type;
  const Dependency& dependency = job.spec.dependencies[entry];
  const Binding& binding = job.progress.bindings[entry];
  if (dependency.type == Type::Sequential || binding.end) return "";
  const Job* namesake = graph.find(job.id.ns, dependency.job);
  if (namesake == nullptr) return dependency.job + " (which does not exist yet)";
  if (!namesake->readable()) return dependency.job + " (whose status is unreadable)";
  if (binding.uid.empty()) {
    return fmt::format(R"({} (with runId "{}"; the one that exists has "{}"))", dependency.job, job.spec.run_id,
                       namesake->spec.run_id);
  }
  if (dependency.type == Type::NToN) return "the matching children of " + dependency.job;
  if (verdict_of(job, entry, 0) != Verdict::Wait) return "";
  return dependency.type == Type::OneChild ? fmt::format("{}:{}", dependency.job, dependency.child) : dependency.job;
}

std::string prerequisites_awaited(const Job& job, const Graph& graph) {
  std::vector<std::string> named;
  for (size_t entry = 0; entry < job.spec.dependencies.size(); ++entry) {
    if (std::string what = awaited(job, entry, graph); !what.empty()) named.push_back(std::move(what));
  }
  if (named.empty()) return "Each child waits for the one before it";
  std::ranges::sort(named, {},
                    [](const std::string& what) { return std::pair(!what.ends_with(')'), what); });  // trouble first
  const size_t more = named.size() - std::min(named.size(), kMaxNamed);
  named.resize(named.size() - more);
  return fmt::format("Waiting for {}{}", fmt::join(named, ", "), more > 0 ? fmt::format(" and {} more", more) : "");
}

std::string pod_trouble(const Job& job, PodId id) {
  const Attempt& attempt = job.pods.at(id);
  const PodState& pod = attempt.pod;
  if (pod.deleted || pod.stop || attempt.stop_sent || !job.is_current(id)) {
    return fmt::format("Waiting for pod {} to stop{}", pod_name(job.id, id),
                       pod.node.empty() ? "" : " on node " + pod.node);
  }
  if (pod.node.empty()) return "Waiting for a node: " + attempt.obstacle();
  return fmt::format("Pod {} cannot start: {}", pod_name(job.id, id), attempt.obstacle());
}

/// Why children that are ready have no pod, or "".
std::string why_no_pods(const Job& job, const Scheduler& scheduler, const Limits& limits) {
  if (job.spec.parallelism && job.live >= *job.spec.parallelism) {
    return fmt::format("Waiting for a child to end: arrayProperties.parallelism is {}", *job.spec.parallelism);
  }
  if (job.unscheduled >= limits.max_pending_pods) {
    return fmt::format("Waiting for nodes: {} pods have none, which is the operator's --max-pending-pods",
                       limits.max_pending_pods);
  }
  return job.waiting ? scheduler.shortage(job) : "";
}

std::string why_not_running(const Job& job) {
  for (const auto& [id, attempt] : job.pods) {
    if (!attempt.live || attempt.pod.node.empty()) continue;
    return fmt::format("Pod {} is starting on node {}; its events show image pulls and mounts", pod_name(job.id, id),
                       attempt.pod.node);
  }
  return job.live > 0 ? "Waiting for the Kubernetes scheduler to choose a node" : "Creating pods";
}

/// Of several causes, the one that most needs the user comes first.
std::string why_it_waits(const Job& job, const Graph& graph, const Scheduler& scheduler, const Limits& limits) {
  if (!job.hold.empty()) return job.hold;
  const bool children_wait = job.children.count(Phase::Pending) + job.children.count(Phase::Runnable) > 0;
  const std::string obstacle = job.progress.admitted ? scheduler.obstacle(job) : scheduler.refusal(job);
  if (children_wait && !obstacle.empty()) return "Waiting: " + obstacle;
  if (children_wait && job.spec.suspend) return "Suspended: no pod is created while spec.suspend is true";
  if (!job.runnable.empty() && !job.throttle.cause().empty()) return job.throttle.cause();
  if (std::string cause = job.backoff.cause(); !cause.empty()) return cause;
  if (!job.obstructed.empty()) return pod_trouble(job, *job.obstructed.begin());
  if (!job.runnable.empty()) {
    if (std::string reason = why_no_pods(job, scheduler, limits); !reason.empty()) return reason;
  }
  const bool running = job.children.count(Phase::Running) > 0;
  const bool starting = job.children.count(Phase::Runnable) + job.children.count(Phase::Starting) > 0;
  if (starting && !running) return why_not_running(job);
  return job.children.count(Phase::Pending) > 0 ? prerequisites_awaited(job, graph) : "";
}

}  // namespace

Report explain(const Job& job, const Graph& graph, const Scheduler& scheduler, const Limits& limits) {
  Report report;
  report.summary = job.summary();
  if (job.finished()) {
    report.phase = job.children.failed() > 0 ? Phase::Failed : Phase::Succeeded;
    report.reason = why_it_ended(job);
    return report;
  }
  for (const Phase phase : {Phase::Pending, Phase::Runnable, Phase::Starting, Phase::Running}) {
    if (report.summary.at(static_cast<size_t>(phase)) > 0) report.phase = phase;
  }
  report.reason = head(why_it_waits(job, graph, scheduler, limits), 1500);
  return report;
}

}  // namespace batchjob::plan
