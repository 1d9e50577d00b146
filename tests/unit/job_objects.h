#pragma once

#include "client/jobs.h"
#include "support/files.h"

namespace batchjob::test {

/// A BatchJob as a watch would bring it. `spec` and `status` are the insides of YAML flow maps. Its UID is its name,
/// and each call gives a later version.
inline Json batch_job(const std::string& name, const std::string& spec = "", const std::string& status = "") {
  static int version = 0;
  Json job = yaml("{spec: {" + spec + "}, status: {observedGeneration: 1, " + status + "}}");
  job["metadata"] = {{"namespace", "ns"}, {"name", name}, {"uid", name}, {"generation", 1}};
  job["metadata"]["resourceVersion"] = std::to_string(++version);
  return job;
}

inline const std::string kComplete = "phase: SUCCEEDED, conditions: [{type: Complete, status: 'True'}]";
inline const std::string kFailed =
    "phase: FAILED, conditions: [{type: Failed, status: 'True'}, {type: Stalled, status: 'True'}]";

}  // namespace batchjob::test
