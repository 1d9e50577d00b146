#pragma once

#include "client/children.h"

// Decisions about several jobs that depend on each other.

namespace batchjob::client {

/// Their positions, each after those of its prerequisites. Otherwise they keep their order, and cycles come last.
std::vector<size_t> dependency_order(const std::vector<const JobSummary*>& jobs);

/// What a rerun may do to one job.
struct RerunCandidate {
  enum class Role : uint8_t {
    Named,     ///< It is rerun.
    Selected,  ///< It is rerun if it has failed.
    Other,     ///< It is rerun only to follow a prerequisite.
  };

  const Children* children = nullptr;
  Role role = Role::Named;
  IndexSet forced{};  ///< Those that the user has asked to run again, even if they succeeded.
};

/// What becomes of the children that ran on the results which a rerun takes back.
enum class Outdating : uint8_t { Left, RunAgain };

struct RerunStep {
  size_t candidate = 0;
  IndexSet indexes{};         ///< For `rerunIndexes`.
  bool is_asked_for = false;  ///< If not, it only follows a prerequisite.
};

/// In the order in which to make the edits: a dependent that came first would start on the results that are to go.
std::vector<RerunStep> plan_rerun(const std::vector<RerunCandidate>& candidates, Outdating outdating);

}  // namespace batchjob::client
