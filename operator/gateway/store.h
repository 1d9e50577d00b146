#pragma once

#include <set>

#include "client/changes.h"
#include "client/children.h"
#include "client/jobs.h"
#include "gateway/log_pod.h"
#include "model/catalog.h"

namespace batchjob::gateway {

using client::JobPointer;

/// A copy of the namespace that watches keep up to date, and that our own writes enter at once. Any thread may use it.
class Store {
 public:
  Store(client::Session& session, std::string ns);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store() { to.session.stop(); }

  /// Whether everything has been listed once.
  [[nodiscard]] bool ready() const;

  /// Takes in what a write returned, and returns it.
  Json put(const client::Kind& kind, Json object);
  /// For any kind but jobs.
  void erase(const client::Kind& kind, const kube::ObjectRef& object);

  [[nodiscard]] const client::Jobs& jobs() const { return jobs_; }
  [[nodiscard]] client::Pods pods_of(const client::KnownJob& job, const ChildRef& which) const;

  /// Null unless a pod of ours has this name, and a container of it has started.
  [[nodiscard]] LogPodPointer log_pod(const std::string& name) const;
  [[nodiscard]] std::vector<LogPodPointer> log_pods() const;
  [[nodiscard]] client::Pages pages_of(const std::string& stem) const;
  void put_page(const Json& object);

  /// Runs `read` on the objects of a kind other than jobs, under the lock.
  template <typename Read>
  auto with_catalog(const client::Kind& kind, const Read& read) const {
    const std::scoped_lock lock(mutex_);
    return read(catalogs_.at(&kind));
  }

  /// Held across a read and the write that depends on it, so that calls about one name do not conflict with each other.
  [[nodiscard]] std::unique_lock<std::mutex> lock_name(const std::string& name) {
    return std::unique_lock(name_locks_.at(std::hash<std::string>()(name) % name_locks_.size()));
  }

  const client::Destination to;

 private:
  void put_pod(const Json& pod);
  void erase_pod(const kube::ObjectRef& deleted);
  void erase_page(const std::string& uid);

  std::array<std::mutex, 251> name_locks_;
  client::Jobs jobs_{client::KnownJob::Keep::SummaryAndText};
  mutable std::mutex mutex_;  // for all that follows
  std::map<const client::Kind*, Catalog> catalogs_;
  std::map<std::string, client::JobPods> pods_;                            // by the stem of the job's names
  std::unordered_map<std::string, std::pair<std::string, PodId>> places_;  // by the pod's UID
  std::map<std::string, LogPodPointer> log_pods_;                          // by name
  std::map<std::string, client::Pages> pages_;                             // by stem
  std::unordered_map<std::string, std::shared_ptr<const HistoryPage>> pages_by_uid_;
  client::RecentlyDeleted deleted_;
  std::set<std::string_view> listed_;
  std::list<kube::Watcher> watchers_;
};

}  // namespace batchjob::gateway
