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

template <typename Spec>
plan::Known<Spec> known(const Catalog& catalog, const char* what, const std::string& ns, const std::string& name,
                        Spec (*read)(const Json&)) {
  if (catalog.find(ns, name).size() == 1) return {.spec = read(catalog.spec(ns, name))};
  return {.problem = rivalry(catalog, what, ns, name)};
}

Json usage_status(const plan::Usage& usage, const std::string& problem) {
  return {{"vcpus", static_cast<double>(usage.millicpus) / 1000}, {"pods", usage.pods}, {"statusReason", problem}};
}

}  // namespace

Capacity::Capacity(const Context& context)
    : queues("jobQueueName",
             [this](const std::string& ns, const std::string& name) {
               context_.planner.set_queue(ns, name, known(queues, "job queue", ns, name, read_queue_spec));
             }),
      environments("computeEnvironmentName",
                   [this](const std::string& ns, const std::string& name) {
                     context_.planner.set_environment(
                         ns, name, known(environments, "compute environment", ns, name, read_environment_spec));
                   }),
      context_(context) {}

void Capacity::note_activity(const std::string& ns) {
  active_.insert(ns);
  if (timer_) return;
  timer_ = context_.loop.after(kUsageEvery, [this] {
    timer_.reset();
    for (const std::string& each : std::exchange(active_, {})) publish(each);
    context_.wake();
  });
}

void Capacity::publish(const std::string& ns) {
  const plan::Scheduler& scheduler = context_.planner.scheduler(ns);
  queues.for_each(ns, [&](const std::string& name, const Json& queue) {
    std::string problem = rivalry(queues, "job queue", ns, name);
    for (const std::string& environment : read_queue_spec(at(queue, "spec")).environments) {
      if (problem.empty() && environments.find(ns, environment).empty()) {
        problem = fmt::format("compute environment {} does not exist yet", environment);
      }
    }
    const plan::Usage usage = scheduler.queue_usage(name);
    Json status = usage_status(usage, problem);
    status["waitingJobs"] = usage.waiting_jobs;
    write(kQueues, queue, std::move(status), ignored_queue_fields(at(queue, "spec")));
  });
  environments.for_each(ns, [&](const std::string& name, const Json& environment) {
    write(kEnvironments, environment,
          usage_status(scheduler.environment_usage(name), rivalry(environments, "compute environment", ns, name)),
          ignored_environment_fields(at(environment, "spec")));
  });
}

void Capacity::write(const Resource& resource, const Json& object, Json status,
                     const std::vector<std::string>& ignored) {
  status["ignoredFields"] = ignored;
  if (status == at(object, "status")) return;
  const kube::ObjectRef ref = kube::ref_of(object);
  const bool news = !ignored.empty() && status["ignoredFields"] != at(object, "status", "ignoredFields");
  const Json patch = {{"metadata", {{"uid", ref.uid}}}, {"status", std::move(status)}};
  context_.client.send(kube::Lane::Bulk,
                       kube::metadata_only(kube::merge_patch(resource.path(ref.ns, ref.name) + "/status", patch)),
                       [this, &resource, ref, ignored, news](const kube::Response& response) {
                         if (response.ok() && news)
                           context_.events.record(resource, ref, ignored_fields_event(ignored));
                         if (!response.ok())
                           spdlog::debug("Writing usage of {}/{}: {}", ref.ns, ref.name, kube::message_of(response));
                         note_activity(ref.ns);  // to compare again, once the watch has caught up
                       });
}

}  // namespace batchjob::control
