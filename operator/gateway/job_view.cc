#include "gateway/job_view.h"

#include "client/fields.h"
#include "model/overrides.h"
#include "model/pod_template.h"

namespace batchjob::gateway {
namespace {

using Result = plan::AttemptResult;

/// Clients know a lost host by AWS's words, so the real cause becomes the container's reason.
Result in_aws_words(Result result, const std::string& node) {
  if (result.kind == Result::Kind::Disrupted) {
    result.exit.reason = std::exchange(
        result.status_reason, fmt::format("Host EC2 (instance {}) terminated.", node.empty() ? "unknown" : node));
  }
  return result;
}

Json exit_of(const Result& result) {
  Json exit = Json::object();
  if (result.exit.code) exit["exitCode"] = *result.exit.code;
  if (!result.exit.reason.empty()) exit["reason"] = result.exit.reason;
  return exit;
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
  client::Child found = child(index.value_or(0));
  found.end = in_aws_words(std::move(found.end), found.attempts.empty() ? "" : found.attempts.back().node);
  return found;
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
               {"status", kPhaseNames.at(static_cast<size_t>(phase))}};
  const bool ended = phase >= Phase::Succeeded;
  const std::string& reason = child && ended ? child->end.status_reason : job.reason;
  if (!reason.empty() && (ended || !child || phase < Phase::Running)) view["statusReason"] = reason;
  if (spec().is_array) view["arrayProperties"] = index ? Json{{"index", *index}} : Json{{"size", spec().size}};
  if (!index) {
    put_time(view, "startedAt", job.started);
    if (ended) put_time(view, "stoppedAt", job.stopped);
  }
  if (!child) return view;
  if (!child->attempts.empty()) put_time(view, "startedAt", child->attempts.back().started);
  if (child->live) put_time(view, "startedAt", child->live->started);
  if (ended) put_time(view, "stoppedAt", child->end.exit.at ? child->end.exit.at : job.stopped);
  return view;
}

Json JobView::summary(std::optional<Index> index) const {
  const auto child = subject(index);
  Json view = common(index, child);
  if (child && child->phase >= Phase::Succeeded) view["container"] = exit_of(child->end);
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
  const Result result = in_aws_words(ended.result, ended.node);
  Json view = {{"statusReason", result.status_reason}};
  put_time(view, "startedAt", ended.started);
  put_time(view, "stoppedAt", result.exit.at);
  if (settings_->contains("container")) {
    view["container"] = exit_of(result);
    return view;
  }
  view["containers"] = Json::array({exit_of(result)});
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
  const client::Attempt* latest = child->live               ? &*child->live
                                  : child->attempts.empty() ? nullptr
                                                            : &child->attempts.back();
  if (!eks) {
    view["container"].update(exit_of(child->end));
    return view;
  }
  Json& pod = view["eksProperties"]["podProperties"];
  if (latest != nullptr && !latest->pod.empty()) pod.update({{"podName", latest->pod}, {"nodeName", latest->node}});
  if (is_set(at(pod, "containers"))) pod["containers"][0].update(exit_of(child->end));
  return view;
}

}  // namespace batchjob::gateway
