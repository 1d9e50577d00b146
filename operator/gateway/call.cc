#include "gateway/call.h"

#include "model/definition.h"

namespace batchjob::gateway {
namespace {

constexpr size_t kMaxNames = 100;
constexpr Duration kLeastTimeToAsk = 100ms;

}  // namespace

Duration Call::time_to_ask() const {
  if (!may_ask_until) throw NotInMemory();
  const auto left = std::chrono::floor<Duration>(*may_ask_until - std::chrono::steady_clock::now());
  if (left <= 0s) throw AwsError(503, "ServerException", "The Kubernetes API server does not answer");
  return left;
}

JobPointer Call::job(const std::string& id) const {
  if (JobPointer known = store.jobs().find(store.to.ns, id); known || !is_object_name(id)) return known;
  const Json object = store.to.session.find(kBatchJobs, store.to.ns, id, time_to_ask());
  if (object.is_null()) return nullptr;
  return std::make_shared<client::KnownJob>(object, client::KnownJob::Keep::SummaryAndText);
}

ChildRef Call::job_id(const std::string& reference) const {
  const IdParts id = split_id(name_in(reference));
  const JobPointer named = id.children && !parse_number<Index>(*id.children) ? job(id.job) : nullptr;
  if (!named) return read_job_id(reference);
  const client::Children children(parse_json(named->text), std::bind_front(&Call::pages, this));
  const IndexSet found = children.items() ? children.items()->find(*id.children) : IndexSet();
  if (found.size() > 1) {
    throw InputError(fmt::format("{} names {} children; give an index.", head(reference, 200), found.size()));
  }
  return found.size() == 1 ? ChildRef{id.job, found.front()} : ChildRef{""};
}

std::vector<JobPointer> Call::jobs_in(const std::string& queue) const {
  return store.jobs().those_where([&](const client::JobSummary& job) { return queue_of(job) == queue; });
}

client::Pages Call::pages(const std::string& stem, int64_t count) const {
  // They are created in order, so one that is missing before the last has been deleted.
  if (client::Pages known = store.pages_of(stem); known.contains(count - 1)) return known;
  kube::Request list =
      kube::get(kPages.path(store.to.ns) + "?labelSelector=" + escape(client::selector_for_pages(stem)));
  if (!may_ask_until) throw NotInMemory();
  // The page may be lost for good. So the call goes on without it, even if the API server does not answer.
  if (std::chrono::steady_clock::now() + kLeastTimeToAsk < *may_ask_until) {
    list.deadline = time_to_ask();
    const Json found = parse_json(store.to.session.send(std::move(list)).body);
    for (const Json& page : at(found, "items")) store.put_page(page);
  }
  return store.pages_of(stem);
}

JobSources Call::sources() const {
  return {region, now, std::bind_front(&Call::job, this), std::bind_front(&Store::pods_of, &store),
          std::bind_front(&Call::pages, this)};
}

void Call::refresh(const client::Kind& kind, const std::string& reference) const {
  for (const std::string& selector : selectors_for_name(kind.name_field(), DefinitionReference(reference).name)) {
    kube::Request list = kube::get(kind.resource.path(store.to.ns) + "?fieldSelector=" + escape(selector));
    list.deadline = time_to_ask();
    const Json found = store.to.session.call(std::move(list));
    for (const Json& object : at(found, "items")) store.put(kind, object);
  }
}

const std::string& Call::required(const char* field) const {
  if (text(request, field).empty()) throw InputError(fmt::format("{} is required", field));
  return text(request, field);
}

std::vector<std::string> Call::names(const char* field) const {
  const Json& list = at(request, field);
  if (!list.is_null() && !(list.is_array() && std::ranges::all_of(list, &Json::is_string))) {
    throw InputError(fmt::format("{} must be a list of texts", field));
  }
  if (list.size() > kMaxNames) throw InputError(fmt::format("Maximum number of {} supported is {}", field, kMaxNames));
  return list.is_null() ? std::vector<std::string>() : list.get<std::vector<std::string>>();
}

std::vector<Json> Call::namesakes(const client::Kind& kind, const std::string& reference) const {
  const DefinitionReference wanted(reference);
  return store.with_catalog(kind, [&](const Catalog& catalog) {
    std::vector<Json> found;
    if (wanted.revision && &kind != &client::kDefinitionKind) return found;
    for (const Catalog::Entry* entry : catalog.find(store.to.ns, wanted.name, wanted.revision)) {
      found.push_back(entry->object);
    }
    return found;
  });
}

std::vector<Json> Call::fresh_namesakes(const client::Kind& kind, const std::string& reference) const {
  if (std::vector<Json> found = namesakes(kind, reference); !found.empty()) return found;
  refresh(kind, reference);
  return namesakes(kind, reference);
}

Json Call::existing(const client::Kind& kind, const std::string& reference) const {
  std::vector<Json> found = fresh_namesakes(kind, reference);
  const std::string arn = client::arn(kind, region, name_in(reference));
  if (found.size() != 1) {
    throw InputError(arn + (found.empty() ? " does not exist." : " is claimed by several objects."));
  }
  return std::move(found.front());
}

int64_t Call::highest_revision(const std::string& name) const {
  return store.with_catalog(client::kDefinitionKind,
                            [&](const Catalog& catalog) { return catalog.highest_revision(store.to.ns, name); });
}

Json Call::change(const client::Kind& kind, const Json& object, const std::function<Json(const Json&)>& patch) const {
  const auto lock = store.lock_name(text(object, "metadata", "name"));
  Json changed = client::edit(store.to, kind.resource, text(object, "metadata", "name"), patch);
  if (changed.is_null()) throw InputError(client::arn_of(kind, region, object) + " does not exist.");
  return store.put(kind, std::move(changed));
}

}  // namespace batchjob::gateway
