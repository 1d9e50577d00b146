#pragma once

#include "gateway/call.h"
#include "gateway/keys.h"
#include "service/http_server.h"

namespace batchjob::gateway {

/// Whether it is a call of CloudWatch Logs, and not of Batch.
bool is_for_logs(const service::HttpRequest& request);

/// The protocols of both: verifies a request, finds its call, and words the outcome as AWS does.
struct Router {
  Store& store;
  KeyFile& keys;
  Duration job_ttl;

  /// Nothing if the call needs the API server, and has no time in which it may ask it. It blocks. Any thread may call
  /// it.
  [[nodiscard]] std::optional<service::HttpResponse> answer(const service::HttpRequest& request,
                                                            std::optional<Deadline> may_ask_until) const;
};

}  // namespace batchjob::gateway
