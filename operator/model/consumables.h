#pragma once

#include "base/json.h"
#include "model/capacity_spec.h"

// Consumable resources, in specs, pods and statuses.
namespace batchjob {

/// What a job's spec asks for each child, after its override.
Quantities read_requirements(const Json& spec);

/// Notes the quantities in a container of the pod that holds them.
void note_quantities(Json& container, const Quantities& quantities);
Quantities quantities_in(const Json& pod_spec);

ConsumableSpec read_consumable_spec(const Json& spec);

Json write_ledger(const Ledger& ledger);
/// Nothing if the status has none.
std::optional<Ledger> read_ledger(const Json& status);

}  // namespace batchjob
