#pragma once

#include "base/json.h"
#include "model/capacity_spec.h"

// A queue's `status.shares`.
namespace batchjob {

Json write_shares(const std::vector<ShareUse>& shares);
std::vector<ShareUse> read_shares(const Json& list);

}  // namespace batchjob
