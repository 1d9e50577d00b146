#include "control/records.h"

#include "model/names.h"

namespace batchjob::control {

Record& Records::find_or_add(const JobId& job) {
  const auto [entry, added] = by_uid_.try_emplace({job.ns, job.uid});
  Record& record = entry->second;
  if (added) {
    record.id = job;
    by_stem_[{job.ns, name_stem(job)}] = &record;
  }
  return record;
}

Record* Records::find(const JobId& job) {
  const auto found = by_uid_.find({job.ns, job.uid});
  return found == by_uid_.end() ? nullptr : &found->second;
}

const Record* Records::find_by_stem(const std::string& ns, const std::string& stem) const {
  const auto found = by_stem_.find({ns, stem});
  return found == by_stem_.end() ? nullptr : found->second;
}

JobRecord* Records::find_job(const JobId& job, int64_t run) {
  Record* record = find(job);
  return record != nullptr && record->jobs.contains(run) ? &record->jobs.at(run) : nullptr;
}

void Records::erase_if_unused(const Record& record) {
  if (record.exists || !record.jobs.empty()) return;
  const std::string stem = name_stem(record.id);
  if (find_by_stem(record.id.ns, stem) == &record) by_stem_.erase({record.id.ns, stem});
  by_uid_.erase({record.id.ns, record.id.uid});
}

}  // namespace batchjob::control
