#pragma once

#include "base/json.h"
#include "model/observed_pod.h"

namespace batchjob {

/// What a pod's containers show, beyond what goes into its state.
struct ContainerFacts {
  bool any_running = false;
  std::optional<Time> last_end{};  ///< Of any of them, injected ones too.
  std::string lost{};              ///< The kubelet's words, if the exit stands for a container that it lost.
};

/// Fills in all that `state` says of containers; `state.terminal` must be set. Only the job's own containers decide
/// its result. `own` names them, with commas between. If it does not fit the pod, every container counts.
ContainerFacts read_containers(ObservedPod& state, const Json& pod, const std::string& own);

/// Their names, if the pod is an ECS task. The first of them to exit gives its result.
std::vector<std::string> essential_containers(const Json& containers);

/// Whether the pod's init container of this name runs beside the others, and not before them.
bool is_sidecar(const Json& pod, const std::string& name);

/// "Reason: message", of a condition, a container's state, an event or a pod's status.
std::string cause_in(const Json& holder);

}  // namespace batchjob
