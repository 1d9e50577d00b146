#pragma once

#include "gateway/keys.h"
#include "gateway/store.h"
#include "service/http_server.h"

namespace batchjob::gateway {

/// Batch's REST-JSON protocol: verifies a request, finds its call, and words the outcome as AWS does.
struct Router {
  Store& store;
  KeyFile& keys;
  Duration job_ttl;

  /// It blocks. Any thread may call it.
  [[nodiscard]] service::HttpResponse answer(const service::HttpRequest& request) const;
};

}  // namespace batchjob::gateway
