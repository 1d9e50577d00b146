#pragma once

#include "support/gateway_client.h"
#include "support/stand_in_nodes.h"

// An array whose children end in many ways, and the check that clients recall each of its pods exactly.
namespace batchjob::test {

/// A tenth of first attempts fail, and half of second ones, with 40 exit codes scattered over them.
Fate scattered_fate(const PodLife& pod);

/// The spec for such an array.
Json scattered_spec(int size);

/// Each throws at the first child of the job that differs from its pods, as the watch showed them.
void check_plugin_recalls(Cluster& cluster, const std::string& ns, const std::string& job, const PodHistory& history);
void check_gateway_recalls(GatewayClient& gateway, const std::string& job, const PodHistory& history);

}  // namespace batchjob::test
