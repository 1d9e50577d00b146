#include "kube/watcher.h"

#include <spdlog/spdlog.h>

#include <utility>

namespace batchjob::kube {
namespace {

/// Short, because the end of a watch is how a dead connection is noticed.
constexpr Duration kWatchLength = 60s;
constexpr Duration kWatchGrace = 10s;

std::string parameter(std::string_view name, std::string_view value) {
  return value.empty() ? "" : fmt::format("&{}={}", name, escape(value));
}

}  // namespace

Watcher::Watcher(Client& client, const Resource& resource, std::string_view ns, const Selector& selector,
                 Handlers handlers)
    : client_(client),
      path_(resource.path(ns)),
      query_(parameter("labelSelector", selector.labels) + parameter("fieldSelector", selector.fields)),
      handlers_(std::move(handlers)) {
  start_list();
}

void Watcher::expect(const ObjectRef& object, ResourceVersion version) {
  if (known_.contains(object.uid)) return;
  if (version <= version_) {
    handlers_.gone(object);
  } else {
    known_[object.uid] = {.ns = object.ns, .name = object.name, .version = version};
  }
}

void Watcher::pass_on(const Json& object) {
  ObjectRef ref = ref_of(object);
  known_[ref.uid] = {std::move(ref.ns), std::move(ref.name), version_of(object), true, true};
  try {
    handlers_.changed(object);
  } catch (const std::exception& error) {
    spdlog::error("Passing over {}/{}: {}", path_, text(object, "metadata", "name"), error.what());
  }
}

void Watcher::start_list() {
  synced_ = false;
  held_back_.clear();
  for (auto& [uid, known] : known_) known.listed = false;
  list(
      client_, path_, query_, [this](const Json& object) { take_listed(object); },
      [this](const Response& response, ResourceVersion version) {
        if (response.ok()) {
          end_list(version);
        } else {
          retry(response, &Watcher::start_list);
        }
      });
}

void Watcher::take_listed(const Json& object) {
  const auto known = known_.find(text(object, "metadata", "uid"));
  if (!listed_) {
    pass_on(object);
  } else if (known != known_.end() && known->second.passed_on && known->second.version == version_of(object)) {
    known->second.listed = true;
  } else {
    held_back_.push_back(serialize(object));
  }
}

void Watcher::end_list(ResourceVersion version) {
  version_ = version;
  for (const std::string& object : std::exchange(held_back_, {})) pass_on(parse_json(object));
  std::vector<ObjectRef> missing;
  for (const auto& [uid, known] : known_) {
    if (!known.listed && known.version <= version) missing.push_back({known.ns, known.name, uid});
  }
  for (const ObjectRef& object : missing) {
    known_.erase(object.uid);
    handlers_.gone(object);
  }
  listed_ = true;
  synced_ = true;
  failure_.clear();
  handlers_.synced();
  start_watch();
}

void Watcher::start_watch() {
  const Duration length = client_.loop().jitter(kWatchLength);
  Request request = get(fmt::format("{}?watch=true&allowWatchBookmarks=true&resourceVersion={}&timeoutSeconds={}{}",
                                    path_, version_, length / 1s, query_));
  request.deadline = length + kWatchGrace;
  watch_started_ = client_.loop().uptime();
  pending_ = client_.transport().send(
      std::move(request), [this](const Response& response) { end_watch(response); },
      [this](std::string_view line) { handle_event(line); });
}

void Watcher::handle_event(std::string_view line) {
  const Json event = parse_json(line);
  const std::string& type = text(event, "type");
  const Json& object = at(event, "object");
  if (type == "ERROR" || version_of(object) == 0) {
    end_watch({.status = static_cast<int>(integer(object, "code").value_or(500)), .body = serialize(object)});
    return;
  }
  backoff_.reset();
  failure_.clear();
  version_ = version_of(object);
  if (type == "BOOKMARK") return;
  pass_on(object);
  if (type != "DELETED") return;
  const ObjectRef ref = ref_of(object);
  known_.erase(ref.uid);
  handlers_.gone(ref);
}

void Watcher::end_watch(const Response& response) {
  const bool version_too_large = response.body.find("ResourceVersionTooLarge") != std::string::npos;
  if (response.status == 410 || version_too_large) {
    synced_ = false;
    retry(response, &Watcher::start_list);
  } else if (response.ok() && client_.loop().uptime() - watch_started_ >= 1s) {
    backoff_.reset();
    failure_.clear();
    start_watch();
  } else {
    retry(response, &Watcher::start_watch);
  }
}

void Watcher::retry(const Response& failure, void (Watcher::*step)()) {
  if (!failure.ok() && failure.status != 410) {
    failure_ = message_of(failure);
    spdlog::warn("Following {}: {}", path_, failure_);
    handlers_.failed();
  }
  Loop& loop = client_.loop();
  pending_ = loop.after(loop.jitter(std::max(backoff_.next(), failure.retry_after)), [this, step] { (this->*step)(); });
}

}  // namespace batchjob::kube
