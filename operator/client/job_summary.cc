#include "client/job_summary.h"

#include <fmt/format.h>

#include <numeric>

#include "base/text.h"
#include "model/checkpoint_codec.h"
#include "model/definition.h"
#include "model/limits.h"
#include "model/names.h"
#include "model/nodes.h"
#include "model/read_spec.h"

namespace batchjob::client {
namespace {

std::string upgrade_for(int64_t format) { return describe_later_format(format) + "; upgrade this program"; }

}  // namespace

std::optional<Phase> phase_named(std::string_view name) { return enum_named<Phase>(kPhaseNames, name); }

void refuse_later_format(const Json& object) {
  if (const auto format = later_format_of(at(object, "status"))) {
    throw InputError(fmt::format("job {}: {}", text(object, "metadata", "name"), upgrade_for(*format)));
  }
}

JobSummary::JobSummary(const Json& job)
    : id{text(job, "metadata", "namespace"), text(job, "metadata", "name"), text(job, "metadata", "uid")},
      spec(read_job_spec(at(job, "spec"))),
      created(timestamp(job, "metadata", "creationTimestamp").value_or(Time())),
      aws_name(batchjob::aws_name(job, "jobName")),
      submitted(created),
      share_identifier(text(job, "spec", "shareIdentifier")) {
  const Json& notes = at(job, "metadata", "annotations");
  const Json& status = at(job, "status");
  if (const auto milliseconds = integer(notes, annotation::kSubmitted)) submitted = Time(Duration(*milliseconds));
  for (const std::string& named :
       {text(notes, annotation::kDefinition), text(status, "jobDefinition"), spec.definition}) {
    if (definition.empty()) definition = name_in(named);
  }
  if (const auto size = integer(status, "size")) spec.set_children(std::clamp<int64_t>(*size, 0, kMaxArraySize));
  // Few definitions have these, and to fill one in takes longer than all the rest.
  const Json& copy = at(status, "checkpoint", "definition", "spec");
  const bool copy_counts = copy.contains("nodeProperties") || copy.contains("consumableResourceProperties");
  const Json filled_in = copy_counts ? with_definition(at(job, "spec"), copy) : Json();
  if (!at(job, "spec").contains("schedulingPriorityOverride")) {
    spec.priority = static_cast<int>(integer(copy, "schedulingPriority").value_or(0));
  }
  if (copy_counts) spec.nodes = read_node_layout(filled_in);
  consumables = total_requirements(copy_counts ? filled_in : at(job, "spec"));
  failed_by = text(status, "failedBy");
  outdated = text(element_with(at(status, "conditions"), "type", "Outdated"), "message");
  phase = phase_named(text(status, "phase")).value_or(Phase::Submitted);
  reason = text(status, "statusReason");
  if (const auto format = later_format_of(status)) reason = "Not all is shown, since " + upgrade_for(*format);
  waiting_for = topic_named(text(status, "waitingFor"));
  for (size_t i = 0; i < children.size(); ++i) {
    children.at(i) = integer(status, "statusSummary", kPhaseNames.at(i)).value_or(0);
  }
  if (!status.contains("statusSummary")) children.at(static_cast<size_t>(Phase::Submitted)) = spec.children();
  for (const Json& entry : at(status, "dependencies")) bindings.push_back(read_binding(entry).value_or(Binding{}));
  bindings.resize(spec.dependencies.size());
  fill_in_named_children(spec, bindings);
  run = integer(status, "run").value_or(0);
  started = timestamp(status, "startedAt");
  stopped = timestamp(status, "stoppedAt");
  if (const Json& used = at(status, "usage", "vcpuSeconds"); used.is_number()) vcpu_seconds = used.get<double>();
  const auto holds = [&](const char* type) {
    return text(element_with(at(status, "conditions"), "type", type), "status") == "True";
  };
  current =
      at(status, "observedGeneration") == at(job, "metadata", "generation") || (holds("Stalled") && !holds("Failed"));
  has_ended = current && (holds("Complete") || holds("Stalled"));
  if (has_ended && !holds("Complete")) phase = Phase::Failed;
}

size_t JobSummary::skipped() const {
  return spec.children() -
         std::min<size_t>(std::accumulate(children.begin(), children.end(), size_t{0}), spec.children());
}

bool JobSummary::was_skipped() const {
  return phase == Phase::Succeeded && spec.sizing != Sizing::Empty && skipped() == spec.children();
}

size_t JobSummary::unfinished() const {
  return std::accumulate(children.begin(), children.begin() + static_cast<size_t>(Phase::Succeeded), size_t{0});
}

}  // namespace batchjob::client
