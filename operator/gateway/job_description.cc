#include "gateway/job_view.h"

#include "client/fields.h"
#include "model/overrides.h"
#include "model/pod_template.h"
#include "plan/retry.h"

namespace batchjob::gateway {
namespace {

using Result = plan::AttemptResult;

/// How a child or an attempt ended, in the fields that AWS has for it.
struct AwsEnding {
  std::string status_reason;
  Json container = Json::object();
  std::optional<Time> at{};
};

AwsEnding in_aws_words(const client::Ending& end, const std::string& node) {
  const auto* result = std::get_if<Result>(&end);
  if (result == nullptr) return {client::to_text(end)};
  AwsEnding ending{.status_reason = to_text(result->status_reason), .at = result->exit.at};
  if (result->exit.code) ending.container["exitCode"] = *result->exit.code;
  if (result->exit.cause) ending.container["reason"] = to_text(*result->exit.cause);
  // Clients know a lost host by AWS's words, so the real cause becomes the container's reason.
  if (result->kind == Result::Kind::Disrupted) {
    ending.container["reason"] = ending.status_reason;
    ending.status_reason = plan::host_lost_reason(node);
  }
  return ending;
}

AwsEnding ending_of(const client::Child& child) {
  return in_aws_words(child.end, child.attempts.empty() ? "" : child.attempts.back().node);
}

Json container_of(const Json& spec) {
  Json container = overridden_container(spec);
  for (const char* list : {"environment", "resourceRequirements", "volumes", "mountPoints", "ulimits", "secrets"}) {
    container.emplace(list, Json::array());
  }
  try {
    container["command"] = command_of(spec);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the job has failed for it, and says so
  }
  return container;
}

/// All that is the same for a job and each of its children.
Json settings_of(const Json& object) {
  Json effective = client::effective_spec(object);
  if (effective.contains("schedulingPriority"))
    effective.emplace("schedulingPriorityOverride", at(effective, "schedulingPriority"));
  effective.erase("schedulingPriority");
  const Json spec = client::conform(kBatchJobs, effective);
  Json settings = pick(spec, {"parameters", "retryStrategy", "timeout", "shareIdentifier", "propagateTags"});
  settings.emplace("parameters", Json::object());
  if (spec.contains("schedulingPriorityOverride"))
    settings["schedulingPriority"] = at(spec, "schedulingPriorityOverride");
  settings["tags"] = tags_of(object);
  if (spec.contains("eksProperties")) {
    settings["eksProperties"] = overridden_eks_properties(spec);
  } else {
    settings["container"] = container_of(spec);
  }
  return settings;
}

}  // namespace

ChildRef read_job_id(std::string_view reference) { return ChildRef::parse(name_in(reference)).value_or(ChildRef{""}); }

Json command_of(const Json& spec) {
  const Json container = overridden_container(spec);
  Json command = Json::array();
  size_t budget = kMaxSpecBytes;
  for (const Json& word : at(container, "command")) {
    const std::string* value = parameter_for(as_text(word), at(spec, "parameters"), budget);
    command.push_back(value == nullptr ? as_text(word) : *value);
  }
  return command;
}

JobView::JobView(const Call& call, JobPointer job)
    : call_(call), job_(std::move(job)), object_(parse_json(job_->text)), children_(object_) {}

client::Child JobView::child(Index index) const {
  return children_.at(index, call_.store.pods_of(*job_, index), [this](const std::string& name) {
    const auto [entry, added] = prerequisites_.try_emplace(name);
    if (const JobPointer found = added ? call_.job(name) : nullptr)
      entry->second = std::make_shared<client::Children>(parse_json(found->text));
    return entry->second;
  });
}

bool JobView::is_in(Index index, Phase phase) const {
  const std::optional<Phase> end = children_.end_of(index);
  return end ? end == phase : phase < Phase::Succeeded && child(index).phase == phase;
}

std::optional<client::Child> JobView::subject(std::optional<Index> index) const {
  if (!index && spec().is_array) return std::nullopt;
  return child(index.value_or(0));
}

// Kubernetes keeps whole seconds, which could put a start before the submission.
void JobView::put_time(Json& holder, const char* key, std::optional<Time> time) const {
  if (time) holder[key] = std::max(job_->created_ms, int64_t{time->time_since_epoch().count()});
}

Json JobView::common(std::optional<Index> index, const std::optional<client::Child>& child) const {
  const client::JobSummary& job = children_.job;
  const std::string id = ChildRef{job_->id, index}.to_string();
  const Phase phase = child ? child->phase : job_->phase;
  Json view = {{"jobId", id},
               {"jobArn", client::arn(client::kJobKind, call_.region, id)},
               {"jobName", job_->name},
               {"jobDefinition", client::arn(client::kDefinitionKind, call_.region, job_->definition)},
               {"createdAt", job_->created_ms},
               {"status", name_of(phase)}};
  const bool ended = phase >= Phase::Succeeded;
  const AwsEnding ending = child && ended ? ending_of(*child) : AwsEnding{job.reason};
  const std::string& reason = ending.status_reason;
  if (!reason.empty() && (ended || !child || phase < Phase::Running)) view["statusReason"] = reason;
  if (spec().is_array) view["arrayProperties"] = index ? Json{{"index", *index}} : Json{{"size", spec().size}};
  if (!index) {
    put_time(view, "startedAt", job.started);
    if (ended) put_time(view, "stoppedAt", job.stopped);
  }
  if (!child) return view;
  if (!child->attempts.empty()) put_time(view, "startedAt", child->attempts.back().started);
  if (child->live) put_time(view, "startedAt", child->live->started);
  if (ended) put_time(view, "stoppedAt", ending.at ? ending.at : job.stopped);
  return view;
}

Json JobView::summary(std::optional<Index> index) const {
  const auto child = subject(index);
  Json view = common(index, child);
  if (child && child->phase >= Phase::Succeeded) view["container"] = ending_of(*child).container;
  return view;
}

Json JobView::dependencies(std::optional<Index> index) const {
  Json entries = Json::array();
  for (const Dependency& entry : spec().dependencies) {
    if (!index && differs_by_child(entry)) {
      Json& shown = entries.emplace_back(Json{{"type", type_name(entry)}});
      if (!entry.job.empty()) shown["jobId"] = entry.job;
      continue;
    }
    const Awaited awaited = awaited_by(index.value_or(0), entry);
    if (awaited.kind == Awaited::Kind::Nothing) continue;
    ChildRef prerequisite{awaited.kind == Awaited::Kind::Sibling ? job_->id : entry.job};
    if (awaited.kind != Awaited::Kind::Prerequisite) prerequisite.index = awaited.child;
    entries.push_back({{"jobId", prerequisite.to_string()}});
  }
  return entries;
}

Json JobView::attempt(const client::Attempt& ended) const {
  const AwsEnding ending = in_aws_words(ended.result, ended.node);
  Json view = {{"statusReason", ending.status_reason}};
  put_time(view, "startedAt", ended.started);
  put_time(view, "stoppedAt", ending.at);
  if (settings_->contains("container")) {
    view["container"] = ending.container;
    return view;
  }
  view["containers"] = Json::array({ending.container});
  if (!ended.pod.empty()) view.update({{"podName", ended.pod}, {"nodeName", ended.node}});
  return view;
}

Json JobView::detail(std::optional<Index> index) const {
  if (!settings_) settings_ = settings_of(object_);
  const auto child = subject(index);
  Json view = common(index, child);
  view.update(*settings_);
  view["jobQueue"] = client::arn(client::kQueueKind, call_.region, job_->queue);
  view["dependsOn"] = dependencies(index);
  for (const auto& [field, order] : {std::pair("isCancelled", &spec().cancel), {"isTerminated", &spec().terminate}}) {
    if (*order && (child ? (*order)->covers(index.value_or(0)) : !(*order)->indexes)) view[field] = true;
  }
  view["attempts"] = Json::array();
  if (!child) {
    for (size_t i = 0; i < kPhaseNames.size(); ++i)
      view["arrayProperties"]["statusSummary"][kPhaseNames.at(i)] = children_.job.children.at(i);
    return view;
  }
  const bool eks = view.contains("eksProperties");
  Json& attempts = view[eks ? "eksAttempts" : "attempts"] = Json::array();
  for (const client::Attempt& ended : child->attempts) attempts.push_back(attempt(ended));
  const client::Attempt* latest = child->attempts.empty() ? nullptr : &child->attempts.back();
  if (child->live) latest = &*child->live;
  if (!eks) {
    view["container"].update(ending_of(*child).container);
    return view;
  }
  Json& pod = view["eksProperties"]["podProperties"];
  if (latest != nullptr && !latest->pod.empty()) pod.update({{"podName", latest->pod}, {"nodeName", latest->node}});
  if (is_set(at(pod, "containers"))) pod["containers"][0].update(ending_of(*child).container);
  return view;
}

}  // namespace batchjob::gateway
