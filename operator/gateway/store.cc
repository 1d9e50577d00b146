#include "gateway/store.h"

#include "model/read_pod.h"

namespace batchjob::gateway {

using client::Kind;

Store::Store(client::Session& session, std::string ns) : to{session, std::move(ns)} {
  catalogs_.try_emplace(&client::kDefinitionKind, Unusable::Subject::Definition);
  catalogs_.try_emplace(&client::kQueueKind, Unusable::Subject::Queue);
  catalogs_.try_emplace(&client::kEnvironmentKind, Unusable::Subject::Environment);
  jobs_.watch(session, to.ns);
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
      if (!catalogs_.contains(kind)) continue;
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
  return jobs_.listed() && listed_.size() == catalogs_.size() + 1;  // and the pods
}

Json Store::put(const Kind& kind, Json object) {
  if (&kind == &client::kJobKind) {
    jobs_.put(object);
    return object;
  }
  const std::scoped_lock lock(mutex_);
  if (!deleted_.contains(text(object, "metadata", "uid"))) catalogs_.at(&kind).put(object);
  return object;
}

void Store::erase(const Kind& kind, const kube::ObjectRef& object) {
  const std::scoped_lock lock(mutex_);
  deleted_.add(object.uid);
  catalogs_.at(&kind).erase(object.uid);
}

client::Pods Store::pods_of(const client::KnownJob& job, Index index) const {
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
  places_[state.uid] = {identity->stem, identity->id};
  ObservedPod& known = pods_[{identity->stem, identity->id}];
  if (known.uid != state.uid) known = {};
  plan::merge_sighting(known, std::move(state));
}

void Store::erase_pod(const std::string& uid) {
  const std::scoped_lock lock(mutex_);
  const auto place = places_.extract(uid);
  if (place.empty()) return;
  const auto pod = pods_.find(place.mapped());
  if (pod != pods_.end() && pod->second.uid == uid) pods_.erase(pod);
}

}  // namespace batchjob::gateway
