// GetJobQueueSnapshot, from what the operator has published of a queue's shares.
#include "gateway/operations.h"
#include "model/definition.h"
#include "model/read_spec.h"
#include "model/shares.h"
#include "plan/fair_share.h"

namespace batchjob::gateway {
namespace {

Json in_vcpu_units(double vcpus) { return Json::array({{{"capacityUnit", "VCPU"}, {"quantity", vcpus}}}); }

/// Each share's use times its weight. The least goes first.
std::map<std::string, double> weighted_use(const std::vector<ShareUse>& shares, const FairSharePolicy& policy,
                                           Time now) {
  std::map<std::string, double> weighted;
  for (const ShareUse& use : shares) {
    weighted[use.share] =
        plan::ShareUsage(use, policy.decay, now).charged(policy.decay, {}, now) * plan::weight_of(policy, use.share);
  }
  return weighted;
}

Json front_of(const Call& call, const std::string& queue, const std::optional<FairSharePolicy>& policy,
              const std::vector<ShareUse>& shares) {
  constexpr size_t kMostJobs = 100;
  std::map<std::string, double> use;
  if (policy) use = weighted_use(shares, *policy, call.now);
  std::vector<JobPointer> jobs = call.jobs_in(queue);
  std::erase_if(jobs, [](const JobPointer& job) { return job->summary.count(Phase::Runnable) == 0; });
  std::ranges::sort(jobs, {}, [&](const JobPointer& job) {
    const client::JobSummary& summary = job->summary;
    return std::tuple(use[summary.spec.share], policy ? -summary.spec.priority : 0, summary.submitted,
                      std::string_view(summary.id.name));
  });
  jobs.resize(std::min(jobs.size(), kMostJobs));
  Json front = Json::array();
  for (const JobPointer& job : jobs) {
    front.push_back({{"jobArn", client::arn(client::kJobKind, call.region, job->summary.id.name)},
                     {"earliestTimeAtPosition", job->summary.submitted.time_since_epoch().count()}});
  }
  return front;
}

Json use_by_share(std::vector<ShareUse> shares) {
  constexpr size_t kMostShares = 20;
  std::erase_if(shares, [](const ShareUse& use) { return use.millicpus == 0; });
  std::ranges::sort(shares, {},
                    [](const ShareUse& use) { return std::pair(-use.millicpus, std::string_view(use.share)); });
  Json view = {{"activeShareCount", shares.size()}, {"topCapacityUtilization", Json::array()}};
  shares.resize(std::min(shares.size(), kMostShares));
  for (const ShareUse& use : shares) {
    view["topCapacityUtilization"].push_back(
        {{"shareIdentifier", use.share}, {"capacityUsage", in_vcpu_units(in_vcpus(use.millicpus))}});
  }
  return view;
}

}  // namespace

Json get_job_queue_snapshot(const Call& call) {
  const Json queue = call.existing(client::kQueueKind, call.required("jobQueue"));
  const Json policy_spec = call.store.with_catalog(client::kPolicyKind, [&](const Catalog& policies) {
    return policies.spec(call.store.to.ns, name_in(text(queue, "spec", "schedulingPolicyArn")));
  });
  const std::optional<FairSharePolicy> policy = read_queue_spec(at(queue, "spec"), policy_spec).fair_share;
  const std::vector<ShareUse> shares = read_shares(at(queue, "status", "shares"));
  const int64_t now = call.now.time_since_epoch().count();
  const double vcpus = parse_number<double>(spelled(at(queue, "status", "vcpus"))).value_or(0);
  Json utilization = {{"totalCapacityUsage", in_vcpu_units(vcpus)}, {"lastUpdatedAt", now}};
  if (policy) utilization["fairshareUtilization"] = use_by_share(shares);
  return {{"frontOfQueue",
           {{"jobs", front_of(call, aws_name(queue, "jobQueueName"), policy, shares)}, {"lastUpdatedAt", now}}},
          {"queueUtilization", std::move(utilization)}};
}

}  // namespace batchjob::gateway
