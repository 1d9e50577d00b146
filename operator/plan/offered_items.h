#pragma once

#include "plan/job.h"

// What a job can take from its prerequisites: their items, a size, and their outputs. These functions change nothing.

namespace batchjob::plan {

/// The prerequisite that the job takes its items from, if it is managed; or else null.
Job* source_of_items(const Job& job);

/// What a dependent would take from this job now.
std::optional<ItemsCopy> offered_items(const Job& prerequisite);

/// Whether the job has items to take: its first, or others than those that it took from a prerequisite.
bool items_are_due(const Job& job);

/// Whether the entry names a child by its item, and has not looked it up in the prerequisite's present items.
bool seeks_child(const Job& job, size_t entry);

/// Whether the unfinished job must look at the items of the entry's prerequisite.
bool awaits_items_of(const Job& job, size_t entry);
/// The same by any of its entries.
bool awaits_items_from(const Job& job, const Job& prerequisite);

/// Whether it can be told which of the prerequisite's children the entry means.
bool can_pair(const Job& job, size_t entry, const Job& prerequisite);

/// Why a prerequisite cannot give the job what it needs: the children that an entry means, its items or an output.
std::optional<Cause> find_misfit(const Job& job);

}  // namespace batchjob::plan
