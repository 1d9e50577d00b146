#include "control/pod_creator.h"

#include "control/refusals.h"
#include "model/make_pod.h"
#include "model/pod_resources.h"

namespace batchjob::control {
namespace {

using Why = plan::PodNotCreated::Why;

/// The template was checked with its Job, so the server is spared a second look for unknown fields.
constexpr const char* kUnchecked = "?fieldValidation=Ignore";

}  // namespace

std::optional<kube::Request> PodCreator::request_for(const Launch& launch) {
  std::optional<kube::Request> request;
  JobRecord* job = records_.find_job(launch.job, launch.run);
  // The Job may have been suspended since the launch, and Kueue then takes its placement out of the template.
  if (job != nullptr && !job->pod_template.is_null() && !job->seen.activity.suspended) {
    requests_.guard(*records_.find(launch.job), [&] {
      const Json& environment = capacity_.environments.spec(launch.job.ns, launch.claim.environment);
      request = kube::post(kube::kPods.path(launch.job.ns) + kUnchecked,
                           make_pod(launch, job->seen.uid, *job->template_for(launch), environment, runner_image_));
    });
  }
  if (!request) context_.observe(plan::PodNotCreated{launch, Why::TryAgain});
  return request;
}

void PodCreator::dry_run(const Launch& launch) {
  std::optional<kube::Request> request = request_for(launch);
  if (!request) return;
  request->target += "&dryRun=All";
  context_.client.send(kube::Lane::Bulk, std::move(*request), [this, launch](const kube::Response& response) {
    const Json pod = response.ok() ? parse_json(response.body) : Json();
    if (pod.contains("spec")) {
      context_.observe(plan::PodAdmitted{launch, requested_resources(at(pod, "spec")).millicpus});
    } else {
      failed(launch, response);
    }
  });
}

void PodCreator::create(const Launch& launch) {
  std::optional<kube::Request> request = request_for(launch);
  if (!request) return;
  const size_t bytes = request->body.size();
  context_.budget.charge_pod(bytes, context_.loop.uptime());
  context_.client.send(kube::Lane::Bulk, kube::metadata_only(std::move(*request)),
                       [this, launch, bytes](const kube::Response& response) {
                         if (kube::is_refusal(response)) context_.budget.refund_pod(bytes);
                         const Json pod = response.ok() ? parse_json(response.body) : Json();
                         if (kube::version_of(pod) > 0) {
                           accept(launch, pod);
                         } else {
                           failed(launch, response);
                         }
                       });
}

void PodCreator::failed(const Launch& launch, const kube::Response& response) {
  if (response.ok() || response.status == 409 || kube::outcome_unknown(response)) {
    read_back({launch, Why::Refused, kube::message_of(response)});
    return;
  }
  const bool template_mended = add_demanded_limits(launch, response);
  if (template_mended) {
    context_.observe(plan::PodNotCreated{launch, Why::TryAgain});
    return;
  }
  if (!placement_fault(response).empty()) capacity_.check_placement(launch.job.ns, launch.claim.environment);
  const plan::PodNotCreated refusal = read_pod_refusal(launch, response);
  // A request may be delivered twice, and a quota then refuses the second for the pod that the first has created.
  if (refusal.why == Why::OverQuota && !launch.claim.environment.empty()) {
    read_back(refusal);
  } else {
    context_.observe(refusal);
  }
}

bool PodCreator::add_demanded_limits(const Launch& launch, const kube::Response& response) {
  JobRecord* job = records_.find_job(launch.job, launch.run);
  Json* pod_template = job == nullptr ? nullptr : job->template_for(launch);
  if (pod_template == nullptr) return false;
  bool changed = false;
  for (const std::string& resource : limits_demanded(response)) {
    changed |= limit_to_request(*pod_template, resource);
  }
  return changed;
}

// The pod may exist, so it keeps its vCPUs until the server says.
void PodCreator::read_back(const plan::PodNotCreated& if_absent, Backoff backoff) {
  const Launch& launch = if_absent.launch;
  const std::string path = kube::kPods.path(launch.job.ns, pod_name(launch.job, launch.pod));
  context_.client.send(kube::Lane::Prompt, kube::get(path), [=, this](const kube::Response& response) mutable {
    rereads_.erase(path);
    const Json pod = response.ok() ? parse_json(response.body) : Json();
    if (pods_.is_attempt(launch, pod)) {
      accept(launch, pod);
    } else if (kube::version_of(pod) > 0) {
      context_.observe(plan::PodNotCreated{launch, Why::NameTaken});
    } else if (response.status == 404) {
      // If it turns up after all, the watch brings it.
      context_.observe(if_absent);
    } else {
      const Duration delay = context_.loop.jitter(backoff.next());
      rereads_[path] = context_.loop.after(delay, [=, this] { read_back(if_absent, backoff); });
    }
  });
}

void PodCreator::accept(const Launch& launch, const Json& pod) {
  context_.observe(plan::PodCreated{launch, text(pod, "metadata", "uid")});
  pods_.created(pod);
  on_created_(launch);
}

}  // namespace batchjob::control
