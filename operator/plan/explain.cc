#include "plan/explain.h"

#include "model/names.h"
#include "plan/attempts.h"
#include "plan/gate.h"
#include "plan/job_items.h"
#include "plan/pages.h"

namespace batchjob::plan {
namespace {

using Prerequisite = waiting::Prerequisites::Entry;

constexpr size_t kMaxPrerequisitesNamed = 3;

Report::Reason why_it_ended(const Job& job) {
  const Checkpoint& checkpoint = job.checkpoint();
  const Index size = job.spec().size;
  if (job.progress.outcome() != Outcome::Failed) {
    if (job.progress.failed() > 0) return Report::Tolerated{job.progress.failed(), size};
    if (const size_t skipped = job.progress.count(Outcome::Skipped); skipped > 0) return Report::Skipped{skipped, size};
    if (job.spec().sizing == Sizing::Empty) return Report::NoItems{};
    return {};
  }
  if (checkpoint.cause) return *checkpoint.cause;
  if (job.progress.count(Outcome::DependencyFailed) == size) return Cause{Cause::Kind::DependencyFailed};
  if (job.spec().is_array || checkpoint.failures.empty()) return Cause{Cause::Kind::ChildFailed};
  return checkpoint.failures.front().cause;
}

/// The prerequisite that failed the first of its children, or "" if any failed on its own account.
std::string failed_by(const Job& job) {
  if (job.progress.outcome() != Outcome::Failed || job.progress.count(Outcome::Failed) > 0) return "";
  Index first = 0;
  while (job.progress.child(first).outcome != Outcome::DependencyFailed) ++first;
  for (size_t entry = 0; entry < job.spec().dependencies.size(); ++entry) {
    if (verdict_of(job, entry, first) == Verdict::Failed) return job.spec().dependencies[entry].job;
  }
  return "";
}

/// Nothing if the entry does not wait for another job.
std::optional<Prerequisite> awaited_prerequisite(const Job& job, size_t entry, const Graph& graph) {
  using State = Prerequisite::State;
  const Dependency& dependency = job.spec().dependencies[entry];
  const Binding& binding = job.checkpoint().bindings[entry];
  if (dependency.job.empty() || binding.end) return std::nullopt;
  const Job* namesake = graph.find(job.id.ns, dependency.job);
  if (binding.awaits_restore) return Prerequisite{dependency, State::NotRestored};
  if (namesake == nullptr) return Prerequisite{dependency, State::Missing};
  if (!is_readable(namesake->stage())) return Prerequisite{dependency, State::Unreadable};
  if (!binding.is_bound()) return Prerequisite{dependency, State::OfAnotherRun, namesake->spec().run_id};
  if (!differs_by_child(dependency) && verdict_of(job, entry, 0) != Verdict::Wait) return std::nullopt;
  return Prerequisite{dependency, State::Unfinished};
}

Report::Reason why_children_are_pending(const Job& job, const Graph& graph) {
  std::vector<Prerequisite> awaited;
  for (size_t entry = 0; entry < job.spec().dependencies.size(); ++entry) {
    if (auto prerequisite = awaited_prerequisite(job, entry, graph)) awaited.push_back(std::move(*prerequisite));
  }
  if (awaited.empty()) return job.spec().sizing == Sizing::Known ? WaitReason(waiting::Sequence{}) : Report::Reason();
  // Those that need the user come first.
  std::ranges::sort(awaited, {}, [](const Prerequisite& each) {
    const Dependency& entry = each.dependency;
    const bool is_in_order = each.state == Prerequisite::State::Unfinished;
    return std::tuple(is_in_order, is_in_order && differs_by_child(entry), std::string_view(entry.job), entry.child);
  });
  const size_t others = awaited.size() - std::min(awaited.size(), kMaxPrerequisitesNamed);
  awaited.resize(awaited.size() - others);
  return WaitReason(waiting::Prerequisites{std::move(awaited), others, job.spec().run_id});
}

WaitReason why_pod_is_obstructed(const Job& job, PodId id) {
  const Pod& pod = job.pods.all().at(id);
  const ObservedPod& seen = pod.seen;
  if (seen.deleted || seen.stop || our_stop(pod.state) != nullptr || !holds_attempt(job, id)) {
    return waiting::PodStop{pod_name(job.id, id), seen.node};
  }
  if (seen.node.empty()) return waiting::Node{pod.obstacle().value()};
  return waiting::PodCannotStart{pod_name(job.id, id), pod.obstacle().value()};
}

std::optional<WaitReason> why_ready_children_have_no_pods(const Job& job, const Scheduler& scheduler,
                                                          const Limits& limits) {
  const std::optional<Index> parallelism = job.spec().parallelism;
  if (parallelism && job.pods.live() >= *parallelism) return waiting::Parallelism{*parallelism};
  if (job.pods.unscheduled() >= limits.max_pending_pods) return waiting::PendingPods{limits.max_pending_pods};
  if (job.place.waits_for_vcpus()) return scheduler.shortage(job);
  return std::nullopt;
}

WaitReason why_none_is_running(const Job& job) {
  for (const auto& [id, pod] : job.pods.all()) {
    if (is_live(pod.state) && !pod.seen.node.empty()) return waiting::PodStart{pod_name(job.id, id), pod.seen.node};
  }
  if (job.pods.live() > 0) return waiting::Scheduler{};
  return waiting::PodCreation{};
}

std::optional<WaitReason> why_setup_waits(const Job& job) {
  if (const auto* awaiting = std::get_if<stage::AwaitingDefinition>(&job.stage()); awaiting && awaiting->unusable) {
    return waiting::Definition{*awaiting->unusable};
  }
  if (std::string obstacle = obstacle_to_items(job); !obstacle.empty()) return waiting::Items{std::move(obstacle)};
  if (const auto* creating = std::get_if<stage::CreatingJob>(&job.stage())) return creating->obstacle;
  if (!is<stage::AwaitingJob>(job.stage())) return std::nullopt;
  const int64_t run = job.checkpoint().run;
  const std::string name = indexed_job_name(job.id, run);
  if (job.runs.job_of(run)->state == ObservedJob::State::Deleting) return waiting::JobDeletion{name};
  return waiting::JobSuspended{name};
}

std::optional<WaitReason> why_children_wait(const Job& job, const Scheduler& scheduler) {
  if (job.checkpoint().admitted) {
    if (auto obstacles = scheduler.obstacles(job); !obstacles.empty()) return waiting::Capacity{std::move(obstacles)};
    if (auto obstacle = scheduler.consumable_obstacle(job)) return waiting::UnusableConsumable{std::move(*obstacle)};
  } else if (const auto refusal = scheduler.refusal(job)) {
    return waiting::Capacity{{*refusal}};
  }
  if (job.spec().suspend) return waiting::Resumption{};
  return std::nullopt;
}

/// Of several reasons, the one that most needs the user comes first.
Report::Reason why_it_waits(const Job& job, const Graph& graph, const Scheduler& scheduler, const Limits& limits) {
  const Children& children = job.children;
  const bool any_ready = !children.ready().empty();
  if (history_is_full(job, limits)) return WaitReason(waiting::Page{job.page_refusal});
  if (auto reason = why_setup_waits(job)) return std::move(*reason);
  if (children.count(Phase::Pending) + children.count(Phase::Runnable) > 0) {
    if (auto reason = why_children_wait(job, scheduler)) return std::move(*reason);
  }
  if (job.nodes.setbacks && children.backoff.delays_a_retry()) return WaitReason(job.nodes.setbacks->last);
  if ((any_ready || !job.nodes.missing.empty()) && job.throttle.reason()) return *job.throttle.reason();
  if (const WaitReason* loss = children.backoff.loss()) return *loss;
  if (!job.pods.obstructed().empty()) return why_pod_is_obstructed(job, *job.pods.obstructed().begin());
  if (any_ready) {
    if (auto reason = why_ready_children_have_no_pods(job, scheduler, limits)) return std::move(*reason);
  }
  if (children.backoff.delays_a_retry()) return WaitReason(waiting::Backoff{});
  const bool any_starting = children.count(Phase::Runnable) + children.count(Phase::Starting) > 0;
  if (any_starting && children.count(Phase::Running) == 0) return why_none_is_running(job);
  if (children.count(Phase::Pending) > 0) return why_children_are_pending(job, graph);
  return {};
}

}  // namespace

Summary summary_of(const Job& job) {
  Summary counts{};
  for (size_t i = 0; i < counts.size(); ++i) {
    const auto phase = static_cast<Phase>(i);
    const bool is_submitted = !job.checkpoint().admitted && (phase == Phase::Pending || phase == Phase::Runnable);
    counts.at(static_cast<size_t>(is_submitted ? Phase::Submitted : phase)) += job.children.count(phase);
  }
  return counts;
}

Report explain(const Job& job, const Graph& graph, const Scheduler& scheduler, const Limits& limits) {
  Report report{.summary = summary_of(job),
                .generation = job.request.generation,
                .ignored_fields = job.request.ignored_fields,
                .sizing = job.spec().sizing,
                .failed_by = failed_by(job)};
  if (job.progress.finished()) {
    report.phase = job.progress.outcome() == Outcome::Failed ? Phase::Failed : Phase::Succeeded;
    report.reason = why_it_ended(job);
    return report;
  }
  // An unfinished job is as far on as its furthest child.
  for (const Phase phase : {Phase::Pending, Phase::Runnable, Phase::Starting, Phase::Running}) {
    if (report.summary.at(static_cast<size_t>(phase)) > 0) report.phase = phase;
  }
  report.reason = why_it_waits(job, graph, scheduler, limits);
  return report;
}

}  // namespace batchjob::plan
