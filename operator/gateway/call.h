#pragma once

#include "gateway/errors.h"
#include "gateway/job_description.h"
#include "gateway/store.h"

namespace batchjob::gateway {

using Deadline = std::chrono::steady_clock::time_point;

/// A call needs the API server, and may not wait for it.
struct NotInMemory {};

/// One verified request.
struct Call {
  Store& store;
  const Json& request;
  std::string region;
  Time now;
  Duration job_ttl;
  /// Until when it may ask the API server for what a watch has not brought. With none, that throws NotInMemory.
  std::optional<Deadline> may_ask_until;

  /// Throws if there is none left.
  [[nodiscard]] Duration time_to_ask() const;

  /// Null if the API server has none either.
  [[nodiscard]] JobPointer job(const std::string& id) const;
  /// As `read_job_id`, but `id:NAME` stands for the one child with that name.
  [[nodiscard]] ChildRef job_id(const std::string& reference) const;
  /// Jobs with no queue are in "default".
  [[nodiscard]] std::vector<JobPointer> jobs_in(const std::string& queue) const;
  /// Asks the API server if the watch has not brought `count` of them.
  [[nodiscard]] client::Pages pages(const std::string& stem, int64_t count) const;
  [[nodiscard]] JobSources sources() const;
  /// Asks the API server for the objects with this name, for when one was not found that a watch may be about to bring.
  void refresh(const client::Kind& kind, const std::string& reference) const;

  /// Throws InputError if the field is not set, or is not text.
  [[nodiscard]] const std::string& required(const char* field) const;
  /// A list of up to 100 texts, which may be absent.
  [[nodiscard]] std::vector<std::string> names(const char* field) const;
  /// Every object that has this name or ARN.
  [[nodiscard]] std::vector<Json> namesakes(const client::Kind& kind, const std::string& reference) const;
  /// The same, but it asks the API server if it finds none.
  [[nodiscard]] std::vector<Json> fresh_namesakes(const client::Kind& kind, const std::string& reference) const;
  /// The one object. A definition's reference must have a revision. Throws InputError if there is none.
  [[nodiscard]] Json existing(const client::Kind& kind, const std::string& reference) const;
  /// Of the definitions with this name, active or not; 0 if there is none.
  [[nodiscard]] int64_t highest_revision(const std::string& name) const;
  /// Merges `patch` into the object. Throws InputError if it is gone.
  Json change(const client::Kind& kind, const Json& object,
              const std::function<Json(const Json&)>& patch) const;  // NOLINT(modernize-use-nodiscard)
};

}  // namespace batchjob::gateway
