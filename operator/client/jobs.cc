#include "client/jobs.h"

#include "model/names.h"

namespace batchjob::client {

KnownJob::KnownJob(const Json& object, Keep keep)
    : summary(object), version(kube::version_of(object)), stem(name_stem(summary.id)) {
  if (keep == Keep::Summary) return;
  Json kept = object;
  kept["metadata"].erase("managedFields");
  text = serialize(kept);
}

Jobs::~Jobs() {
  if (session_ != nullptr) session_->stop();
}

void Jobs::watch(Session& session, const std::string& ns, const kube::Selector& selector) {
  const auto note_listed = [this] {
    const std::scoped_lock lock(mutex_);
    listed_ = true;
    ++changes_;
  };
  session_ = &session;
  session.on_loop([&](kube::Client& client) {
    watcher_.emplace(
        client, kBatchJobs, ns, selector,
        kube::Watcher::Handlers{std::bind_front(&Jobs::put, this), std::bind_front(&Jobs::erase, this), note_listed});
  });
}

bool Jobs::listed() const {
  const std::scoped_lock lock(mutex_);
  return listed_;
}

uint64_t Jobs::changes() const {
  const std::scoped_lock lock(mutex_);
  return changes_;
}

void Jobs::put(const Json& object) {
  const JobPointer job = std::make_shared<KnownJob>(object, keep_);
  const JobId& id = job->summary.id;
  const std::scoped_lock lock(mutex_);
  if (deleted_.contains(id.uid)) return;
  JobPointer& kept = by_name_[{id.ns, id.name}];
  if (kept && job->version <= kept->version) return;
  kept = job;
  if (last_versions_.contains(id.uid)) last_versions_[id.uid] = job;
  ++changes_;
}

void Jobs::erase(const kube::ObjectRef& object) {
  const std::scoped_lock lock(mutex_);
  deleted_.add(object.uid);
  const auto found = by_name_.find({object.ns, object.name});
  if (found != by_name_.end() && found->second->summary.id.uid == object.uid) by_name_.erase(found);
  ++changes_;
}

JobPointer Jobs::find(const std::string& ns, const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = by_name_.find({ns, name});
  return found == by_name_.end() ? nullptr : found->second;
}

std::vector<JobPointer> Jobs::those_where(const std::function<bool(const JobSummary&)>& wanted) const {
  const std::scoped_lock lock(mutex_);
  std::vector<JobPointer> found;
  for (const auto& [name, job] : by_name_) {
    if (wanted(job->summary)) found.push_back(job);
  }
  return found;
}

JobPointer Jobs::prerequisite(const JobSummary& dependent, size_t entry) const {
  JobPointer namesake = find(dependent.id.ns, dependent.spec.dependencies.at(entry).job);
  if (!namesake || namesake->summary.id.uid != dependent.bindings.at(entry).uid) return nullptr;
  return namesake;
}

void Jobs::keep_last_of(const std::string& uid) {
  const std::scoped_lock lock(mutex_);
  last_versions_.try_emplace(uid);
}

JobPointer Jobs::last_of(const std::string& uid) const {
  const std::scoped_lock lock(mutex_);
  const auto found = last_versions_.find(uid);
  return found == last_versions_.end() ? nullptr : found->second;
}

}  // namespace batchjob::client
