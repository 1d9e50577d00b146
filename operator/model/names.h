#pragma once

#include <string>
#include <string_view>

#include "base/resource.h"
#include "model/observed_pod.h"

// Names on stored objects. Later releases must go on reading them.
namespace batchjob {

inline constexpr std::string_view kApiVersion = "batchjob.dev/v1alpha1";
inline constexpr Resource kBatchJobs{kApiVersion, "BatchJob", "batchjobs"};
inline constexpr Resource kPages{kApiVersion, "BatchJobPage", "batchjobpages"};
inline constexpr Resource kDefinitions{kApiVersion, "BatchJobDefinition", "batchjobdefinitions"};
inline constexpr Resource kQueues{kApiVersion, "BatchJobQueue", "batchjobqueues"};
inline constexpr Resource kEnvironments{kApiVersion, "BatchComputeEnvironment", "batchcomputeenvironments"};

inline constexpr Resource kPolicies{kApiVersion, "BatchSchedulingPolicy", "batchschedulingpolicies"};
inline constexpr Resource kConsumables{kApiVersion, "BatchConsumableResource", "batchconsumableresources"};
inline constexpr Resource kConfigMaps{"v1", "ConfigMap", "configmaps"};
inline constexpr std::string_view kOurPrefix = "batchjob.dev/";
inline constexpr std::string_view kManager = "batchjob.dev/operator";
/// Kubernetes strips this finalizer once the Job is gone, so deletion works even with no operator.
inline constexpr std::string_view kFinalizer = "batch.kubernetes.io/job-tracking";
/// The queue and the compute environment of a pod that has none.
inline constexpr std::string_view kDefaultName = "default";
inline constexpr std::string_view kMainContainer = "main";
/// The init container that puts the runner into a pack, and the volume that it goes to.
inline constexpr std::string_view kRunner = "batchjob-runner";
/// In the name and the host name of a pack, it stands where another pod has its index.
inline constexpr std::string_view kPackInName = "pack";

namespace label {
inline constexpr std::string_view kJobName = "batchjob.dev/job-name";
inline constexpr std::string_view kAttempt = "batchjob.dev/attempt";
inline constexpr std::string_view kIndex = "batch.kubernetes.io/job-completion-index";
/// A pack has this, with its number, in place of those two.
inline constexpr std::string_view kPack = "batchjob.dev/pack";
/// Each node of a multi-node job has this. Only the main one has an index as well.
inline constexpr std::string_view kNode = "batchjob.dev/node-index";
/// Dropped with the finalizer. Only pods that have it are watched, so finished ones cost nothing.
inline constexpr std::string_view kTracked = "batchjob.dev/tracked";
/// On a page. It tells those of one job from those of an earlier job with the same name.
inline constexpr std::string_view kHistoryOf = "batchjob.dev/history-of";
// Velero's.
inline constexpr std::string_view kNotBackedUp = "velero.io/exclude-from-backup";
inline constexpr std::string_view kRestoredBy = "velero.io/restore-name";
}  // namespace label

namespace annotation {
inline constexpr std::string_view kJobUid = "batchjob.dev/job-uid";
inline constexpr std::string_view kRun = "batchjob.dev/run";
inline constexpr std::string_view kContainers = "batchjob.dev/containers";
/// On a template: the containers that state an `imagePullPolicy`. The API server gives the others a default.
inline constexpr std::string_view kOwnPullPolicy = "batchjob.dev/own-pull-policy";
inline constexpr std::string_view kQueue = "batchjob.dev/job-queue";
inline constexpr std::string_view kEnvironment = "batchjob.dev/compute-environment";
inline constexpr std::string_view kShare = "batchjob.dev/share";
inline constexpr std::string_view kStopCause = "batchjob.dev/stop-cause";
inline constexpr std::string_view kStopReason = "batchjob.dev/stop-reason";  ///< For people. We read the next two.
inline constexpr std::string_view kStopReasonKind = "batchjob.dev/stop-reason-kind";
inline constexpr std::string_view kStopReasonDetail = "batchjob.dev/stop-reason-detail";
inline constexpr std::string_view kStopTime = "batchjob.dev/stop-time";
inline constexpr std::string_view kStopRerun = "batchjob.dev/stop-rerun";
inline constexpr std::string_view kEndPack = "batchjob.dev/end-pack";  ///< The runner reads it.
// The gateway's.
inline constexpr std::string_view kDefinition = "batchjob.dev/job-definition";  ///< Of a job that holds a copy of it.
inline constexpr std::string_view kPlatforms = "batchjob.dev/platform-capabilities";  ///< JSON, from that definition.
inline constexpr std::string_view kClientTokens = "batchjob.dev/client-tokens";  ///< JSON: when each update was made.
inline constexpr std::string_view kSubmitted = "batchjob.dev/submitted-at";      ///< In milliseconds.
inline constexpr std::string_view kTags = "batchjob.dev/tags";  ///< JSON that replaces `spec.tags`, which is immutable.
}  // namespace annotation

namespace variable {
inline constexpr std::string_view kAttempt = kAttemptVariable;
inline constexpr std::string_view kJobId = "AWS_BATCH_JOB_ID";
inline constexpr std::string_view kArrayIndex = "AWS_BATCH_JOB_ARRAY_INDEX";
inline constexpr std::string_view kQueue = "AWS_BATCH_JQ_NAME";
inline constexpr std::string_view kEnvironment = "AWS_BATCH_CE_NAME";
inline constexpr std::string_view kExecutionEnvironment = "AWS_EXECUTION_ENV";
inline constexpr std::string_view kNodeIndex = "AWS_BATCH_JOB_NODE_INDEX";
inline constexpr std::string_view kNodeCount = "AWS_BATCH_JOB_NUM_NODES";
/// The same number, by which we know a node.
inline constexpr std::string_view kNodes = "BATCHJOB_NODES";
inline constexpr std::string_view kMainNode = "AWS_BATCH_JOB_MAIN_NODE_INDEX";
inline constexpr std::string_view kMainAddress = "AWS_BATCH_JOB_MAIN_NODE_PRIVATE_IPV4_ADDRESS";
/// In a Job's template, which is the main node's: the templates of the other nodes. No pod has it.
inline constexpr std::string_view kNodeTemplates = "BATCHJOB_NODE_TEMPLATES";
/// What the pod holds, such as `licence=2 seats=1`. Unlike an annotation, it cannot be edited.
inline constexpr std::string_view kConsumables = "BATCHJOB_CONSUMABLE_RESOURCES";
/// Each essential container of an ECS task has it.
inline constexpr std::string_view kEssential = "BATCHJOB_ESSENTIAL";
inline constexpr std::string_view kOutput = "BATCHJOB_OUTPUT";
inline constexpr std::string_view kRunId = "BATCHJOB_RUN_ID";
inline constexpr std::string_view kFailedPrerequisites = "BATCHJOB_FAILED_PREREQUISITES";
}  // namespace variable

/// What the names of a job's Jobs and pods start with. It holds a hash of the job's UID.
std::string name_stem(const JobId& job);
/// The Kubernetes Job of one run, in 57 characters at most.
std::string indexed_job_name(const JobId& job, int64_t run);
/// The same in every run, so that a repeated create is harmless even across a rerun.
std::string pod_name(const JobId& job, PodId pod);

/// Its Job's name, and then its index, its node's or the word for a pack. That takes 63 characters at most.
std::string host_name(std::string_view indexed_job, PodId pod);

struct PodName {
  std::string stem;
  PodId id;
};

/// Nothing unless `pod_name` could have given it.
std::optional<PodName> parse_pod_name(std::string_view name);
/// The run, if `indexed_job_name` could have given this name to a job with that stem.
std::optional<int64_t> parse_indexed_job_name(std::string_view name, std::string_view stem);

/// `text` if it is a DNS label, and otherwise a label that resembles it and stands for it alone.
std::string legal_name(std::string_view text);

/// What follows the slash in an ARN, or else all of it.
std::string name_in(std::string_view reference);

}  // namespace batchjob
