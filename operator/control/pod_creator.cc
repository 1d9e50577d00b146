#include "control/pod_creator.h"

#include "control/refusals.h"
#include "model/make_pod.h"
#include "model/read_spec.h"

namespace batchjob::control {
namespace {

/// The template was checked with its Job, so the server is spared a second look for unknown fields.
constexpr const char* kUnchecked = "?fieldValidation=Ignore";

}  // namespace

void PodCreator::create(const Launch& launch) {
  Record& record = intake_.record_of(launch.job);
  std::optional<kube::Request> request;
  context_.guard(record, [&] {
    const Run& run = record.runs.at(launch.run);
    const Json& environment = capacity_.environments.spec(launch.job.ns, launch.claim.environment);
    request = kube::post(kube::kPods.path(launch.job.ns) + kUnchecked,
                         make_pod(launch, run.uid, run.pod_template, environment));
  });
  if (!request) {
    conclude(launch, {plan::Created::Kind::Again});  // the job has been stopped
  } else if (launch.needs_dry_run) {
    dry_run(launch, std::move(*request));
  } else {
    send(launch, std::move(*request));
  }
}

void PodCreator::dry_run(const Launch& launch, kube::Request create) {
  kube::Request request = create;
  request.target += "&dryRun=All";
  context_.client.send(
      kube::Lane::Bulk, std::move(request), [this, launch, create = std::move(create)](const kube::Response& response) {
        const Json pod = response.ok() ? parse_json(response.body) : Json();
        if (!pod.contains("spec")) {
          failed(launch, response);
        } else if (context_.planner.covers(launch, requested_millicpus(at(pod, "spec")), context_.loop.now())) {
          send(launch, create);
          context_.wake();
        } else {
          conclude(launch, {plan::Created::Kind::Again});
        }
      });
}

void PodCreator::send(const Launch& launch, kube::Request create) {
  context_.client.send(kube::Lane::Bulk, kube::metadata_only(std::move(create)),
                       [this, launch](const kube::Response& response) {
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
    read_back(launch, kube::message_of(response));
  } else if (add_demanded_limits(launch, response)) {
    conclude(launch, {plan::Created::Kind::Again});
  } else {
    if (!placement_fault(response).empty()) capacity_.check_placement(launch.job.ns, launch.claim.environment);
    conclude(launch, read_pod_refusal(response));
  }
}

bool PodCreator::add_demanded_limits(const Launch& launch, const kube::Response& response) {
  if (intake_.find(launch.job) == nullptr) return false;
  auto& runs = intake_.record_of(launch.job).runs;
  if (!runs.contains(launch.run)) return false;
  bool changed = false;
  for (const std::string& resource : limits_demanded(response)) {
    changed |= limit_to_request(runs.at(launch.run).pod_template, resource);
  }
  return changed;
}

// The pod may exist, so it keeps its vCPUs until the server says.
void PodCreator::read_back(const Launch& launch, const std::string& failure, Backoff backoff) {
  const std::string path = kube::kPods.path(launch.job.ns, pod_name(launch.job, launch.pod));
  context_.client.send(kube::Lane::Prompt, kube::get(path), [=, this](const kube::Response& response) mutable {
    rereads_.erase(path);
    const Json pod = response.ok() ? parse_json(response.body) : Json();
    if (pods_.is_attempt(launch, pod)) {
      accept(launch, pod);
    } else if (kube::version_of(pod) > 0) {
      conclude(launch, {plan::Created::Kind::NameTaken});
    } else if (response.status == 404) {
      conclude(launch, {plan::Created::Kind::Refused, failure});  // if it turns up after all, the watch brings it
    } else {
      const Duration delay = context_.loop.jitter(backoff.next());
      rereads_[path] = context_.loop.after(delay, [=, this] { read_back(launch, failure, backoff); });
    }
  });
}

void PodCreator::accept(const Launch& launch, const Json& pod) {
  conclude(launch, {plan::Created::Kind::Yes, text(pod, "metadata", "uid")});
  pods_.created(pod);
  on_created_(launch);
}

void PodCreator::conclude(const Launch& launch, const plan::Created& result) {
  context_.planner.created(launch, result, context_.loop.now());
  context_.wake();
}

}  // namespace batchjob::control
