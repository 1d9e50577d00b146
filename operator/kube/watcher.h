#pragma once

#include <unordered_map>

#include "kube/lister.h"

namespace batchjob::kube {

struct Selector {
  std::string_view labels{};
  std::string_view fields{};
};

/// Follows a collection for ever: it lists, watches, resumes a broken watch, and lists again when it must.
class Watcher {
 public:
  struct Handlers {
    /// An object as it is now, or as it was last. The same version may come again.
    OnObject changed;
    /// It was deleted, or no longer matches the selector.
    std::function<void(const ObjectRef&)> gone;
    Loop::Task synced = [] {};
  };

  Watcher(Client& client, const Resource& resource, std::string_view ns, const Selector& selector, Handlers handlers);

  /// False while a list is due or under way, when what was passed on mixes the old and the new.
  [[nodiscard]] bool synced() const { return synced_; }

  /// Says that we created this object, so that `gone` is called even if it comes and goes between two watches.
  void expect(const ObjectRef& object, ResourceVersion version);

 private:
  struct Known {
    std::string ns;
    std::string name;
    ResourceVersion version = 0;
    bool listed = false;
  };

  void start_list();
  void end_list(ResourceVersion version);
  void start_watch();
  void handle_event(std::string_view line);
  void end_watch(const Response& response);
  void retry(const Response& failure, void (Watcher::*step)());
  void pass_on(const Json& object);

  Client& client_;
  std::string path_;
  std::string query_;
  Handlers handlers_;
  std::unordered_map<std::string, Known> known_;
  ResourceVersion version_ = 0;
  bool synced_ = false;
  Duration watch_started_{};
  Backoff backoff_{200ms, 15s};
  Handle pending_;
};

}  // namespace batchjob::kube
