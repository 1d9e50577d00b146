#pragma once

#include <mutex>

#include "client/job_summary.h"
#include "client/recently_deleted.h"
#include "client/session.h"
#include "kube/watcher.h"

namespace batchjob::client {

/// One version of a BatchJob. It never changes, so it may be read with no lock.
struct KnownJob {
  /// `text` is the whole object, which is far smaller so than parsed.
  enum class Keep : uint8_t { Summary, SummaryAndText };

  KnownJob(const Json& object, Keep keep);

  JobSummary summary;
  kube::ResourceVersion version = 0;
  std::string stem;  ///< Of the names of its pods.
  std::string text;
};

using JobPointer = std::shared_ptr<const KnownJob>;

/// The view of jobs that the plugin and the gateway work from. A watch, a list or the replies to writes fill it, in any
/// order. Any thread may use it.
class Jobs {
 public:
  explicit Jobs(KnownJob::Keep keep = KnownJob::Keep::Summary) : keep_(keep) {}
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  /// If it watches, this stops the session.
  ~Jobs();

  /// Keeps it up to date with the namespace from now on.
  void watch(Session& session, const std::string& ns, const kube::Selector& selector = {});
  /// Whether that watch has listed the namespace once.
  [[nodiscard]] bool listed() const;
  /// Rises with each change.
  [[nodiscard]] uint64_t changes() const;

  /// An older version than the one that is kept changes nothing.
  void put(const Json& object);
  void erase(const kube::ObjectRef& object);

  /// Null if there is none.
  [[nodiscard]] JobPointer find(const std::string& ns, const std::string& name) const;
  /// In the order of their namespaces and names.
  [[nodiscard]] std::vector<JobPointer> those_where(const std::function<bool(const JobSummary&)>& wanted) const;
  /// The job that an entry of `dependsOn` is bound to. Null if it is unbound, or that job is deleted.
  [[nodiscard]] JobPointer prerequisite(const JobSummary& dependent, size_t entry) const;

  /// Has the job's last version kept, even once it is deleted.
  void keep_last_of(const std::string& uid);
  /// Null unless that was asked for, and a version has been seen since.
  [[nodiscard]] JobPointer last_of(const std::string& uid) const;

 private:
  KnownJob::Keep keep_;
  mutable std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, JobPointer> by_name_;  // with the namespace
  std::map<std::string, JobPointer> last_versions_;                    // by UID
  RecentlyDeleted deleted_;
  uint64_t changes_ = 0;
  bool listed_ = false;
  Session* session_ = nullptr;
  std::optional<kube::Watcher> watcher_;
};

}  // namespace batchjob::client
