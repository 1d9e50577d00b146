#pragma once

#include <set>

#include "control/requests.h"
#include "model/catalog.h"

namespace batchjob::control {

/// Finds the definitions that the planner asks for.
class Resolver {
 public:
  Resolver(const Context& context, Records& records, Requests& requests);

  void resolve(Record& record, const plan::ResolveDefinition& action);

  Catalog definitions;

 private:
  using Asked = std::vector<plan::ResolveDefinition>;

  /// One reading from the API server, for all the jobs of a namespace that were waiting when it began.
  struct Reading {
    std::string ns;
    Asked asked;
    std::vector<std::string> queries{};  ///< Those not sent yet.
    Catalog listed{Unusable::Subject::Definition};
  };

  void begin_reading(const std::string& ns, Asked asked);
  void read_on(const std::shared_ptr<Reading>& reading);
  void answer_from(const Reading& reading);
  void fail(const Reading& reading, plan::Failed how);
  void end_reading(const std::string& ns);
  void answer(Record& record, const plan::ResolveDefinition& action, const Catalog::Choice& chosen);
  void note_change(const std::string& ns, const std::string& name, int64_t revision);

  const Context& context_;
  Records& records_;
  Requests& requests_;
  // A namespace has one reading at a time. It may be too old for a job that asks while it is under way.
  std::set<std::string> being_read_;
  std::map<std::string, Asked> asked_meanwhile_;
};

}  // namespace batchjob::control
