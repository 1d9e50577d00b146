#pragma once

#include "cli/commands.h"
#include "client/manifest_list.h"

namespace batchjob::cli {

/// Throws InputError, which names every request that cannot be converted, unless those are to be skipped.
client::ManifestList read_manifests(const Files& files);

}  // namespace batchjob::cli
