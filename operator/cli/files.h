#pragma once

#include "cli/commands.h"
#include "client/manifest_list.h"

namespace batchjob::cli {

/// `-` is standard input. It stops just past `max_bytes`, since a pipe may never end.
std::string read_input(const std::string& path, size_t max_bytes);

/// Throws InputError, which names every request that cannot be converted, unless those are to be skipped.
client::ManifestList read_manifests(const Files& files);

}  // namespace batchjob::cli
