#pragma once

#include "base/json.h"
#include "model/observed_job.h"
#include "model/status.h"

// The Kubernetes Job that stands for one run of a BatchJob.
namespace batchjob {

/// `ownerReferences` that name one controller.
Json controlled_by(std::string_view api_version, const char* kind, const std::string& name, const std::string& uid);

Json make_indexed_job(const JobId& job, int64_t run, const JobSpec& spec, Json pod_template);

/// The names of the containers that decide the job's result, with commas between.
std::string own_containers(const Json& pod_template);

struct IndexedJobOwner {
  JobId job;
  int64_t run = 0;
};

/// Nothing if we did not create it, whatever its name and labels.
std::optional<IndexedJobOwner> indexed_job_owner(const Json& indexed_job);

bool indexed_job_ended(const Json& status);

/// The status of the current run's Job, as a merge patch.
Json mirror_status(const ShownStatus& shown, PodCounts pods, JobActivity activity);
/// The status of an earlier run's Job, which ends when its pods have.
Json superseded_status(PodCounts pods, JobActivity activity, Time now);

}  // namespace batchjob
