#include "gateway/call.h"

#include "model/definition.h"

namespace batchjob::gateway {
namespace {

constexpr size_t kMaxNames = 100;
constexpr std::string_view kTokenMark = "after ";

Duration time_left(std::optional<Deadline> deadline) {
  if (!deadline) throw NotInMemory();
  const auto left = std::chrono::floor<Duration>(*deadline - std::chrono::steady_clock::now());
  if (left <= 0s) throw AwsError(503, "ServerException", "The Kubernetes API server does not answer");
  return left;
}

}  // namespace

JobPointer Call::job(const std::string& id) const {
  if (JobPointer known = store.job(id); known || !is_object_name(id)) return known;
  Json object = store.to.session.find(kBatchJobs, store.to.ns, id, time_left(may_ask_until));
  return object.is_null() ? nullptr : std::make_shared<StoredJob>(std::move(object));
}

void Call::refresh(const client::Kind& kind, const std::string& reference) const {
  for (const std::string& selector : selectors_for_name(kind.name_field(), DefinitionReference(reference).name)) {
    kube::Request list = kube::get(kind.resource.path(store.to.ns) + "?fieldSelector=" + escape(selector));
    list.deadline = time_left(may_ask_until);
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
  if (!list.is_null() && !(list.is_array() && std::ranges::all_of(list, &Json::is_string)))
    throw InputError(fmt::format("{} must be a list of texts", field));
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

Json Call::the(const client::Kind& kind, const std::string& reference) const {
  if (namesakes(kind, reference).empty()) refresh(kind, reference);
  std::vector<Json> found = namesakes(kind, reference);
  const std::string arn = client::arn(kind, region, name_in(reference));
  if (found.size() != 1)
    throw InputError(arn + (found.empty() ? " does not exist." : " is claimed by several objects."));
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

Page::Page(const Json& request, int64_t most) : size_(std::min(integer(request, "maxResults").value_or(most), most)) {
  if (request.contains("maxResults") && integer(request, "maxResults") < 1)
    throw InputError("maxResults must be at least 1");
  if (!is_set(at(request, "nextToken"))) return;
  const std::string token = from_base64(text(request, "nextToken")).value_or("");
  if (!token.starts_with(kTokenMark)) throw InputError("Error processing next token");
  after_ = token.substr(kTokenMark.size());
}

bool Page::add(const std::string& key, const std::function<Json()>& item) {
  if (key <= after_) return true;
  more_ = items_.size() == size_;
  if (more_) return false;
  items_.push_back(item());
  last_ = key;
  return true;
}

Json Page::reply(const std::string& field) && {
  Json page = {{field, std::move(items_)}};
  if (more_) page["nextToken"] = to_base64(std::string(kTokenMark) + last_);
  return page;
}

}  // namespace batchjob::gateway
