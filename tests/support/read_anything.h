#pragma once

#include "base/text.h"
#include "model/checkpoint_codec.h"
#include "model/consumables.h"
#include "model/ignored_fields.h"
#include "model/indexed_job.h"
#include "model/node_templates.h"
#include "model/nodes.h"
#include "model/pod_draft.h"
#include "model/pod_template.h"
#include "model/read_event.h"
#include "model/read_pod.h"
#include "model/read_spec.h"
#include "support/worst_status.h"

namespace batchjob::test {

/// Gives the object to every reader that the operator has. Whatever it holds, this must return.
inline void read_anything(const Json& object) {
  const Json& spec = at(object, "spec");
  read_pod(object, identify_pod(object).value_or(PodIdentity()));
  read_pod_event(object);
  indexed_job_owner(object);
  read_needs(spec);
  read_queue_spec(spec);
  read_environment_spec(spec);
  read_consumable_spec(spec);
  read_ledger(at(object, "status"));
  total_requirements(spec);
  Json pod_template = object;
  take_node_templates(pod_template);
  ignored_job_fields(spec);
  ignored_queue_fields(spec, spec);
  ignored_environment_fields(spec);
  try {
    const JobSpec job = read_job_spec(spec);
    if (const auto progress = read_checkpoint(job, at(object, "status"))) write_status(job, *progress, {});
    if (spec.is_object())
      build_pod_template(with_definition(spec, at(object, "status", "checkpoint", "definition", "spec")), {});
  } catch (const InputError&) {        // NOLINT(bugprone-empty-catch): a message is a sound answer
  } catch (const UnmappedResource&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace batchjob::test
