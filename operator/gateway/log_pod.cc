#include "gateway/log_pod.h"

#include "base/text.h"
#include "client/log_containers.h"
#include "gateway/errors.h"
#include "gateway/job_description.h"
#include "model/definition.h"
#include "model/names.h"
#include "model/pack_pod.h"
#include "model/read_containers.h"

namespace batchjob::gateway {

std::optional<LogStream> LogStream::parse(std::string_view name) {
  const size_t first = name.find('/');
  const size_t last = name.rfind('/');
  if (first == last) return std::nullopt;
  LogStream stream{std::string(name.substr(first + 1, last - first - 1)), std::string(name.substr(last + 1))};
  if (const size_t dot = stream.pod.find('.'); dot != std::string::npos) {
    stream.child = parse_number<Index>(stream.pod.substr(dot + 1));
    if (!stream.child) return std::nullopt;
    stream.pod.resize(dot);
  }
  return stream;
}

std::string LogStream::name(const client::JobSummary& job) const {
  return fmt::format("{}/{}/{}{}", DefinitionReference(definition_of(job)).name, container, pod,
                     child ? fmt::format(".{}", *child) : "");
}

std::optional<std::string> LogPod::container_for(const std::string& word) const {
  for (const std::string& container : {word, word == kDefaultStream ? own_container : word}) {
    if (std::ranges::count(containers, container) > 0) return container;
  }
  return std::nullopt;
}

std::string LogPod::word_for(const std::string& container) const {
  const bool word_is_free = std::ranges::count(containers, kDefaultStream) == 0;
  return container == own_container && !is_task && word_is_free ? std::string(kDefaultStream) : container;
}

std::vector<LogStream> LogPod::streams() const {
  std::vector<LogStream> all;
  for (const std::string& container : containers) {
    if (!has_children_in(container)) {
      all.push_back({word_for(container), name});
      continue;
    }
    for (const Pack::Child& child : std::span(pack->children).first(children_run)) {
      all.push_back({word_for(container), name, child.index});
    }
  }
  return all;
}

LogPodPointer read_log_pod(const Json& pod, const ObservedPod& seen) {
  if (!seen.any_started) return nullptr;
  LogPod log{.name = text(pod, "metadata", "name"),
             .uid = seen.uid,
             .job = text(pod, "metadata", "labels", label::kJobName),
             .own_container = client::telling_container(pod),
             .is_task = !essential_containers(at(pod, "spec", "containers")).empty(),
             .created = timestamp(pod, "metadata", "creationTimestamp").value_or(Time()),
             .pack = seen.pack,
             .runners_container = text(runners_container(pod), "name")};
  if (seen.pack) log.children_run = seen.report ? seen.report->children() : seen.pack->children.size();
  for (const char* list : {"containerStatuses", "initContainerStatuses"}) {
    for (const Json& status : at(pod, "status", list)) {
      const std::string& container = text(status, "name");
      if (container != kRunner && client::has_started(pod, container)) log.containers.push_back(container);
      // The time was rounded down, and a runtime may copy a container's last lines just after its exit.
      const std::optional<Time> end = timestamp(status, "state", "terminated", "finishedAt");
      if (end && seen.terminal) log.ended = std::max(log.ended.value_or(Time()), *end + 2s);
    }
  }
  return std::make_shared<const LogPod>(std::move(log));
}

void check_log_group(const Json& request) {
  const std::string& identifier = text(request, "logGroupIdentifier");
  std::string_view group = identifier.empty() ? text(request, "logGroupName") : identifier;
  if (group.empty()) throw InputError("logGroupName or logGroupIdentifier is required");
  if (group.ends_with(":*")) group.remove_suffix(2);
  if (group.substr(group.rfind(':') + 1) == kLogGroup) return;
  throw AwsError(400, "ResourceNotFoundException",
                 fmt::format("The specified log group does not exist. The only one is {}.", kLogGroup));
}

}  // namespace batchjob::gateway
