#include "gateway/job_description.h"

#include "client/fields.h"
#include "client/manifests.h"
#include "gateway/tags.h"
#include "model/overrides.h"
#include "model/pod_template.h"
#include "plan/retry.h"

namespace batchjob::gateway {
namespace {

using Result = AttemptResult;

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
  if (effective.contains("schedulingPriority")) {
    effective.emplace("schedulingPriorityOverride", at(effective, "schedulingPriority"));
  }
  effective.erase("schedulingPriority");
  const Json spec = client::conform(kBatchJobs, effective);
  Json settings = pick(spec, {"parameters", "retryStrategy", "timeout", "shareIdentifier", "propagateTags"});
  settings.emplace("parameters", Json::object());
  if (spec.contains("schedulingPriorityOverride")) {
    settings["schedulingPriority"] = at(spec, "schedulingPriorityOverride");
  }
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

std::string_view queue_of(const client::JobSummary& job) {
  if (job.spec.queue.empty()) return kDefaultName;
  return job.spec.queue;
}

std::string definition_of(const client::JobSummary& job) {
  return job.definition.empty() ? "inline:1" : job.definition;
}

Phase aws_phase_of(const client::JobSummary& job) {
  const bool active = job.phase > Phase::Submitted && job.phase < Phase::Succeeded;
  return job.spec.is_array && active ? Phase::Pending : job.phase;
}

JobDescription::JobDescription(JobSources sources, client::JobPointer job)
    : sources_(std::move(sources)),
      job_(std::move(job)),
      object_(parse_json(job_->text)),
      children_(object_, sources_.pages_of) {}

std::shared_ptr<const client::Children> JobDescription::prerequisite(const std::string& name) const {
  if (!prerequisites_.contains(name)) {
    const client::JobPointer found = sources_.find_job(name);
    prerequisites_[name] = found ? std::make_shared<client::Children>(parse_json(found->text), nullptr) : nullptr;
  }
  return prerequisites_.at(name);
}

bool JobDescription::is_in(Index index, Phase phase) const {
  if (const std::optional<Phase> end = children_.end_of(index)) return end == phase;
  return phase < Phase::Succeeded && children_.phase_of(index, sources_.pods_of(*job_, index),
                                                        std::bind_front(&JobDescription::prerequisite, this)) == phase;
}

std::optional<client::Child> JobDescription::subject(std::optional<Index> index) const {
  if (!index && spec().is_array) return std::nullopt;
  const Index child = index.value_or(0);
  return children_.at(child, sources_.pods_of(*job_, child), std::bind_front(&JobDescription::prerequisite, this));
}

// Kubernetes keeps whole seconds, which could put a start just before the submission.
void JobDescription::put_time(Json& holder, const char* key, std::optional<Time> time) const {
  if (!time) return;
  const Time submitted = job_->summary.submitted;
  const bool was_rounded_down = *time < submitted && submitted < *time + 1s;
  holder[key] = (was_rounded_down ? submitted : *time).time_since_epoch().count();
}

Json JobDescription::placement_of(const client::Attempt& attempt) const {
  if (attempt.known_from == client::Attempt::KnownFrom::Status) return Json::object();
  return {{"podName", children_.pod_of(attempt)}, {"nodeName", attempt.node}};
}

Json JobDescription::common(std::optional<Index> index, const std::optional<client::Child>& child) const {
  const client::JobSummary& job = children_.job;
  const std::string id = ChildRef{job.id.name, index}.to_string();
  const Phase phase = child ? child->phase : aws_phase_of(job);
  Json view = {{"jobId", id},
               {"jobArn", client::arn(client::kJobKind, sources_.region, id)},
               {"jobName", job.aws_name},
               {"jobDefinition", client::arn(client::kDefinitionKind, sources_.region, definition_of(job))},
               {"createdAt", job.submitted.time_since_epoch().count()},
               {"status", name_of(phase)}};
  const bool ended = phase >= Phase::Succeeded;
  const AwsEnding ending = child && ended ? ending_of(*child) : AwsEnding{job.reason};
  const std::string& reason = ending.status_reason;
  const bool is_running_well = child && phase == Phase::Running && children_.damage().empty();
  if (!reason.empty() && !is_running_well) view["statusReason"] = reason;
  if (spec().is_array) view["arrayProperties"] = index ? Json{{"index", *index}} : Json{{"size", spec().children()}};
  if (!index) {
    put_time(view, "startedAt", job.started);
    if (ended) put_time(view, "stoppedAt", job.stopped);
  }
  if (!child) return view;
  if (!child->attempts.empty()) put_time(view, "startedAt", child->attempts.back().started);
  if (child->live) put_time(view, "startedAt", child->live->started);  // which may have none yet
  if (ended) put_time(view, "stoppedAt", ending.at ? ending.at : job.stopped);
  return view;
}

Json JobDescription::summary(std::optional<Index> index) const {
  const auto child = subject(index);
  Json view = common(index, child);
  if (child && child->phase >= Phase::Succeeded) view["container"] = ending_of(*child).container;
  return view;
}

Json JobDescription::dependencies(std::optional<Index> index) const {
  Json entries = Json::array();
  for (const Dependency& entry : spec().dependencies) {
    if (!index && differs_by_child(entry)) {
      Json& shown = entries.emplace_back(Json{{"type", type_name(entry)}});
      if (!entry.job.empty()) shown["jobId"] = entry.job;
      continue;
    }
    const Awaited awaited = awaited_by(index.value_or(0), entry);
    if (awaited.kind == Awaited::Kind::Nothing) continue;
    ChildRef prerequisite{awaited.kind == Awaited::Kind::Sibling ? children_.job.id.name : entry.job};
    if (awaited.kind != Awaited::Kind::Prerequisite) prerequisite.index = awaited.child;
    entries.push_back({{"jobId", prerequisite.to_string()}});
  }
  return entries;
}

Json JobDescription::attempt(const client::Attempt& ended) const {
  const AwsEnding ending = in_aws_words(ended.result, ended.node);
  Json view = {{"statusReason", ending.status_reason}};
  put_time(view, "startedAt", ended.started);
  put_time(view, "stoppedAt", ending.at);
  if (settings_->contains("container")) {
    view["container"] = ending.container;
    return view;
  }
  view["containers"] = Json::array({ending.container});
  view.update(placement_of(ended));
  return view;
}

Json JobDescription::detail(std::optional<Index> index) const {
  if (!settings_) settings_ = settings_of(object_);
  const auto child = subject(index);
  Json view = common(index, child);
  view.update(*settings_);
  view["jobQueue"] = client::arn(client::kQueueKind, sources_.region, queue_of(children_.job));
  view["dependsOn"] = dependencies(index);
  for (const auto& [field, order] : {std::pair("isCancelled", &spec().cancel), {"isTerminated", &spec().terminate}}) {
    if (*order && (child ? (*order)->covers(index.value_or(0)) : !(*order)->indexes)) view[field] = true;
  }
  view["attempts"] = Json::array();
  if (!child) {
    for (size_t i = 0; i < kPhaseNames.size(); ++i) {
      view["arrayProperties"]["statusSummary"][kPhaseNames.at(i)] = children_.job.children.at(i);
    }
    return view;
  }
  const bool eks = view.contains("eksProperties");
  Json& attempts = view[eks ? "eksAttempts" : "attempts"];
  attempts = Json::array();
  for (const client::Attempt& ended : child->attempts) attempts.push_back(attempt(ended));
  if (!eks) {
    view["container"].update(ending_of(*child).container);
    return view;
  }
  Json& pod = view["eksProperties"]["podProperties"];
  if (const client::Attempt* latest = child->latest()) pod.update(placement_of(*latest));
  if (is_set(at(pod, "containers"))) pod["containers"][0].update(ending_of(*child).container);
  return view;
}

}  // namespace batchjob::gateway
