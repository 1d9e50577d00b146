#include "kube/events.h"

#include <spdlog/spdlog.h>

#include "base/text.h"

namespace batchjob::kube {
namespace {

constexpr size_t kMaxWaitingEvents = 1000;
constexpr Duration kEventPatience = 1min;

}  // namespace

void EventRecorder::record(const Resource& resource, const ObjectRef& object, const Event& event) {
  const std::string message = head(event.message, 1024);
  spdlog::info("{} {}/{}: {}: {}", resource.kind, object.ns, object.name, event.reason, message);
  if (waiting_.size() >= kMaxWaitingEvents) return;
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
  waiting_.emplace_back(client_.loop().uptime(), metadata_only(post(kEvents.path(object.ns), body)));
}

std::optional<Duration> EventRecorder::due() const {
  if (waiting_.empty()) return std::nullopt;
  return client_.lull(waiting_.front().first, kEventPatience);
}

void EventRecorder::send_next() {
  client_.send(Lane::Spare, std::move(waiting_.front().second), [](const Response& response) {
    if (!response.ok()) spdlog::debug("An event was dropped: {}", message_of(response));
  });
  waiting_.pop_front();
}

}  // namespace batchjob::kube
