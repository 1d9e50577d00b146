#include "kube/events.h"

#include <spdlog/spdlog.h>

#include "base/text.h"

namespace batchjob::kube {
namespace {

constexpr size_t kMaxWaitingEvents = 1000;
/// A namespace may have this many waiting, however many the others have.
constexpr size_t kEventsKeptForEach = 20;

}  // namespace

void EventRecorder::record(const Resource& resource, const ObjectRef& object, const Event& event) {
  const std::string message = head(event.message, 1024);
  spdlog::info("{} {}/{}: {}: {}", resource.kind, object.ns, object.name, event.reason, message);
  if (backlog_.size() >= kMaxWaitingEvents && backlog_.size(object.ns) >= kEventsKeptForEach) return;
  const std::string now = format_time(client_.loop().now());
  const Json body = {
      {"metadata", {{"name", fmt::format("{:.200}{:x}", object.name + '.', client_.loop().random())}}},
      {"involvedObject",
       {{"apiVersion", resource.api_version},
        {"kind", resource.kind},
        {"namespace", object.ns},
        {"name", object.name},
        {"uid", object.uid}}},
      {"type", event.warning ? "Warning" : "Normal"},
      {"reason", event.reason},
      {"message", message},
      {"source", {{"component", component_}}},
      {"firstTimestamp", now},
      {"lastTimestamp", now},
      {"count", 1},
  };
  backlog_.add(object.ns, [this, request = metadata_only(post(kEvents.path(object.ns), body))](Lane lane) {
    client_.send(lane, request, [](const Response& response) {
      if (!response.ok()) spdlog::debug("An event was dropped: {}", message_of(response));
    });
  });
}

}  // namespace batchjob::kube
