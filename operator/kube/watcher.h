#pragma once

#include <unordered_map>

#include "kube/lister.h"

namespace batchjob::kube {

struct Selector {
  std::string_view labels{};
  std::string_view fields{};
};

/// Follows a collection for ever: it lists, watches, resumes a broken watch, and lists again when it must.
/// Destroy it only while it is synced, or once its loop has stopped.
class Watcher {
 public:
  struct Handlers {
    /// An object as it is now, or as it was last. The same version may come again.
    OnObject changed;
    /// It was deleted, or no longer matches the selector.
    std::function<void(const ObjectRef&)> gone;
    Loop::Task synced = [] {};
    Loop::Task failed = [] {};
  };

  Watcher(Client& client, const Resource& resource, std::string_view ns, const Selector& selector, Handlers handlers);

  /// Whether the first list is complete. From then on, what was passed on is the collection as it was at some moment,
  /// since a later list is passed on all at once.
  [[nodiscard]] bool listed() const { return listed_; }
  /// False while a list is due or under way.
  [[nodiscard]] bool synced() const { return synced_; }
  /// Why the last list or watch failed, or "".
  [[nodiscard]] const std::string& failure() const { return failure_; }

  /// Says that we created this object, so that `gone` is called even if it comes and goes between two watches.
  void expect(const ObjectRef& object, ResourceVersion version);

 private:
  struct Known {
    std::string ns;
    std::string name;
    ResourceVersion version = 0;
    bool passed_on = false;  ///< If not, it is only expected.
    bool listed = false;
  };

  void start_list();
  void take_listed(const Json& object);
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
  std::vector<std::string> held_back_;  // what a list after the first has found changed, as text
  bool listed_ = false;
  bool synced_ = false;
  std::string failure_;
  Duration watch_started_{};
  Backoff backoff_{200ms, 15s};
  Handle pending_;
};

}  // namespace batchjob::kube
