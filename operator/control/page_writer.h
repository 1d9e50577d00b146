#pragma once

#include "control/requests.h"

namespace batchjob::control {

/// Creates BatchJobPages, and gives restored ones their owner back.
class PageWriter {
 public:
  PageWriter(const Context& context, Requests& requests) : context_(context), requests_(requests) {}

  void store(Record& record, const plan::StorePage& action);
  void adopt(Record& record, const plan::AdoptPage& action);

 private:
  void note_failure(Record& record, plan::Request request, const kube::Response& response);

  const Context& context_;
  Requests& requests_;
};

}  // namespace batchjob::control
