#pragma once

#include "plan/graph.h"
#include "plan/observations.h"

// How a job gets its own copy of its items. A page holds their values before the status counts the children, so a
// job that has a size can always read them back.

namespace batchjob::plan {

/// Takes the next step towards the items that the job needs, be they its own or those of a prerequisite that it names
/// a child of. It lets go of its own when nothing needs them.
void follow_items(Job& job, Graph& graph, Actions& actions);

/// Whether it has all that its pods need of its items.
bool has_items(const Job& job);

/// Why it cannot get them, or "".
std::string obstacle_to_items(const Job& job);

void note_items(Job& job, const ItemsRead& read);
void note_items(Job& job, const ItemsNotRead& failure);
/// The page with this number has been created, and holds these.
void note_items_stored(Job& job, const std::shared_ptr<const Items>& items, int64_t page);

/// Its spec names other items now. The API server allows that only until a copy is stored.
void forget_items(Job& job, Graph& graph);

}  // namespace batchjob::plan
