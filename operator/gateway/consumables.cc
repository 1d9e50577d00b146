// The calls that only consumable resources have.
#include "model/consumables.h"

#include "gateway/descriptions.h"
#include "gateway/operations.h"
#include "model/limits.h"

namespace batchjob::gateway {
namespace {

using client::kConsumableKind;

/// An SDK repeats a request whose reply was lost, and an ADD must not then count twice.
class ClientTokens {
 public:
  ClientTokens(const Json& resource, Time now) : now_(now) {
    const Json stored = parse_json(text(resource, "metadata", "annotations", annotation::kClientTokens));
    for (const Json& entry : stored) {
      if (timestamp(entry, "at") > now - kGoodFor) entries_.push_back(entry);
    }
  }

  [[nodiscard]] bool has(const std::string& token) const { return is_set(element_with(entries_, "token", token)); }

  /// The annotation's new value.
  std::string with(const std::string& token) {
    if (entries_.size() >= kMost) entries_.erase(entries_.begin());
    entries_.push_back({{"token", token}, {"at", format_time(now_)}});
    return serialize(entries_);
  }

 private:
  static constexpr Duration kGoodFor = 8h;
  static constexpr size_t kMost = 100;

  Time now_;
  Json entries_ = Json::array();
};

int64_t total_after(const Json& request, int64_t total) {
  const std::optional<int64_t> quantity = integer(request, "quantity");
  if (!quantity || *quantity < 0 || *quantity > kMaxQuantity) {
    throw InputError(fmt::format("quantity must be from 0 to {}", kMaxQuantity));
  }
  const std::string& operation = text(request, "operation");
  if (operation == "ADD") return total + *quantity;
  if (operation == "SET" || operation.empty()) return *quantity;
  if (operation != "REMOVE") throw InputError("operation is SET, ADD or REMOVE");
  if (*quantity > total) {
    throw InputError(fmt::format("Cannot remove {}, since totalQuantity is {}.", *quantity, total));
  }
  return total - *quantity;
}

/// What the request's filters of this name allow, which is anything if there are none.
NameFilter filter_named(const Json& request, const char* name) {
  const Json& values = at(element_with(at(request, "filters"), "name", name), "values");
  std::vector<NameFilter> alternatives;
  for (const Json& value : values) alternatives.push_back(name_filter(as_text(value)));
  return [alternatives](const std::string& given) {
    return alternatives.empty() ||
           std::ranges::any_of(alternatives, [&](const NameFilter& each) { return each(given); });
  };
}

void check_filters(const Json& request, const std::vector<std::string>& names) {
  for (const Json& filter : at(request, "filters")) {
    if (std::ranges::count(names, text(filter, "name")) == 0) {
      throw InputError(fmt::format("A filter's name is {}", fmt::join(names, " or ")));
    }
  }
}

Json job_that_takes(const Call& call, const JobPointer& job, int64_t quantity) {
  const Json detail = JobDescription(call.sources(), job).detail({});
  Json view = pick(detail, {"jobArn", "jobName", "shareIdentifier", "statusReason", "startedAt", "createdAt",
                            "consumableResourceProperties"});
  view.update({{"jobQueueArn", at(detail, "jobQueue")},
               {"jobDefinitionArn", at(detail, "jobDefinition")},
               {"jobStatus", at(detail, "status")},
               {"quantity", quantity}});
  view.emplace("consumableResourceProperties", Json::object());  // its nodes may have them all
  return view;
}

}  // namespace

Json describe_consumable_resource(const Call& call) {
  return description_of(call, kConsumableKind, call.existing(kConsumableKind, call.required("consumableResource")));
}

Json list_consumable_resources(const Call& call) {
  check_filters(call.request, {"CONSUMABLE_RESOURCE_NAME"});
  return list_capacity(call, kConsumableKind, filter_named(call.request, "CONSUMABLE_RESOURCE_NAME"),
                       [](const Json& resource) {
                         return pick(resource, {"consumableResourceArn", "consumableResourceName", "totalQuantity",
                                                "inUseQuantity", "resourceType"});
                       });
}

Json update_consumable_resource(const Call& call) {
  const Json resource = call.existing(kConsumableKind, call.required("consumableResource"));
  const bool has_token = is_set(at(call.request, "clientToken"));
  const std::string token = digest(serialize(pick(call.request, {"clientToken", "operation", "quantity"})), 16);
  const Json changed = call.change(kConsumableKind, resource, [&](const Json& present) {
    ClientTokens tokens(present, call.now);
    if (has_token && tokens.has(token)) return Json();
    Json patch = {
        {"spec", {{"totalQuantity", total_after(call.request, read_consumable_spec(at(present, "spec")).total)}}}};
    if (has_token) patch["metadata"]["annotations"][annotation::kClientTokens] = tokens.with(token);
    return patch;
  });
  Json reply = client::creation_reply(kConsumableKind, call.region, changed);
  reply["totalQuantity"] = read_consumable_spec(at(changed, "spec")).total;
  return reply;
}

Json list_jobs_by_consumable_resource(const Call& call) {
  check_filters(call.request, {"JOB_STATUS", "JOB_NAME"});
  const std::string name = name_in(call.required("consumableResource"));
  std::ignore = call.existing(kConsumableKind, name);
  const NameFilter has_status = filter_named(call.request, "JOB_STATUS");
  const NameFilter has_name = filter_named(call.request, "JOB_NAME");
  const auto is_wanted = [&](const client::JobSummary& job) {
    return job.consumables.contains(name) && has_status(std::string(name_of(aws_phase_of(job)))) &&
           has_name(job.aws_name);
  };
  std::map<std::string, JobPointer> ordered;
  for (const JobPointer& job : call.store.jobs().those_where(is_wanted)) {
    ordered.emplace(fmt::format("{:020} {}", job->summary.submitted.time_since_epoch().count(), job->summary.id.name),
                    job);
  }
  Page page(call.request, 100);
  for (const auto& entry : ordered) {
    const JobPointer& job = entry.second;
    if (!page.add(entry.first, [&] { return job_that_takes(call, job, job->summary.consumables.at(name)); })) break;
  }
  return std::move(page).reply("jobs");
}

}  // namespace batchjob::gateway
