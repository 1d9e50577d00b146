#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <set>

namespace batchjob::plan {

struct Job;

/// A pointer to a job that sorts by the job's arrival, so that a plan never depends on addresses.
class JobKey {
 public:
  JobKey() = default;
  JobKey(Job* job);  // NOLINT(google-explicit-constructor)
  JobKey(std::nullptr_t) = delete;

  operator Job*() const { return job_; }  // NOLINT(google-explicit-constructor)
  Job* operator->() const { return job_; }
  friend std::strong_ordering operator<=>(JobKey a, JobKey b) { return a.arrival_ <=> b.arrival_; }

 private:
  uint64_t arrival_ = 0;  // kept here, so that to compare two reads no job
  Job* job_ = nullptr;
};

using JobSet = std::set<JobKey>;

}  // namespace batchjob::plan
