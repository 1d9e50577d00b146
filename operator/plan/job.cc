#include "plan/job.h"

namespace batchjob::plan {
namespace {

bool knows_why_it_waits(const Stage& now) {
  if (const auto* awaiting = std::get_if<stage::AwaitingDefinition>(&now)) return awaiting->unusable.has_value();
  if (const auto* creating = std::get_if<stage::CreatingJob>(&now)) return creating->obstacle.has_value();
  return false;
}

}  // namespace

void Job::apply(const JobEvent& event) {
  const bool was_failing = is<stage::Failing>(stage_);
  const bool knew_why = knows_why_it_waits(stage_);
  stage_ = transition(std::move(stage_), event);
  if (is<stage::Failing>(stage_) && !was_failing) children.review_all();
  // A request that met an obstacle stays outstanding until the obstacle changes. The job forgets the obstacle when it
  // leaves the stage, so it forgets the request too. Otherwise it could come back, and neither ask nor say why it
  // waits.
  if (knew_why && !knows_why_it_waits(stage_)) {
    outstanding.erase({Request::Kind::ResolveDefinition, checkpoint().rerun});
    outstanding.erase({Request::Kind::CreateJob, checkpoint().run});
  }
}

void Job::complete_spec() {
  JobSpec& spec = request.spec;
  const Checkpoint& known = checkpoint();
  spec.size = known.children.size();
  if (known.items) spec.set_children(known.items->size);
  fill_in_named_children(spec, known.bindings);
  progress.tolerate(spec.sizing == Sizing::Known ? spec.tolerated_failures.rounded_down(spec.size) : 0);
}

bool Job::is_sequential() const {
  return std::ranges::count(spec().dependencies, Dependency::Type::Sequential, &Dependency::type) > 0;
}

}  // namespace batchjob::plan
