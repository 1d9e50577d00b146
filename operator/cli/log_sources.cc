#include "cli/log_sources.h"

#include "client/log_containers.h"
#include "model/pack_pod.h"
#include "model/read_containers.h"
#include "model/read_pod.h"

namespace batchjob::cli {
namespace {

bool is_asked_for(unsigned attempt, const LogsOptions& options) {
  return !options.attempt || std::cmp_equal(attempt, *options.attempt);
}

std::string selector_of_own_pods(const JobId& job, const IndexSet& children, std::optional<Index> node,
                                 const LogsOptions& options) {
  std::string selector = fmt::format("{}={},!{}", label::kJobName, job.name, label::kPack);
  if (node) {
    selector += fmt::format(",{}={}", label::kNode, *node);
  } else if (children.size() == 1) {
    selector += fmt::format(",{}={}", label::kIndex, children.front());
  }
  if (options.attempt) selector += fmt::format(",{}={}", label::kAttempt, *options.attempt);
  return selector;
}

/// All, unless its report says that it gave some back.
std::span<const Pack::Child> children_that_may_have_run(const ObservedPod& pod) {
  const std::span all(pod.pack->children);
  return pod.report ? all.first(pod.report->children()) : all;
}

}  // namespace

std::optional<AttemptRecord> wanted_record(const client::Children& stored, Index index, std::optional<Index> node,
                                           const LogsOptions& options) {
  std::optional<AttemptRecord> wanted;
  for (AttemptRecord& attempt : node ? stored.records_of_node(*node) : stored.records_of(index)) {
    const bool has_run = attempt.started || attempt.result.exit.code;  // an init container leaves only the code
    if (has_run && is_asked_for(attempt.number, options)) wanted = std::move(attempt);
  }
  return wanted;
}

LogSources LogFinder::look(const JobId& job, const client::Children& stored, const IndexSet& children) {
  ByAttempt all;
  const auto add = [&](const Json& pod) {
    const auto identity = identify_pod(pod);
    if (!identity || !identity->is_of(job)) return;
    const std::string container = options_.container.empty() ? client::telling_container(pod) : options_.container;
    if (!client::has_started(pod, container)) return;
    const ObservedPod seen = read_pod(pod, *identity);
    LogSource source{text(pod, "metadata", "name"), {}, container};
    if (identity->id.is_pack()) {
      add_from_pack(all, pod, seen, std::move(source), children);
    } else if (children.contains(identity->id.attempt().index) && is_asked_for(seen.attempt, options_)) {
      source.attempt = identity->id.attempt();
      all[identity->id.attempt()] = std::move(source);
    }
  };
  invocation_.session().list(kube::kPods, job.ns, selector_of_own_pods(job, children, node_, options_), add);
  if (stored.may_have_packs()) {
    invocation_.session().list(kube::kPods, job.ns, fmt::format("{}={},{}", label::kJobName, job.name, label::kPack),
                               add);
  }
  // A pack may be shown for another child, and an earlier attempt's lines must not then pass for the last one's. This
  // comes after the lists, since records may take a request, and none can be made while a list is being read.
  std::erase_if(all, [&](const auto& entry) {
    const auto& [attempt, source] = entry;
    const auto last =
        source.in_pack && !looked_before_ ? wanted_record(stored, attempt.index, node_, options_) : std::nullopt;
    return last && last->id > attempt;
  });
  return latest_of(all);
}

void LogFinder::add_from_pack(ByAttempt& all, const Json& pod, const ObservedPod& seen, LogSource source,
                              const IndexSet& children) const {
  if (source.container == text(runners_container(pod), "name")) source.in_pack = std::make_shared<IndexSet>();
  for (const Pack::Child& child : children_that_may_have_run(seen)) {
    if (!children.contains(child.index) || !is_asked_for(child.attempt, options_)) continue;
    source.attempt = {child.index, child.ordinal};
    all[source.attempt] = source;
  }
}

LogSources LogFinder::latest_of(const ByAttempt& all) {
  LogSources latest;
  for (const auto& [attempt, source] : all) {
    // While following, an attempt that came and went between two looks is not passed over.
    if (const auto earlier = latest.find(attempt.index); !looked_before_ && earlier != latest.end()) {
      passed_over_.insert(latest.extract(earlier).mapped().attempt);
    }
    if (!passed_over_.contains(attempt)) latest.emplace(attempt.index, source);
  }
  for (const auto& [index, source] : latest) {
    if (source.in_pack) source.in_pack->insert(index);
  }
  looked_before_ = true;
  return latest;
}

}  // namespace batchjob::cli
