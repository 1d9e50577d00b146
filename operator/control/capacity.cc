#include "control/capacity.h"

#include <spdlog/spdlog.h>

#include "control/job_events.h"
#include "model/ignored_fields.h"
#include "model/names.h"
#include "model/read_spec.h"
#include "model/shares.h"

namespace batchjob::control {
namespace {

using Subject = Unusable::Subject;

std::optional<Unusable> problem_in(const Catalog::Choice& chosen) {
  if (const auto* unusable = std::get_if<Unusable>(&chosen)) return *unusable;
  return std::nullopt;
}

Json usage_status(const Usage& usage, const std::optional<Unusable>& problem) {
  return {
      {"vcpus", in_vcpus(usage.millicpus)}, {"pods", usage.pods}, {"statusReason", problem ? to_text(*problem) : ""}};
}

}  // namespace

Capacity::Capacity(const Context& context, PlacementCheck::OnChange on_queue_change)
    : queues(Subject::Queue,
             [this, on_change = std::move(on_queue_change)](const std::string& ns, const std::string& name, int64_t) {
               observe_queue(ns, name);
               on_change(ns, name);
             }),
      environments(Subject::Environment,
                   [this](const std::string& ns, const std::string& name, int64_t) {
                     placements_.check(ns, name);
                     observe_environment(ns, name);
                   }),
      policies(Subject::Policy,
               [this](const std::string& ns, const std::string& name, int64_t) { observe_policy(ns, name); }),
      context_(context),
      placements_(context, environments, std::bind_front(&Capacity::observe_environment, this)) {}

Catalog::Choice Capacity::choose_environment(const std::string& ns, const std::string& name) const {
  std::string fault = placements_.fault(ns, name);
  if (fault.empty()) return environments.choose(ns, name);
  return Unusable{Subject::Environment, name, Unusable::PodsRefused{std::move(fault)}};
}

void Capacity::observe_queue(const std::string& ns, const std::string& name) {
  const Catalog::Choice chosen = queues.choose(ns, name);
  const auto read = [&](const Json& spec) { return read_queue_spec(spec, policy_of(ns, spec)); };
  context_.observe(plan::QueueChanged{ns, name, read_chosen(chosen, read)});
  // Past use fades as the policy says, and the policy may be listed after its queue.
  const auto* queue = std::get_if<const Catalog::Entry*>(&chosen);
  if (queue != nullptr && read((*queue)->spec()).fair_share) {
    context_.observe(plan::SharesFound{ns, name, read_shares(at((*queue)->object, "status", "shares"))});
  }
}

const Json& Capacity::policy_of(const std::string& ns, const Json& queue_spec) const {
  return policies.spec(ns, name_in(text(queue_spec, "schedulingPolicyArn")));
}

void Capacity::observe_policy(const std::string& ns, const std::string& name) {
  queues.for_each(ns, [&](const Catalog::Entry& queue) {
    if (name_in(text(queue.spec(), "schedulingPolicyArn")) == name) observe_queue(ns, queue.name);
  });
}

void Capacity::observe_environment(const std::string& ns, const std::string& name) {
  context_.observe(
      plan::EnvironmentChanged{ns, name, read_chosen(choose_environment(ns, name), read_environment_spec)});
}

std::optional<Unusable> Capacity::problem_of_queue(const Catalog::Entry& queue) const {
  if (auto rivalry = problem_in(queues.choose(queue.ns, queue.name))) return rivalry;
  for (const std::string& name : read_queue_spec(queue.spec()).environments) {
    if (environments.find(queue.ns, name).empty()) return Unusable{Subject::Environment, name, Unusable::Missing{}};
  }
  return std::nullopt;
}

void Capacity::show_usage(const plan::ShowUsage& action) {
  if (action.subject == Subject::Queue) {
    for (const Catalog::Entry* queue : queues.find(action.ns, action.name)) {
      Json status = usage_status(action.usage, problem_of_queue(*queue));
      status["waitingJobs"] = action.usage.waiting_jobs;
      status["shares"] = write_shares(action.shares);
      write(action, *queue, std::move(status),
            ignored_queue_fields(queue->spec(), policy_of(action.ns, queue->spec())));
    }
    return;
  }
  for (const Catalog::Entry* environment : environments.find(action.ns, action.name)) {
    write(action, *environment, usage_status(action.usage, problem_in(choose_environment(action.ns, action.name))),
          ignored_environment_fields(environment->spec()));
  }
}

void Capacity::write(const plan::ShowUsage& action, const Catalog::Entry& entry, Json status,
                     const std::vector<std::string>& ignored) {
  const Json& stored = at(entry.object, "status");
  status["ignoredFields"] = ignored;
  if (status == stored) return;
  // It does not wait, since it is written only every few seconds.
  context_.budget.charge(serialize(entry.object).size(), context_.loop.uptime());
  const Resource& resource = action.subject == Subject::Queue ? kQueues : kEnvironments;
  const kube::ObjectRef ref{entry.ns, entry.object_name, entry.uid};
  const bool newly_ignored = !ignored.empty() && status["ignoredFields"] != at(stored, "ignoredFields");
  const Json patch = {{"metadata", {{"uid", ref.uid}}}, {"status", std::move(status)}};
  const auto take = [this, action, &resource, ref, ignored, newly_ignored](const kube::Response& response) {
    if (!response.ok()) {
      spdlog::debug("Writing usage of {}/{}: {}", ref.ns, ref.name, kube::message_of(response));
    } else if (newly_ignored) {
      context_.record_event(resource, ref, ignored_fields_event(ignored));
    }
    // To compare again, once the watch has caught up. A refusal would only come again.
    if (!kube::is_refusal(response)) context_.observe(plan::UsageOutdated{action.ns, action.subject, action.name});
  };
  context_.client.send(kube::Lane::Spare,
                       kube::metadata_only(kube::merge_patch(resource.path(ref.ns, ref.name) + "/status", patch)),
                       take);
}

}  // namespace batchjob::control
