#pragma once

#include <unordered_map>

#include "control/context.h"
#include "control/records.h"
#include "kube/watcher.h"
#include "model/pod_identity.h"

namespace batchjob::control {

/// Tells the planner what pods and their events show. Give it pods only when BatchJobs and Jobs have been listed.
class PodIntake {
 public:
  static constexpr kube::Selector kWatched{.labels = label::kTracked};
  /// Among these is any live pod of ours that has lost its label.
  static constexpr kube::Selector kUnwatched{
      .labels = "!batchjob.dev/tracked",
      .fields = "spec.restartPolicy=Never,status.phase!=Succeeded,status.phase!=Failed"};
  /// Warnings about pods, bar the scheduler's, which are many and are in the pod's status too.
  static constexpr std::string_view kWarnings = "type=Warning,involvedObject.kind=Pod,reason!=FailedScheduling";
  static constexpr std::string_view kAttachments = "reason=SuccessfulAttachVolume,involvedObject.kind=Pod";

  /// `expect` takes a pod that the watch is yet to show.
  PodIntake(const Context& context, Records& records, kube::OnObject expect)
      : context_(context), records_(records), expect_(std::move(expect)) {}

  void observe(const Json& pod);
  /// One of `kUnwatched`.
  void observe_unwatched(const Json& pod);
  /// Reads a pod that may exist though no list has it, since it has lost its label and ended. `done` is called after
  /// that.
  void look_up(const kube::ObjectRef& pod, const kube::Loop::Task& done, Backoff backoff = {200ms, 5s});
  [[nodiscard]] bool is_looking_up() const { return !look_ups_.empty(); }

  /// We created it. Only its metadata is needed.
  void created(const Json& pod);
  /// It was deleted, or else it has lost the label that we watch by.
  void left_watch(const kube::ObjectRef& pod);
  /// Whether a pod that has the name of this launch's is its attempt.
  [[nodiscard]] bool is_attempt(const Launch& launch, const Json& pod) const;

  void observe_event(const Json& event);
  void forget_event(const kube::ObjectRef& event);

 private:
  /// A pod that the watch does not show is read again and again, until it does or the pod is released.
  struct Unwatched {
    Backoff backoff{200ms, 5s};
    kube::Handle next_read;
  };

  [[nodiscard]] std::optional<JobId> job_of(const Json& pod, const PodIdentity& identity) const;
  void read(const kube::ObjectRef& pod);
  void take_read(const kube::ObjectRef& ref, const kube::Response& response);
  void forget(const std::string& uid);

  const Context& context_;
  Records& records_;
  kube::OnObject expect_;
  std::map<std::string, kube::Handle> look_ups_;                 // by the pod's path
  std::unordered_map<std::string, Unwatched> unwatched_;         // by UID
  std::unordered_map<std::string, std::string> pods_of_events_;  // all by UID
};

}  // namespace batchjob::control
