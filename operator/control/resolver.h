#pragma once

#include <variant>

#include "control/record.h"
#include "model/catalog.h"

namespace batchjob::control {

/// Gives each job its own copy of the definition that it names: once, and again at each rerun.
class Resolver {
 public:
  explicit Resolver(const Context& context);

  /// Whether the job has what it needs. If not, it is touched when that may have changed.
  bool resolve(Record& record);

  Catalog definitions;

 private:
  /// Each with the definition that it named when it asked.
  using Records = std::vector<std::pair<std::weak_ptr<Record>, std::string>>;

  struct Lookups {
    Records next;
    bool listing = false;
  };

  /// One reading from the API server, for all the jobs of a namespace that were waiting when it began.
  struct Reading {
    std::string ns;
    Records records;
    std::vector<std::string> queries;  ///< Those not sent yet.
    Catalog listed;
  };

  void look_up(const std::string& ns);
  void read_on(const std::shared_ptr<Reading>& reading);
  void end_reading(const Reading& reading, const kube::Response& response);
  /// Whether the job now has a copy.
  bool conclude(Record& record, const std::variant<const Json*, std::string>& chosen);
  void changed(const std::string& ns, const std::string& name, int64_t revision);

  const Context& context_;
  std::map<std::pair<std::string, std::string>, std::map<std::string, std::weak_ptr<Record>>> waiting_;
  std::map<std::string, Lookups> lookups_;  // by namespace
};

}  // namespace batchjob::control
