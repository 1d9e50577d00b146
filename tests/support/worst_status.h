#pragma once

#include <random>

#include "model/status.h"

namespace batchjob::test {

/// The status as the operator would write it.
inline Json write_status(const JobSpec& spec, const Checkpoint& checkpoint, const Report& report) {
  return status_as_json(spec, checkpoint, show_status(checkpoint, report));
}

inline ChildRecord ended_as(Outcome outcome, unsigned pods = 1) {
  ChildRecord record;
  record.outcome = outcome;
  record.attempts = record.ordinal = pods;
  return record;
}

/// 100,000 children in alternating states, with up to 10 attempts and more memory at each, 100 dependencies with all
/// the outputs that a job may take, every failure different, and as many records as a status takes. It has ended, so
/// its lists of indexes are whole.
struct WorstCase {
  WorstCase() {
    std::mt19937 random(spec.size);
    const std::string noise(1024, '<');  // which the API server stores in six bytes
    for (Index index = 0; index < spec.size; ++index) {
      ChildRecord child;
      child.outcome = index % 2 == 0 ? Outcome::Succeeded : Outcome::Failed;
      child.attempts = random() % 11;
      child.ordinal = random() % 512;
      child.memory = child.attempts;
      child.outdated = child.outcome == Outcome::Succeeded && random() % 2 == 0;
      progress.children.set(index, child);
      add_failure(
          progress.failures, index,
          {.cause = {Cause::Kind::Order, std::to_string(index) + noise}, .sample = {{"pod", "node", {}, noise}}});
    }
    for (int retry = 1; retry <= 10; ++retry) progress.memory_factors.push_back(1 << retry);
    for (size_t entry = 0; entry < 16; ++entry) progress.bindings[entry].outputs["key"] = std::string(4090, 'x');
    while (progress.history.newest.bytes() < size_t{128} << 10U) {
      std::string line(256, ' ');
      std::ranges::generate(line, [&] { return static_cast<char>('!' + (random() % 94)); });
      progress.history.newest.add({.result = {AttemptResult::Kind::Failed, {}, {.log = line, .at = Time(500'000h)}}});
    }
  }

  JobSpec spec{.size = 100'000, .dependencies = std::vector(100, Dependency{.job = std::string(63, 'x')})};
  Checkpoint progress{
      .children = ChildRecords(spec.size),
      .bindings = std::vector(100, Binding{std::string(36, 'u'), {{Binding::End::Kind::Failed, 3, true}}}),
      .end = Checkpoint::End{}};
};

}  // namespace batchjob::test
