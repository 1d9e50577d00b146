#pragma once

#include "gateway/keys.h"
#include "service/http_server.h"

namespace batchjob::gateway {

using FindKey = std::function<std::optional<Key>(const std::string& id)>;

/// Checks a request's Signature Version 4, and returns the region that it was signed for. Throws AwsError.
std::string verify_signature(const service::HttpRequest& request, std::string_view service, const FindKey& find_key,
                             Time now);

/// The decoded names and values in a request's query.
std::multimap<std::string, std::string> query_of(std::string_view target);

}  // namespace batchjob::gateway
