#include "model/read_event.h"

#include "model/read_containers.h"

namespace batchjob {
namespace {

std::optional<PodEvent::Kind> kind_of_event(const Json& event) {
  using enum PodEvent::Kind;
  const std::string& reason = text(event, "reason");
  // These two are the controller manager's.
  if (reason == "FailedAttachVolume") return CannotAttach;
  if (reason == "SuccessfulAttachVolume") return Attached;

  static const std::map<std::string, PodEvent::Kind> kFromKubelets = {
      {"Evicted", Evicted},
      {"Preempting", Evicted},
      {"FailedMount", CannotSetUp},
      {"FailedMapVolume", CannotSetUp},
      {"FailedCreatePodSandBox", CannotSetUp},
      {"FailedCreatePodContainer", CannotSetUp},
      {"FailedPrepareDynamicResources", CannotSetUp},
      {"NetworkNotReady", CannotSetUp},
      {"Failed", ContainerFailed},
      {"InspectFailed", ContainerFailed},
  };
  const auto known = kFromKubelets.find(reason);
  const bool by_kubelet =
      text(event, "source", "component") == "kubelet" || text(event, "reportingComponent") == "kubelet";
  return by_kubelet && known != kFromKubelets.end() ? std::optional(known->second) : std::nullopt;
}

/// Each message about attaching names its volume first, in quotes.
std::string volume_in(const std::string& message) {
  const size_t open = message.find('"');
  return open == std::string::npos ? "" : message.substr(open + 1, message.find('"', open + 1) - open - 1);
}

}  // namespace

std::optional<PodEvent> read_pod_event(const Json& event) {
  using enum PodEvent::Kind;
  const auto kind = kind_of_event(event);
  if (!kind) return std::nullopt;
  // The older API for events has `firstTimestamp` and `lastTimestamp`, and the newer one the other two.
  const Time first = timestamp(event, "firstTimestamp")
                         .value_or(timestamp(event, "eventTime")
                                       .value_or(timestamp(event, "metadata", "creationTimestamp").value_or(Time())));
  const auto last = std::max(timestamp(event, "lastTimestamp"), timestamp(event, "series", "lastObservedTime"));
  const bool about_attaching = kind == CannotAttach || kind == Attached;
  return PodEvent{.kind = *kind,
                  .ns = text(event, "metadata", "namespace"),
                  .uid = text(event, "metadata", "uid"),
                  .pod_uid = text(event, "involvedObject", "uid"),
                  .cause = {kind == Evicted ? Cause::Kind::Disruption : Cause::Kind::CannotStart, cause_in(event)},
                  .first = first,
                  .last = last.value_or(first),
                  .volume = about_attaching ? volume_in(text(event, "message")) : ""};
}

}  // namespace batchjob
