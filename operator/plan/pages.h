#pragma once

#include "plan/job.h"
#include "plan/limits.h"
#include "plan/observations.h"

// Moves the records of a job's attempts from its status into pages. A page is created before the status lets go of its
// records, so a crash in between can only store them twice.
namespace batchjob::plan {

/// Whether the status has no room for another record. The job then takes in no result and creates no pod.
bool history_is_full(const Job& job, const Limits& limits);

/// Asks for the next page if one is due, and for the adoption of those that came from a backup.
void ask_for_pages(Job& job, const Limits& limits, Actions& actions);

void note_page(Job& job, const PageStored& stored, const Limits& limits);
void note_page(Job& job, const PageNotStored& failure);
void note_page(Job& job, const PageAdopted& adopted);
void note_page(Job& job, const PageMissing& missing, Time now);

}  // namespace batchjob::plan
