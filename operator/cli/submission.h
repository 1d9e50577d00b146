#pragma once

#include "cli/commands.h"
#include "client/manifest_list.h"

// The objects that `submit` is to store, from its flags and its files.

namespace batchjob::cli {

struct Submission {
  client::ManifestList manifests;
  Json items{};  ///< The ConfigMap for --items, or null.
};

/// Throws InputError.
Submission read_submission(const SubmitOptions& options);

}  // namespace batchjob::cli
