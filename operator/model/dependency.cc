#include "model/dependency.h"

#include <fmt/format.h>

// No switch here has a default, so the compiler lists each place that a new type must be added to.
namespace batchjob {

Awaited awaited_by(Index child, const Dependency& entry) {
  using enum Awaited::Kind;
  switch (entry.type) {
    case Dependency::Type::Standard:
      return {Prerequisite};
    case Dependency::Type::OneChild:
      return {ChildOfPrerequisite, entry.child};
    case Dependency::Type::NToN:
      return {ChildOfPrerequisite, child};
    case Dependency::Type::Sequential:
      if (child > 0) return {Sibling, child - 1};
  }
  return {Nothing};
}

bool differs_by_child(const Dependency& entry) {
  switch (entry.type) {
    case Dependency::Type::Standard:
    case Dependency::Type::OneChild:
      return false;
    case Dependency::Type::NToN:
    case Dependency::Type::Sequential:
      break;
  }
  return true;
}

std::string_view type_name(const Dependency& entry) {
  switch (entry.type) {
    case Dependency::Type::NToN:
      return "N_TO_N";
    case Dependency::Type::Sequential:
      return "SEQUENTIAL";
    case Dependency::Type::Standard:
    case Dependency::Type::OneChild:
      break;
  }
  return "";
}

bool fits(const Dependency& entry, Index size, Index prerequisite_size) {
  switch (entry.type) {
    case Dependency::Type::OneChild:
      return entry.child < prerequisite_size;
    case Dependency::Type::NToN:
      return prerequisite_size == size;
    case Dependency::Type::Standard:
    case Dependency::Type::Sequential:
      break;
  }
  return true;
}

std::string describe_misfit(const Dependency& entry, Index size, Index prerequisite_size) {
  switch (entry.type) {
    case Dependency::Type::OneChild:
      if (!entry.child_name.empty()) {
        return fmt::format("dependsOn names \"{}\" of {}, and that is not the name of exactly one of its items",
                           entry.child_name, entry.job);
      }
      return fmt::format("dependsOn names child {} of {}, whose size is {}", entry.child, entry.job, prerequisite_size);
    case Dependency::Type::NToN:
      return fmt::format("N_TO_N needs equal sizes, but this job's is {} and that of {} is {}", size, entry.job,
                         prerequisite_size);
    case Dependency::Type::Standard:
    case Dependency::Type::Sequential:
      break;
  }
  return "";
}

Verdict verdict_on(Outcome outcome, Dependency::Condition condition) {
  if (!is_final(outcome)) return Verdict::Wait;
  switch (condition) {
    case Dependency::Condition::Succeeded:
      if (is_failure(outcome)) return Verdict::Failed;
      return outcome == Outcome::Succeeded ? Verdict::Met : Verdict::Skip;
    case Dependency::Condition::Failed:
      return is_failure(outcome) ? Verdict::Met : Verdict::Skip;
    case Dependency::Condition::Finished:
      break;
  }
  return Verdict::Met;
}

}  // namespace batchjob
