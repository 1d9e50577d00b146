#include "gateway/job_description.h"

#include "client/manifests.h"
#include "gateway/log_pod.h"
#include "model/overrides.h"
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

/// The container that an attempt's exit code is known to be of, if there is one.
std::optional<size_t> only_essential(const Json& containers) {
  const auto is_essential = [](const Json& container) { return at(container, "essential") != false; };
  if (std::ranges::count_if(containers, is_essential) != 1) return std::nullopt;
  return std::ranges::find_if(containers, is_essential) - containers.begin();
}

}  // namespace

ChildRef read_job_id(std::string_view reference) { return ChildRef::parse(name_in(reference)).value_or(ChildRef{""}); }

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

bool JobDescription::has(const ChildRef& part) const {
  if (part.node) return spec().nodes && *part.node < spec().nodes->count;
  return !part.index || (spec().is_array && *part.index < spec().children());
}

bool JobDescription::is_in(const ChildRef& part, Phase phase) const {
  if (part.node) return subject(part).value().phase == phase;
  const Index index = part.index.value_or(0);
  if (const std::optional<Phase> end = children_.end_of(index)) return end == phase;
  return phase < Phase::Succeeded && children_.phase_of(index, sources_.pods_of(*job_, part),
                                                        std::bind_front(&JobDescription::prerequisite, this)) == phase;
}

