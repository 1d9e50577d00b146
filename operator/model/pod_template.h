#pragma once

#include "base/json.h"

namespace batchjob {

/// With a status at its largest, the BatchJob must still fit in etcd.
inline constexpr size_t kMaxSpecBytes = size_t{128} << 10U;

/// What a word of a command stands for, or null if it is no `Ref::`. Its size comes off the budget. Throws InputError
/// if that parameter is missing or too large.
const std::string* parameter_for(const std::string& word, const Json& parameters, size_t& budget);

/// Why a spec, with its definition filled in, is too large, if it is.
std::optional<std::string> oversize(const Json& spec);

/// The pod that a job's spec, with its definition filled in, describes. `aws_resources` is its queue's.
/// That of a multi-node job is as model/node_templates.h says.
/// Throws InputError if there can be no such pod, and UnmappedResource if there is none yet.
Json build_pod_template(const Json& spec, const Json& aws_resources,
                        const std::vector<std::string>& item_variables = {});

}  // namespace batchjob
