#include "plan/attempts.h"

#include "plan/child_review.h"
#include "plan/nodes.h"

namespace batchjob::plan {
namespace {

/// Whether any attempt that the pod was made for passes `test`.
template <typename Test>
bool any_attempt_in(const Job& job, PodId pod, const Test& test) {
  if (!pod.is_pack()) return test(pod.attempt());
  return std::ranges::any_of(job.pods.all().at(pod).seen.pack->children,
                             [&](const Pack::Child& child) { return test(AttemptId{child.index, child.ordinal}); });
}

}  // namespace

AttemptId attempt_of(const Job& job, Index child) { return {child, job.progress.child(child).ordinal}; }

unsigned attempt_number_of(const Job& job, Index child) { return job.progress.child(child).attempts + 1U; }

bool is_current(const Job& job, AttemptId attempt) {
  if (!is_managed(job.stage()) || attempt.index >= job.spec().size) return false;
  return job.progress.child(attempt.index).outcome == Outcome::Open && attempt_of(job, attempt.index) == attempt;
}

bool holds_attempt(const Job& job, PodId pod) {
  if (pod.is_other_node()) return is_managed(job.stage()) && !job.checkpoint().has_end_of_node(pod);
  return any_attempt_in(job, pod, [&](AttemptId attempt) { return is_current(job, attempt); });
}

bool is_unused_name(const Job& job, PodId pod) {
  if (pod.is_other_node() && job.checkpoint().has_end_of_node(pod)) return false;
  const AttemptId attempt = pod.attempt();
  return attempt.index < job.spec().size && attempt_of(job, attempt.index) <= attempt;
}

const Pod* pod_of_attempt(const Job& job, Index child) {
  if (job.progress.child(child).outcome != Outcome::Open) return nullptr;
  const uint32_t ordinal = attempt_of(job, child).ordinal;
  return job.pods.find_of_child(child,
                                [&](PodId id, const Pod& pod) { return ordinal_in(id, pod.seen, child) == ordinal; });
}

bool must_run_again(const Job& job, Index child, const Pod& pod) {
  return job.progress.child(child).runs_again && pod.seen.run < job.checkpoint().forced_run;
}

bool has_live_pod(const Job& job, Index child) {
  return job.pods.find_of_child(child, [](PodId, const Pod& pod) { return is_live(pod.state); }) != nullptr;
}

bool results_are_stored(const Job& job, PodId pod) {
  if (pod.is_other_node()) return job.progress.node_ends_stored();
  return !any_attempt_in(job, pod, [&](AttemptId attempt) {
    return attempt.index < job.spec().size && !job.progress.stored(attempt.index);
  });
}

void review_pods_of(Job& job, Index child) {
  std::ignore = job.pods.find_of_child(child, [&](PodId id, const Pod&) {
    job.pods.review(id);
    return false;
  });
}

void review_children_in(Job& job, PodId pod) {
  if (!is_readable(job.stage())) return;
  any_attempt_in(job, pod, [&](AttemptId attempt) {
    if (attempt.index < job.spec().size) job.children.review(attempt.index);
    return false;
  });
}

void pass_over_name(Job& job, PodId pod) {
  if (pod.is_other_node()) {
    give_up_nodes(job, "another pod has the name of one");
    return;
  }
  if (pod.is_pack()) {
    job.progress.pass_over_pack(pod.pack_number());
    return;
  }
  ChildRecord record = job.progress.child(pod.attempt().index);
  ++record.ordinal;
  change_child(job, pod.attempt().index, record);
}

}  // namespace batchjob::plan
