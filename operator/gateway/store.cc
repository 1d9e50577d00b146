#include "gateway/store.h"

#include "model/read_pod.h"
#include "plan/attempt_result.h"

namespace batchjob::gateway {

using client::Kind;

Store::Store(client::Session& session, std::string ns) : to{session, std::move(ns)} {
  catalogs_.try_emplace(&client::kDefinitionKind, Unusable::Subject::Definition);
  catalogs_.try_emplace(&client::kQueueKind, Unusable::Subject::Queue);
  catalogs_.try_emplace(&client::kEnvironmentKind, Unusable::Subject::Environment);
  catalogs_.try_emplace(&client::kPolicyKind, Unusable::Subject::Policy);
  catalogs_.try_emplace(&client::kConsumableKind, Unusable::Subject::Consumable);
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
        [this](const kube::ObjectRef& pod) { erase_pod(pod); });
    follow(
        kPages, label::kHistoryOf, [this](const Json& page) { put_page(page); },
        [this](const kube::ObjectRef& page) { erase_page(page.uid); });
  });
}

bool Store::ready() const {
  const std::scoped_lock lock(mutex_);
  return jobs_.listed() && listed_.size() == catalogs_.size() + 2;  // and the pods and the pages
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

client::Pods Store::pods_of(const client::KnownJob& job, const ChildRef& which) const {
  const std::scoped_lock lock(mutex_);
  const auto pods = pods_.find(job.stem);
  if (pods == pods_.end()) return {};
  return which.node ? pods->second.of_node(*which.node) : pods->second.of_child(which.index.value_or(0));
}

LogPodPointer Store::log_pod(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = log_pods_.find(name);
  return found == log_pods_.end() ? nullptr : found->second;
}

std::vector<LogPodPointer> Store::log_pods() const {
  const std::scoped_lock lock(mutex_);
  const auto all = std::views::values(log_pods_);
  return {all.begin(), all.end()};
}

client::Pages Store::pages_of(const std::string& stem) const {
  const std::scoped_lock lock(mutex_);
  const auto found = pages_.find(stem);
  return found == pages_.end() ? client::Pages() : found->second;
}

void Store::put_page(const Json& object) {
  const auto page = std::make_shared<const HistoryPage>(object);
  const std::string& uid = text(object, "metadata", "uid");
  const std::scoped_lock lock(mutex_);
  if (deleted_.contains(uid)) return;
  pages_by_uid_[uid] = page;
  pages_[page->stem][page->number] = page;
}

void Store::erase_page(const std::string& uid) {
  const std::scoped_lock lock(mutex_);
  deleted_.add(uid);
  const auto known = pages_by_uid_.extract(uid);
  if (known.empty()) return;
  const auto& page = known.mapped();
  client::Pages& siblings = pages_[page->stem];
  const auto place = siblings.find(page->number);
  if (place != siblings.end() && place->second == page) siblings.erase(place);
  if (siblings.empty()) pages_.erase(page->stem);
}

void Store::put_pod(const Json& pod) {
  const auto identity = identify_pod(pod);
  if (!identity || !identity->run) return;
  ObservedPod state = read_pod(pod, *identity);
  if (state.exit) state.exit->log = {};
  const LogPodPointer log = read_log_pod(pod, state);
  const std::scoped_lock lock(mutex_);
  if (log) log_pods_[log->name] = log;
  places_[state.uid] = {identity->stem, identity->id};
  client::JobPods& pods = pods_[identity->stem];
  const ObservedPod* earlier = pods.find(identity->id);
  ObservedPod known = earlier != nullptr && earlier->uid == state.uid ? *earlier : ObservedPod();
  plan::merge_sighting(known, std::move(state));
  pods.put(identity->id, std::move(known));
}

void Store::erase_pod(const kube::ObjectRef& deleted) {
  const std::string& uid = deleted.uid;
  const std::scoped_lock lock(mutex_);
  if (const auto log = log_pods_.find(deleted.name); log != log_pods_.end() && log->second->uid == uid) {
    log_pods_.erase(log);
  }
  const auto place = places_.extract(uid);
  if (place.empty()) return;
  const auto& [stem, id] = place.mapped();
  client::JobPods& pods = pods_[stem];
  if (const ObservedPod* pod = pods.find(id); pod != nullptr && pod->uid == uid) pods.erase(id);
  if (pods.empty()) pods_.erase(stem);
}

}  // namespace batchjob::gateway
