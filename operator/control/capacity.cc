#include "control/capacity.h"

#include <spdlog/spdlog.h>

#include "model/definition.h"
#include "model/ignored_fields.h"
#include "model/read_spec.h"

namespace batchjob::control {
namespace {

constexpr Duration kUsageEvery = 2s;

std::string rivalry(const Catalog& catalog, const char* what, const std::string& ns, const std::string& name) {
  const auto claimants = catalog.find(ns, name);
  return claimants.size() > 1 ? describe_rivals(fmt::format("{} {}", what, name), claimants) : "";
}

Json usage_status(const plan::Usage& usage, const std::string& problem) {
  return {{"vcpus", static_cast<double>(usage.millicpus) / 1000}, {"pods", usage.pods}, {"statusReason", problem}};
}

}  // namespace

Capacity::Capacity(const Context& context)
    : queues("jobQueueName",
             [this](const std::string& ns, const std::string& name, int64_t) { tell_of_queue(ns, name); }),
      environments("computeEnvironmentName",
                   [this](const std::string& ns, const std::string& name, int64_t) {
                     placements_.check(ns, name);
                     tell_of_environment(ns, name);
                   }),
      context_(context),
      placements_(context, environments, std::bind_front(&Capacity::tell_of_environment, this)) {}

std::string Capacity::environment_problem(const std::string& ns, const std::string& name) const {
  if (const std::string fault = placements_.fault(ns, name); !fault.empty()) {
    return fmt::format("the API server refuses the pods of compute environment {}: {}", name, fault);
  }
  return rivalry(environments, "compute environment", ns, name);
}

void Capacity::tell_of_queue(const std::string& ns, const std::string& name) {
  plan::Known<QueueSpec> known{.problem = rivalry(queues, "job queue", ns, name)};
  if (queues.find(ns, name).size() == 1) known.spec = read_queue_spec(queues.spec(ns, name));
  context_.planner.set_queue(ns, name, std::move(known), context_.loop.now());
}

void Capacity::tell_of_environment(const std::string& ns, const std::string& name) {
  plan::Known<EnvironmentSpec> known{.problem = environment_problem(ns, name)};
  if (known.problem.empty() && !environments.find(ns, name).empty()) {
    known.spec = read_environment_spec(environments.spec(ns, name));
  }
  context_.planner.set_environment(ns, name, std::move(known), context_.loop.now());
}

void Capacity::note_changes(const std::string& ns, const plan::CapacityNames& names) {
  if (names.queues.empty() && names.environments.empty()) return;
  changed_[ns].queues.insert(names.queues.begin(), names.queues.end());
  changed_[ns].environments.insert(names.environments.begin(), names.environments.end());
  if (timer_) return;
  timer_ = context_.loop.after(kUsageEvery, [this] {
    timer_.reset();
    for (const auto& [each_ns, changed] : std::exchange(changed_, {})) {
      for (const std::string& name : changed.queues) publish_queue(each_ns, name);
      for (const std::string& name : changed.environments) publish_environment(each_ns, name);
    }
  });
}

void Capacity::publish_queue(const std::string& ns, const std::string& name) {
  const plan::Usage usage = context_.planner.scheduler(ns).queue_usage(name);
  for (const Json* queue : queues.find(ns, name)) {
    std::string problem = rivalry(queues, "job queue", ns, name);
    for (const std::string& environment : read_queue_spec(at(*queue, "spec")).environments) {
      if (problem.empty() && environments.find(ns, environment).empty()) {
        problem = fmt::format("compute environment {} does not exist yet", environment);
      }
    }
    Json status = usage_status(usage, problem);
    status["waitingJobs"] = usage.waiting_jobs;
    write(kQueues, *queue, std::move(status), ignored_queue_fields(at(*queue, "spec")), {.queues = {name}});
  }
}

void Capacity::publish_environment(const std::string& ns, const std::string& name) {
  const plan::Usage usage = context_.planner.scheduler(ns).environment_usage(name);
  for (const Json* environment : environments.find(ns, name)) {
    write(kEnvironments, *environment, usage_status(usage, environment_problem(ns, name)),
          ignored_environment_fields(at(*environment, "spec")), {.environments = {name}});
  }
}

void Capacity::write(const Resource& resource, const Json& object, Json status, const std::vector<std::string>& ignored,
                     const plan::CapacityNames& itself) {
  status["ignoredFields"] = ignored;
  if (status == at(object, "status")) return;
  const kube::ObjectRef ref = kube::ref_of(object);
  const bool news = !ignored.empty() && status["ignoredFields"] != at(object, "status", "ignoredFields");
  const Json patch = {{"metadata", {{"uid", ref.uid}}}, {"status", std::move(status)}};
  context_.client.send(kube::Lane::Spare,
                       kube::metadata_only(kube::merge_patch(resource.path(ref.ns, ref.name) + "/status", patch)),
                       [this, &resource, ref, ignored, news, itself](const kube::Response& response) {
                         if (response.ok() && news) {
                           context_.events.record(resource, ref, ignored_fields_event(ignored));
                           context_.wake();
                         }
                         if (!response.ok())
                           spdlog::debug("Writing usage of {}/{}: {}", ref.ns, ref.name, kube::message_of(response));
                         // To compare again, once the watch has caught up. A refusal would only come again.
                         if (!kube::is_refusal(response)) note_changes(ref.ns, itself);
                       });
}

}  // namespace batchjob::control
