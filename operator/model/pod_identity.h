#pragma once

#include "base/json.h"
#include "model/names.h"

// Which pods are ours. A webhook or a person may change any label or annotation, so the answer rests on a pod's name
// and spec, which nobody can change.
namespace batchjob {

struct PodIdentity {
  std::string stem;
  PodId id;
  /// Nothing if the pod only has one of our names, and no sign that we created it.
  std::optional<int64_t> run;

  [[nodiscard]] bool is_of(const JobId& job) const { return run && stem == name_stem(job); }
};

/// Nothing if its name is not one that we would give.
std::optional<PodIdentity> identify_pod(const Json& pod);

/// The job that the pod's label and annotation name, if its own name bears them out.
std::optional<JobId> job_named_by(const Json& pod, const PodIdentity& identity);

/// Whether it has the label that we watch by.
bool is_watched(const Json& pod);
/// Whether it has ended, and has neither that label nor our finalizer.
bool is_released(const Json& pod);

bool is_terminal_phase(const std::string& phase);

}  // namespace batchjob
