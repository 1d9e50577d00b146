#include "client/changes.h"

#include "client/job_summary.h"
#include "model/limits.h"
#include "model/read_spec.h"

namespace batchjob::client {
namespace {

constexpr int kMaxConflicts = 100;

// Flux undoes the edits of any manager whose name starts with kubectl.
std::string options(const Destination& to) {
  return std::string("?fieldManager=batchjob&fieldValidation=Strict") + (to.dry_run ? "&dryRun=All" : "");
}

/// The reasons that the children of `order` have, to stand beside a new reason for other children.
Json reasons_so_far(const StopOrder& order, const std::string& new_reason) {
  constexpr size_t kMaxBytes = size_t{32} << 10U;
  std::vector<StopOrder> orders = order.earlier;
  IndexSet rest = order.indexes.value();
  for (const StopOrder& earlier : orders) rest.erase(earlier.indexes.value());
  if (!rest.empty() && order.reason != new_reason) orders.push_back({order.reason, rest});

  // The oldest go first, since the operator is the likeliest to have acted on those.
  Json entries;
  size_t bytes = 0;
  for (auto each = orders.rbegin(); each != orders.rend() && entries.size() < kMaxEarlierOrders; ++each) {
    const std::string indexes = each->indexes->to_string();
    bytes += each->reason.size() + indexes.size();
    if (bytes > kMaxBytes) break;
    entries.push_back({{"reason", each->reason}, {"indexes", indexes}});
  }
  if (entries.is_array()) std::ranges::reverse(entries.get_ref<Json::array_t&>());
  return entries;
}

}  // namespace

Json create(const Destination& to, const Resource& resource, const Json& object) {
  return to.session.call(kube::post(resource.path(to.ns) + options(to), object));
}

Json create(const Destination& to, const Manifest& manifest) {
  return create(to, manifest.kind->resource, manifest.object);
}

void remove(const Destination& to, const JobId& job) try {
  kube::Request request = kube::remove(kBatchJobs.path(job.ns, job.name), {{"uid", job.uid}});
  if (to.dry_run) {
    // Where a DELETE has a body, the server passes over the options in its query.
    Json body = parse_json(request.body);
    body["dryRun"] = {"All"};
    request.body = serialize(body);
  }
  to.session.call(std::move(request));
} catch (const ApiError& error) {
  if (error.status != 404) throw;
}

Json create_unique(const Destination& to, const Manifest& job) try {
  return create(to, job);
} catch (const ApiError& error) {
  if (error.status != 409 && !kube::outcome_unknown({.status = error.status})) throw;
  Json found = to.session.find(kBatchJobs, to.ns, text(job.object, "metadata", "name"));
  if (found.is_null()) throw;
  return found;
}

Json register_definition(const Destination& to, Manifest definition, int64_t highest) {
  while (true) {
    try {
      set_revision(definition.object, ++highest);
      return create(to, definition);
    } catch (const ApiError& error) {
      // Each of these is an object that exists, so they come to an end.
      if (error.status != 409 || !std::string_view(error.what()).ends_with("already exists")) throw;
    }
  }
}

Json edit(const Destination& to, const Resource& resource, const std::string& name,
          const std::function<Json(const Json&)>& change) {
  for (int conflicts = 0;; ++conflicts) {
    Json object = to.session.find(resource, to.ns, name);
    refuse_later_format(object);
    Json patch = object.is_null() ? Json() : change(object);
    if (patch.is_null()) return object;
    patch["metadata"]["resourceVersion"] = at(object, "metadata", "resourceVersion");
    try {
      return to.session.call(kube::merge_patch(resource.path(to.ns, name) + options(to), patch));
    } catch (const ApiError& error) {
      if (error.status != 409 || conflicts == kMaxConflicts) throw;
    }
  }
}

Json stop_patch(const Json& job, const char* field, const std::string& reason, const std::optional<IndexSet>& indexes) {
  const JobSummary summary(job);
  const JobSpec& spec = summary.spec;
  if (indexes && indexes->back() >= spec.children()) {
    throw InputError(fmt::format("{} has no child {}: its size is {}", text(job, "metadata", "name"), indexes->back(),
                                 spec.children()));
  }
  const Json& earlier = at(job, "spec", field);
  if (summary.has_ended || (is_set(earlier) && !earlier.contains("indexes"))) return {};
  Json order = {{"reason", reason}, {"indexes", nullptr}};
  if (const auto& standing = field == std::string_view("cancel") ? spec.cancel : spec.terminate) {
    if (Json reasons = reasons_so_far(*standing, reason); is_set(reasons)) order["earlier"] = std::move(reasons);
  }
  if (indexes) {
    const std::string both =
        is_set(earlier) ? spelled(at(earlier, "indexes")) + ',' + indexes->to_string() : indexes->to_string();
    order["indexes"] = IndexSet::parse(both).value().to_string();
  }
  return {{"spec", {{field, std::move(order)}}}};
}

}  // namespace batchjob::client
