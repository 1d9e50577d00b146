#pragma once

#include "gateway/errors.h"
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

  /// Null if the API server has none either.
  [[nodiscard]] JobPointer job(const std::string& id) const;
  /// Asks the API server for the objects with this name, for when one was not found that a watch may be about to bring.
  void refresh(const client::Kind& kind, const std::string& reference) const;

  /// Throws InputError if the field is not set, or is not text.
  [[nodiscard]] const std::string& required(const char* field) const;
  /// A list of up to 100 texts, which may be absent.
  [[nodiscard]] std::vector<std::string> names(const char* field) const;
  /// Every object that has this name or ARN.
  [[nodiscard]] std::vector<Json> namesakes(const client::Kind& kind, const std::string& reference) const;
  /// The queue or environment, or the definition if the reference has a revision. Throws InputError if there is none.
  [[nodiscard]] Json the(const client::Kind& kind, const std::string& reference) const;
  /// Of the definitions with this name, active or not; 0 if there is none.
  [[nodiscard]] int64_t highest_revision(const std::string& name) const;
  /// Merges `patch` into the object. Throws InputError if it is gone.
  Json change(const client::Kind& kind, const Json& object,
              const std::function<Json(const Json&)>& patch) const;  // NOLINT(modernize-use-nodiscard)
};

/// One page of a listing whose items come in the order of their keys. Its token stays good as items come and go.
class Page {
 public:
  /// Throws InputError.
  Page(const Json& request, int64_t most);

  /// Items up to this key were on earlier pages.
  [[nodiscard]] const std::string& after() const { return after_; }
  /// Offers the next item. False once the page is full.
  bool add(const std::string& key, const std::function<Json()>& item);
  [[nodiscard]] Json reply(const std::string& field) &&;

 private:
  std::string after_;
  std::string last_;
  size_t size_;
  Json items_ = Json::array();
  bool more_ = false;
};

inline constexpr size_t kMaxTags = 50;

Json tags_of(const Json& object);
/// Throws InputError.
void check_tags(const Json& tags);

// In jobs.cc.
Json submit_job(const Call& call);
/// `field` is cancel or terminate.
Json stop_job(const Call& call, const char* field);

// In job_listing.cc.
Json describe_jobs(const Call& call);
Json list_jobs(const Call& call);

// In definitions.cc.
Json register_job_definition(const Call& call);
Json describe_job_definitions(const Call& call);
Json deregister_job_definition(const Call& call);

// In capacity.cc, for queues and compute environments.
Json create_capacity(const Call& call, const client::Kind& kind);
Json describe_capacity(const Call& call, const client::Kind& kind);
Json update_capacity(const Call& call, const client::Kind& kind);
Json delete_capacity(const Call& call, const client::Kind& kind);

// In tags.cc. The request has `resourceArn`, and `tags` or `tagKeys`.
Json list_tags(const Call& call);
Json change_tags(const Call& call);

}  // namespace batchjob::gateway
