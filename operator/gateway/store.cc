#include "gateway/store.h"

#include "model/definition.h"
#include "model/read_pod.h"

namespace batchjob::gateway {

using client::Kind;

StoredJob::StoredJob(Json object)
    : id(batchjob::text(object, "metadata", "name")),
      uid(batchjob::text(object, "metadata", "uid")),
      stem(name_stem({"", id, uid})),
      version(kube::version_of(object)),
      name(aws_name(object, "jobName")) {
  const client::JobSummary job(object);
  const Json& notes = at(object, "metadata", "annotations");
  queue = job.spec.queue.empty() ? kDefaultName : job.spec.queue;
  share = batchjob::text(object, "spec", "shareIdentifier");
  for (const Json* source : {&at(notes, annotation::kDefinition), &at(std::as_const(object), "status", "jobDefinition"),
                             &at(std::as_const(object), "spec", "jobDefinition")}) {
    if (definition.empty()) definition = name_in(as_text(*source));
  }
  if (definition.empty()) definition = "inline:1";
  created_ms = integer(notes, annotation::kSubmitted).value_or(job.created.time_since_epoch().count());
  is_array = job.spec.is_array;
  const bool active = job.phase > Phase::Submitted && job.phase < Phase::Succeeded;
  phase = job.spec.is_array && active ? Phase::Pending : job.phase;
  object["metadata"].erase("managedFields");
  text = serialize(object);
}

Store::Store(client::Session& session, std::string ns) : to{session, std::move(ns)} {
  catalogs_.try_emplace(&client::kDefinitionKind, Unusable::Subject::Definition);
  catalogs_.try_emplace(&client::kQueueKind, Unusable::Subject::Queue);
  catalogs_.try_emplace(&client::kEnvironmentKind, Unusable::Subject::Environment);
  session.on_loop([this](kube::Client& connection) {
    const auto follow = [&](const Resource& resource, std::string_view labels, kube::OnObject changed,
                            std::function<void(const kube::ObjectRef&)> gone) {
      const auto synced = [this, &resource] {
        const std::scoped_lock lock(mutex_);
        listed_.insert(resource.kind);
      };
      watchers_.emplace_back(connection, resource, to.ns, kube::Selector{labels},
                             kube::Watcher::Handlers{std::move(changed), std::move(gone), synced});
    };
    for (const Kind* kind : client::kKinds) {
      follow(
          kind->resource, "", [this, kind](const Json& object) { put(*kind, object); },
          [this, kind](const kube::ObjectRef& object) { erase(*kind, object); });
    }
    follow(
        kube::kPods, label::kJobName, [this](const Json& pod) { put_pod(pod); },
        [this](const kube::ObjectRef& pod) { erase_pod(pod.uid); });
  });
}

bool Store::ready() const {
  const std::scoped_lock lock(mutex_);
  return listed_.size() == client::kKinds.size() + 1;
}

Json Store::put(const Kind& kind, Json object) {
  const JobPointer job = &kind == &client::kJobKind ? std::make_shared<StoredJob>(object) : nullptr;
  const std::scoped_lock lock(mutex_);
  if (std::ranges::count(erased_, text(object, "metadata", "uid")) > 0) return object;
  if (!job) {
    catalogs_.at(&kind).put(object);
  } else if (JobPointer& kept = jobs_[job->id]; !kept || kept->version < job->version) {
    kept = job;
  }
  return object;
}

void Store::erase(const Kind& kind, const kube::ObjectRef& object) {
  const std::scoped_lock lock(mutex_);
  erased_.push_back(object.uid);
  if (&kind != &client::kJobKind) {
    catalogs_.at(&kind).erase(object.uid);
  } else if (const auto job = jobs_.find(object.name); job != jobs_.end() && job->second->uid == object.uid) {
    jobs_.erase(job);
  }
}

JobPointer Store::job(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = jobs_.find(id);
  return found == jobs_.end() ? nullptr : found->second;
}

std::vector<JobPointer> Store::jobs_in(const std::string& queue) const {
  const std::scoped_lock lock(mutex_);
  std::vector<JobPointer> found;
  for (const auto& [id, job] : jobs_) {
    if (job->queue == queue) found.push_back(job);
  }
  return found;
}

client::Pods Store::pods_of(const StoredJob& job, Index index) const {
  const std::scoped_lock lock(mutex_);
  client::Pods found;
  for (auto pod = pods_.lower_bound({job.stem, {index, 0}}), end = pods_.lower_bound({job.stem, {index + 1, 0}});
       pod != end; ++pod) {
    found.emplace(pod->first.second, pod->second);
  }
  return found;
}

void Store::put_pod(const Json& pod) {
  const auto identity = identify_pod(pod);
  if (!identity || !identity->run) return;
  ObservedPod state = read_pod(pod, *identity);
  if (state.exit) state.exit->log = {};
  const std::scoped_lock lock(mutex_);
  ObservedPod& known = pods_[places_[state.uid] = {identity->stem, identity->id}];
  if (known.uid != state.uid) known = {};
  plan::merge_sighting(known, std::move(state));
}

void Store::erase_pod(const std::string& uid) {
  const std::scoped_lock lock(mutex_);
  const auto place = places_.extract(uid);
  if (const auto pod = place ? pods_.find(place.mapped()) : pods_.end(); pod != pods_.end() && pod->second.uid == uid)
    pods_.erase(pod);
}

}  // namespace batchjob::gateway
