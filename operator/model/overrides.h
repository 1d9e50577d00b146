#pragma once

#include "base/json.h"

// How a job's overrides change its definition. Both the pod and the gateway's description of a job come from these.
namespace batchjob {

/// Puts `element` in place of the one with the same `key`, or at the end.
void put_by(const char* key, Json& list, Json element);

/// `containerProperties`, with `containerOverrides` applied.
Json overridden_container(const Json& spec);
/// `eksProperties`, with the overrides of its containers applied.
Json overridden_eks_properties(const Json& spec);

/// The task of `ecsProperties`, with `ecsPropertiesOverride` applied. Throws InputError.
Json overridden_task(const Json& spec);

/// Lays a pod's `fields` over `target`: maps by key, named lists by name, and whatever else is set whole.
void overlay(Json& target, const Json& fields);

/// The name that a container of `eksProperties` has in a pod's `list`.
std::string container_name(const Json& container, std::string_view list, size_t position);

/// Which of the containers the override at this position is for: the one that it names, or else the one at the same
/// position.
std::optional<size_t> overridden_by(const Json& override, size_t position, const Json& containers,
                                    std::string_view list);

}  // namespace batchjob
