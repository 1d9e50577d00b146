#include "cli/job_reader.h"

#include "cli/terminal.h"
#include "model/read_pod.h"

namespace batchjob::cli {

JobReader::JobReader(Invocation& invocation, const Json& object)
    : children(object, client::pages_from(invocation.session(), text(object, "metadata", "namespace"))),
      invocation_(invocation) {}

void JobReader::find_pods(const std::optional<IndexSet>& indexes) {
  const auto list = [this](const std::string& labels) {
    const JobId& job = children.job.id;
    const std::string selector = fmt::format("{}={}{}{}", label::kJobName, job.name, labels.empty() ? "" : ",", labels);
    invocation_.session().list(kube::kPods, job.ns, selector, [&](const Json& pod) {
      const auto identity = identify_pod(pod);
      if (identity && identity->is_of(job)) pods.put(identity->id, read_pod(pod, *identity));
    });
  };
  if (indexes && indexes->size() == 1) {
    list(fmt::format("{}={}", label::kIndex, indexes->front()));
    if (children.may_have_packs()) list(std::string(label::kPack));
  } else if (!children.gap_in_history().empty() || children.job.spec.nodes) {
    list("");
  } else if (children.job.unfinished() > 0) {
    list(std::string(label::kTracked));
  }
}

std::shared_ptr<const client::Children> JobReader::prerequisite(const std::string& name) {
  auto& known = prerequisites_[name];
  if (!known) {
    known =
        std::make_shared<client::Children>(invocation_.session().find(kBatchJobs, children.job.id.ns, name), nullptr);
  }
  return known;
}

client::Child JobReader::at(Index index) {
  return children.at(index, pods.of_child(index), std::bind_front(&JobReader::prerequisite, this));
}

client::Child JobReader::node_at(Index node) {
  return children.node_at(node, pods.of_node(node), std::bind_front(&JobReader::prerequisite, this));
}

void JobReader::require_checkpoint() const {
  if (!children.damage().empty()) throw InputError(children.damage());
}

void JobReader::remark_on_gap() const {
  if (const std::string gap = children.gap_in_history(); !gap.empty()) remark("warning: " + gap);
}

}  // namespace batchjob::cli
