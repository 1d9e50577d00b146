#pragma once

#include <map>
#include <memory>

#include "kube/events.h"
#include "kube/watcher.h"
#include "model/names.h"
#include "plan/planner.h"

namespace batchjob::control {

/// One kind of request that is made one at a time, and less often while it fails.
struct Errand {
  bool busy = false;
  Duration not_before{};  ///< In uptime.
  Backoff backoff{50ms, 15s};
};

/// The Kubernetes Job of one run.
struct Run {
  std::string uid;
  kube::ResourceVersion version = 0;
  Time created;
  bool deleting = false;
  bool ended = false;
  int64_t parallelism = 0;
  Json pod_template;  ///< Dropped when it ends.
  Needs needs;
  size_t status_digest = 0;
  Duration mirrored_at{};
  Errand write;
};

/// What a stored status tells users, to know which events are news.
struct Shown {
  int64_t run = 0;
  bool announced = false;
  Phase phase = Phase::Submitted;
  std::string reason{};
  std::vector<std::string> ignored_fields{};
};

/// A status that has been sent, and is not known to have landed.
struct SentStatus {
  std::string id;
  size_t digest = 0;
  Shown shown;
  Json mirrored;
};

/// What the control loop keeps of one BatchJob, beside the planner's Job.
struct Record : std::enable_shared_from_this<Record> {
  JobId id;
  plan::Job* job = nullptr;  ///< Null until the BatchJob is seen, and once it is being deleted.
  kube::ResourceVersion version = 0;
  int64_t generation = 0;
  std::string spec;  ///< As text, which is far smaller than parsed JSON.
  std::string definition_reference;
  Json definition;  ///< Its own copy: {reference, rerun, name, spec}.
  std::vector<std::string> ignored_fields;

  std::string status_id;  ///< Of the stored status; empty if it has none.
  size_t status_digest = 0;
  std::optional<SentStatus> sent;
  std::optional<Duration> write_due;
  Duration last_written = -1h;
  Duration last_waiting_event = -1h;
  Shown shown;
  Json mirrored;  ///< Of the stored status, while a Job has yet to show it.
  Errand status;

  std::map<int64_t, Run> runs;
  Errand expansion;
  Errand removal;

  Duration wake_at{};
  kube::Handle timer;

  [[nodiscard]] kube::ObjectRef ref() const { return {id.ns, id.name, id.uid}; }
  [[nodiscard]] bool live() const { return job != nullptr && job->state == plan::Job::State::Live; }
  /// Its spec with its definition filled in.
  [[nodiscard]] Json effective_spec() const;
};

/// What the parts of the control loop share.
struct Context {
  kube::Loop& loop;
  kube::Client& client;
  kube::EventRecorder& events;
  plan::Planner& planner;
  /// Asks for a step, soon. Call it after telling the planner anything.
  kube::Loop::Task wake;

  /// Has the record looked at in the next step, or in one at `uptime`.
  void touch(Record& record) const;
  void touch_at(Record& record, Duration uptime) const;

  /// Whether the errand may start now. If it is merely early, the record is touched when its time comes.
  bool ready(Record& record, const Errand& errand) const;
  /// Ends an errand that failed, and has it tried again later.
  void failed(Record& record, Errand& errand) const;

  /// Sends a request about a live job. The reply is dropped if the job is no longer one.
  void send(Record& record, kube::Lane lane, kube::Request request,
            std::function<void(Record&, const kube::Response&)> on_response) const;
};

kube::Event ignored_fields_event(const std::vector<std::string>& fields);

/// Whether a create was refused for what the object is, and not by a policy or a quota that may change.
bool is_invalid(const kube::Response& response);

}  // namespace batchjob::control
