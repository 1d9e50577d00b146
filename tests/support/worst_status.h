#pragma once

#include <random>

#include "model/status.h"

namespace batchjob::test {

/// The status as the operator would write it.
inline Json write_status(const JobSpec& spec, const Checkpoint& checkpoint, const Report& report) {
  return status_as_json(spec, checkpoint, show_status(checkpoint, report));
}

/// 100,000 children in alternating states, with up to 10 attempts, 100 dependencies, and every failure different.
struct WorstCase {
  WorstCase() {
    std::mt19937 random(spec.size);
    const std::string noise(1024, '<');  // which the API server stores in six bytes
    for (Index index = 0; index < spec.size; ++index) {
      ChildRecord& child = progress.children[index];
      child.outcome = index % 2 == 0 ? Outcome::Succeeded : Outcome::Failed;
      child.attempts = random() % 11;
      child.ordinal = random() % 512;
      add_failure(
          progress.failures, index,
          {.cause = {Cause::Kind::Order, std::to_string(index) + noise}, .sample = {{"pod", "node", {}, noise}}});
    }
  }

  JobSpec spec{.size = 100'000, .dependencies = std::vector(100, Dependency{.job = std::string(63, 'x')})};
  Checkpoint progress{
      .children = std::vector<ChildRecord>(spec.size),
      .bindings = std::vector(100, Binding{std::string(36, 'u'), {{Binding::End::Kind::Failed, 3, true}}})};
};

}  // namespace batchjob::test
