#pragma once

#include "control/requests.h"

namespace batchjob::control {

/// Reads a job's items from a ConfigMap, or its own copy from a page. It may not watch either, so it asks again for one
/// that is missing.
class ItemsReader {
 public:
  ItemsReader(const Context& context, Requests& requests) : context_(context), requests_(requests) {}

  void read(const Record& record, const plan::ReadItems& action);

 private:
  void take(Record& record, const plan::ReadItems& action, const kube::Response& response);

  const Context& context_;
  Requests& requests_;
};

}  // namespace batchjob::control
