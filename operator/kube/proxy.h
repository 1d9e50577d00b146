#pragma once

#include "kube/config.h"

namespace batchjob::kube {

/// Whether the proxy is for this server. NO_PROXY is read as kubectl reads it: `*`, addresses, ranges such as
/// `10.0.0.0/8`, and domains, which with a leading dot mean only what is under them. An entry may end in a port.
bool goes_through(const Proxy& proxy, const std::string& host, int port);

}  // namespace batchjob::kube
