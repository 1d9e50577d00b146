#pragma once

#include "kube/api.h"
#include "kube/client.h"

namespace batchjob::kube {

using OnObject = std::function<void(const Json&)>;
/// A list's last reply, and the version that all its pages had.
using OnListed = std::function<void(const Response&, ResourceVersion)>;

/// Reads a collection as it is now, in pages, holding one object in memory at a time. `query` is empty or starts
/// with `&`. If the list fails, some objects may have been passed on already.
void list(Client& client, const std::string& path, const std::string& query, OnObject on_object, OnListed on_listed);

}  // namespace batchjob::kube
