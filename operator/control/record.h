#pragma once

#include <map>
#include <memory>

#include "control/retries.h"
#include "kube/events.h"
#include "kube/watcher.h"
#include "model/indexed_job.h"
#include "model/names.h"
#include "plan/planner.h"

namespace batchjob::control {

/// One kind of request that is made one at a time, and less often while it fails.
struct Errand {
  Retries::Kind kind;
  bool busy = false;
  bool refused = false;  ///< The last time.
  Backoff backoff{50ms, 15s};
  kube::Handle retry{};  ///< Set from a failure until the next try may start.

  [[nodiscard]] bool ready() const { return !busy && !retry; }
};

/// The Kubernetes Job of one run.
struct Run {
  std::string uid;
  kube::ResourceVersion version = 0;
  int64_t generation = 0;
  JobActivity activity;
  bool deleting = false;
  bool ended = false;
  int64_t parallelism = 0;
  Json pod_template;  ///< Dropped when it ends.
  std::string own_containers;
  Needs needs;
  size_t status_digest = 0;
  Duration mirrored_at{};
  Errand write{Retries::Kind::WriteJob};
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
  bool faulted = false;  ///< An exception has stopped the job, until its spec changes.
  std::string spec;      ///< As text, which is far smaller than parsed JSON.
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
  Errand status{Retries::Kind::WriteStatus};

  std::map<int64_t, Run> runs;
  Errand expansion{Retries::Kind::CreateJob};
  Errand removal{Retries::Kind::DeleteBatchJob};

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
  Retries& retries;
  /// Asks for a step, soon. Call it after telling the planner anything.
  kube::Loop::Task wake;
  /// Stops a job on which the operator has failed, and says so in its status.
  std::function<void(Record&, const std::string& error)> on_fault;

  /// Runs `work`. If that throws, this job stops and the others go on.
  template <typename Work>
  void guard(Record& record, const Work& work) const try {
    work();
  } catch (const std::exception& error) {
    on_fault(record, error.what());
  }

  /// Has the record looked at in the next step, or in one at `uptime`.
  void touch(Record& record) const;
  void touch_at(Record& record, Duration uptime) const;

  /// Ends an errand that failed. The record is touched when it may be tried again.
  void failed(Record& record, Errand& errand, const kube::Response& response) const;
  void succeeded(const Record& record, Errand& errand) const;

  /// Sends a request about a live job. The reply is dropped if the job is no longer one.
  void send(Record& record, kube::Lane lane, kube::Request request,
            std::function<void(Record&, const kube::Response&)> on_response) const;
};

kube::Event ignored_fields_event(const std::vector<std::string>& fields);

}  // namespace batchjob::control