std::optional<client::Child> JobDescription::subject(const ChildRef& part) const {
  if (!part.index && spec().is_array) return std::nullopt;
  const client::Pods pods = sources_.pods_of(*job_, part);
  const auto find = std::bind_front(&JobDescription::prerequisite, this);
  return part.node ? children_.node_at(*part.node, pods, find) : children_.at(part.index.value_or(0), pods, find);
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

Json JobDescription::log_of(const client::Attempt* attempt, std::string_view container) const {
  // A pack does not tell when each of its children starts.
  if (attempt == nullptr || !(attempt->started || attempt->result.exit.code || attempt->pack)) return Json::object();
  const auto child = attempt->pack ? std::optional(attempt->id.index) : std::nullopt;
  return {{"logStreamName", LogStream{std::string(container), children_.pod_of(*attempt), child}.name(children_.job)}};
}

Json JobDescription::array_properties(std::optional<Index> index) const {
  if (index) return {{"index", *index}};
  Json view = {{"size", spec().children()}};
  for (size_t i = 0; i < kPhaseNames.size(); ++i) {
    view["statusSummary"][kPhaseNames.at(i)] = children_.job.children.at(i);
  }
  put_time(view, "statusSummaryLastUpdatedAt", children_.job.stopped.value_or(sources_.now));
  return view;
}

void JobDescription::add_orders(Json& view, const ChildRef& part) const {
  const bool is_whole_array = spec().is_array && !part.index;
  for (const auto& [field, order] : {std::pair("isCancelled", &spec().cancel), {"isTerminated", &spec().terminate}}) {
    if (*order && (is_whole_array ? !(*order)->indexes : (*order)->covers(part.index.value_or(0)))) view[field] = true;
  }
}

Json JobDescription::common(const ChildRef& part, const std::optional<client::Child>& child) const {
  const client::JobSummary& job = children_.job;
  const std::string id = ChildRef{job.id.name, part.index, part.node}.to_string();
  const std::string& sent = text(object_, "metadata", "annotations", annotation::kDefinition);
  const Phase phase = child ? child->phase : aws_phase_of(job);
  Json view = {{"jobId", id},
               {"jobArn", client::arn(client::kJobKind, sources_.region, id)},
               {"jobName", job.aws_name},
               {"jobDefinition", client::arn_as_sent(client::kDefinitionKind, sources_.region,
                                                     sent.empty() ? definition_of(job) : sent)},
               {"createdAt", job.submitted.time_since_epoch().count()},
               {"status", name_of(phase)}};
  const bool ended = phase >= Phase::Succeeded;
  const AwsEnding ending = child && ended ? ending_of(*child) : AwsEnding{job.reason};
  const std::string& reason = ending.status_reason;
  const bool is_running_well = child && phase == Phase::Running && children_.damage().empty();
  if (!reason.empty() && !is_running_well) view["statusReason"] = reason;
  if (spec().is_array) view["arrayProperties"] = array_properties(part.index);
  if (!job.share_identifier.empty()) view["shareIdentifier"] = job.share_identifier;
  add_orders(view, part);
  if (!part.index && !part.node) {
    put_time(view, "startedAt", job.started);
    if (ended) put_time(view, "stoppedAt", job.stopped);
  }
  if (!child) return view;
  if (!child->attempts.empty()) put_time(view, "startedAt", child->attempts.back().started);
  if (child->live) put_time(view, "startedAt", child->live->started);  // which may have none yet
  if (ended) put_time(view, "stoppedAt", ending.at ? ending.at : job.stopped);
  return view;
}

Json JobDescription::summary(const ChildRef& part) const {
  const auto child = subject(part);
  Json view = common(part, child);
  if (const std::optional<NodeLayout>& nodes = spec().nodes) {
    view["nodeProperties"] = {{"numNodes", nodes->count}};
    if (part.node) view["nodeProperties"].update({{"nodeIndex", *part.node}, {"isMainNode", part.node == nodes->main}});
  }
  if (!child) return view;
  if (child->phase >= Phase::Succeeded) view["container"] = ending_of(*child).container;
  const bool is_one_pod = part.node || !spec().nodes;
  if (const client::Attempt* latest = child->latest();
      latest != nullptr && latest->resources.millicpus > 0 && is_one_pod) {
    view["capacityUsage"].push_back({{"capacityUnit", "VCPU"}, {"quantity", in_vcpus(latest->resources.millicpus)}});
  }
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
  return view;
}

void JobDescription::add_container_attempts(Json& view, const client::Child& child) const {
  for (const client::Attempt& ended : child.attempts) {
    Json& container = view["attempts"].emplace_back(attempt(ended))["container"];
    container = in_aws_words(ended.result, ended.node).container;
    container.update(log_of(&ended, kDefaultStream));
  }
  if (!view.contains("container")) return;  // a multi-node job as a whole
  view["container"].update(ending_of(child).container);
  view["container"].update(log_of(child.latest(), kDefaultStream));
}

void JobDescription::add_task_attempts(Json& view, const client::Child& child) const {
  Json& containers = view["ecsProperties"]["taskProperties"][0]["containers"];
  const auto result_of = [&](size_t position, const client::Attempt* attempt, const Json& exit) {
    Json result = log_of(attempt, container_name(containers[position], "containers", position));
    if (position == only_essential(containers)) result.update(exit);
    return result;
  };
  for (const client::Attempt& ended : child.attempts) {
    Json& results = view["attempts"].emplace_back(attempt(ended))["taskProperties"][0]["containers"];
    for (size_t position = 0; position < containers.size(); ++position) {
      results.push_back(result_of(position, &ended, in_aws_words(ended.result, ended.node).container));
      results.back().update(pick(containers[position], {"name"}));
    }
  }
  for (size_t position = 0; position < containers.size(); ++position) {
    containers[position].update(result_of(position, child.latest(), ending_of(child).container));
  }
}

void JobDescription::add_pod_attempts(Json& view, const client::Child& child) const {
  view["eksAttempts"] = Json::array();
  for (const client::Attempt& ended : child.attempts) {
    Json& shown = view["eksAttempts"].emplace_back(attempt(ended));
    shown["containers"] = Json::array({in_aws_words(ended.result, ended.node).container});
    shown.update(placement_of(ended));
  }
  Json& pod = view["eksProperties"]["podProperties"];
  if (const client::Attempt* latest = child.latest()) pod.update(placement_of(*latest));
  if (is_set(at(pod, "containers"))) pod["containers"][0].update(ending_of(child).container);
}

Json JobDescription::detail(const ChildRef& part) const {
  if (!settings_) settings_ = settings_of(object_, std::nullopt);
  const auto child = subject(part);
  Json view = common(part, child);
  view.update(part.node ? settings_of(object_, part.node) : *settings_);
  const std::string& queue = text(object_, "spec", "jobQueue");
  view["jobQueue"] =
      client::arn_as_sent(client::kQueueKind, sources_.region, queue.empty() ? std::string(kDefaultName) : queue);
  view["dependsOn"] = dependencies(part.index);
  view["attempts"] = Json::array();
  if (part.node) {
    view["nodeDetails"] = {{"nodeIndex", *part.node}, {"isMainNode", part.node == spec().nodes.value().main}};
  }
  if (!child) return view;
  if (view.contains("eksProperties")) {
    add_pod_attempts(view, *child);
  } else if (view.contains("ecsProperties")) {
    add_task_attempts(view, *child);
  } else {
    add_container_attempts(view, *child);
  }
  return view;
}

}  // namespace batchjob::gateway
