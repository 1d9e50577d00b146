#include "model/wait_reason.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/variant.h"

namespace batchjob {
namespace {

constexpr size_t kMaxReasonBytes = 1500;
constexpr auto kTopicNames =
    std::to_array<std::string_view>({"Definition", "Queue", "Job", "Resume", "Parallelism", "PodCreation", "Pods",
                                     "Prerequisites", "History", "Items", "Retry", "ConsumableResource"});

/// All that is said of a reason.
struct Explanation {
  WaitTopic topic;
  std::string text;
};

std::string joined(const std::vector<Unusable>& obstacles) {
  std::vector<std::string> texts;
  std::ranges::transform(obstacles, std::back_inserter(texts), [](const Unusable& each) { return to_text(each); });
  return fmt::to_string(fmt::join(texts, "; "));
}

Explanation explain(const waiting::Definition& wait) {
  return {WaitTopic::Definition, "Waiting: " + to_text(wait.unusable)};
}

Explanation explain(const waiting::Capacity& wait) { return {WaitTopic::Queue, "Waiting: " + joined(wait.obstacles)}; }

Explanation explain(const waiting::SmallerPods& wait) {
  return {WaitTopic::Queue, "Waiting: with what a LimitRange or a webhook adds to its pods, " + joined(wait.obstacles)};
}

Explanation explain(const waiting::AwsResources& wait) {
  constexpr size_t kRoomForCount = 50;
  const std::string where =
      wait.queue.empty() ? "a job queue, and name it in jobQueue while raising rerun" : "job queue " + wait.queue;
  std::string text = fmt::format("Waiting: add {} to awsResources of {}", wait.lines.front(), where);
  for (size_t shown = 1; shown < wait.lines.size(); ++shown) {
    if (text.size() + wait.lines[shown].size() + kRoomForCount > kMaxReasonBytes) {
      text += fmt::format(", and {} more", wait.lines.size() - shown);
      break;
    }
    text += (shown == 1 ? "; also add " : ", ") + wait.lines[shown];
  }
  return {WaitTopic::Queue, text};
}

Explanation explain(const waiting::Vcpus& wait) {
  std::vector<std::string> limits;
  std::ranges::transform(wait.limits, std::back_inserter(limits), [](const waiting::Vcpus::Limit& limit) {
    return fmt::format("{} (maxvCpus {})", limit.environment, in_vcpus(limit.millicpus));
  });
  return {WaitTopic::Queue,
          fmt::format("Waiting in job queue {} for vCPUs of compute environment {}{}", wait.queue,
                      fmt::join(limits, " or "), wait.has_reservation ? ", less its computeReservation" : "")};
}

Explanation explain(const waiting::Consumable& wait) {
  return {WaitTopic::ConsumableResource, fmt::format("Waiting for {} of consumable resource {} (totalQuantity {})",
                                                     wait.needed, wait.name, wait.total)};
}

Explanation explain(const waiting::UnusableConsumable& wait) {
  return {WaitTopic::ConsumableResource, "Waiting: " + to_text(wait.unusable)};
}

Explanation explain(const waiting::JobRefused& wait) {
  return {WaitTopic::Job, "The Job cannot be created: " + wait.message};
}

Explanation explain(const waiting::JobDeletion& wait) {
  return {WaitTopic::Job, fmt::format("Waiting for Job {} to be deleted", wait.name)};
}

Explanation explain(const waiting::JobSuspended& wait) {
  return {WaitTopic::Job,
          fmt::format("Waiting: Job {} is suspended, as Kueue keeps one until it admits it", wait.name)};
}

Explanation explain(const waiting::Page& wait) {
  if (wait.refusal.empty()) return {WaitTopic::History, "Waiting for its history to be stored in a BatchJobPage"};
  return {WaitTopic::History, "Its history needs a BatchJobPage, which cannot be created: " + wait.refusal};
}

Explanation explain(const waiting::Items& wait) {
  return {WaitTopic::Items, "Waiting for its items: " + wait.obstacle};
}

Explanation explain(waiting::Backoff /*wait*/) {
  return {WaitTopic::Retry, "Waiting to retry, as retryStrategy.backoffSeconds asks"};
}

Explanation explain(const waiting::MoreMemoryRefused& wait) {
  return {WaitTopic::PodCreation, "A retry cannot have the memory that memoryFactor asks for: " + wait.message};
}

Explanation explain(waiting::Resumption /*wait*/) {
  return {WaitTopic::Resume, "Suspended: no pod is created while spec.suspend is true"};
}

Explanation explain(waiting::Parallelism wait) {
  return {WaitTopic::Parallelism,
          fmt::format("Waiting for a child to end: arrayProperties.parallelism is {}", wait.limit)};
}

Explanation explain(waiting::PendingPods wait) {
  return {WaitTopic::Pods,
          fmt::format("Waiting for nodes: {} pods have none, which is the operator's --max-pending-pods", wait.limit)};
}

Explanation explain(waiting::PodCreation /*wait*/) { return {WaitTopic::PodCreation, "Creating pods"}; }

Explanation explain(const waiting::PodsRefused& wait) {
  return {WaitTopic::PodCreation, "Pods cannot be created: " + wait.message};
}

Explanation explain(const waiting::PodLost& wait) {
  return {WaitTopic::Pods, "A pod was lost before it started: " + to_text(wait.cause)};
}

Explanation explain(const waiting::NodesNotPlaced& wait) {
  return {WaitTopic::Pods,
          fmt::format("Waiting to try again, with no attempt used: its {} nodes could not all be placed{}{}",
                      wait.nodes, wait.obstacle.empty() ? "" : ": ", wait.obstacle)};
}

Explanation explain(waiting::Scheduler /*wait*/) {
  return {WaitTopic::Pods, "Waiting for the Kubernetes scheduler to choose a node"};
}

Explanation explain(const waiting::Node& wait) {
  return {WaitTopic::Pods, "Waiting for a node: " + to_text(wait.cause)};
}

Explanation explain(const waiting::PodStart& wait) {
  return {WaitTopic::Pods,
          fmt::format("Pod {} is starting on node {}; its events show image pulls and mounts", wait.pod, wait.node)};
}

Explanation explain(const waiting::PodCannotStart& wait) {
  return {WaitTopic::Pods, fmt::format("Pod {} cannot start: {}", wait.pod, to_text(wait.cause))};
}

Explanation explain(const waiting::PodStop& wait) {
  const std::string where = wait.node.empty() ? "" : " on node " + wait.node;
  return {WaitTopic::Pods, fmt::format("Waiting for pod {} to stop{}", wait.pod, where)};
}

std::string name_prerequisite(const waiting::Prerequisites::Entry& entry, const std::string& run_id) {
  using State = waiting::Prerequisites::Entry::State;
  const std::string& job = entry.dependency.job;
  switch (entry.state) {
    case State::Missing:
      return job + " (which does not exist yet)";
    case State::NotRestored:
      return job + " (which has not been restored with its status; a rerun takes whichever job has that name)";
    case State::Unreadable:
      return job + " (whose status is unreadable)";
    case State::OfAnotherRun:
      return fmt::format(R"({} (with runId "{}"; the one that exists has "{}"))", job, run_id, entry.its_run_id);
    case State::Unfinished:
      break;
  }
  if (differs_by_child(entry.dependency)) return "the matching children of " + job;
  const bool is_whole = awaited_by(0, entry.dependency).kind == Awaited::Kind::Prerequisite;
  return is_whole ? job : job + ':' + child_as_written(entry.dependency);
}

Explanation explain(const waiting::Prerequisites& wait) {
  std::vector<std::string> names;
  std::ranges::transform(wait.first, std::back_inserter(names),
                         [&](const auto& entry) { return name_prerequisite(entry, wait.run_id); });
  const std::string others = wait.others > 0 ? fmt::format(" and {} more", wait.others) : "";
  return {WaitTopic::Prerequisites, fmt::format("Waiting for {}{}", fmt::join(names, ", "), others)};
}

Explanation explain(waiting::Sequence /*wait*/) {
  return {WaitTopic::Prerequisites, "Each child waits for the one before it"};
}

Explanation explanation_of(const WaitReason& reason) {
  return std::visit([](const auto& wait) { return explain(wait); }, reason);
}

}  // namespace

std::string to_text(const WaitReason& reason) { return head(explanation_of(reason).text, kMaxReasonBytes); }

WaitTopic topic_of(const WaitReason& reason) { return explanation_of(reason).topic; }

bool is_trouble(const WaitReason& reason) {
  using namespace waiting;
  if (const auto* page = std::get_if<Page>(&reason)) return !page->refusal.empty();
  return is<waiting::Items, NodesNotPlaced, UnusableConsumable, MoreMemoryRefused, Definition, SmallerPods,
            AwsResources, JobRefused, JobDeletion, JobSuspended, PodsRefused, PodLost>(reason);
}

std::string_view name_of(WaitTopic topic) { return kTopicNames.at(static_cast<size_t>(topic)); }

std::optional<WaitTopic> topic_named(std::string_view name) { return enum_named<WaitTopic>(kTopicNames, name); }

}  // namespace batchjob
