#pragma once

#include "model/index_set.h"
#include "model/outcome.h"

#include <vector>

// What each kind of dependency means. The operator, the plugin and the gateway all go by these rules.
namespace batchjob {

/// One entry of `dependsOn`.
struct Dependency {
  enum class Type : uint8_t {
    Standard,    ///< Every child waits for the whole prerequisite.
    OneChild,    ///< Every child waits for the prerequisite's `child`.
    NToN,        ///< Child i waits for the prerequisite's child i.
    Sequential,  ///< Child i waits for child i-1 of its own job.
  };
  enum class Condition : uint8_t { Succeeded, Failed, Finished };

  Type type = Type::Standard;
  std::string job{};  ///< Empty for Sequential.
  Condition condition = Condition::Succeeded;
  Index child = 0;
  std::string child_name{};  ///< If `jobId` names that child by its item. `child` is set once that has been found.
  std::vector<std::string> outputs{};
};

/// What one child waits for, by one entry.
struct Awaited {
  enum class Kind : uint8_t { Nothing, Prerequisite, ChildOfPrerequisite, Sibling };

  Kind kind = Kind::Nothing;
  Index child = 0;  ///< For the last two.
};
Awaited awaited_by(Index child, const Dependency& entry);

/// No other job holds back a child that has used an attempt. Its sequence does, since a lost pack uses an attempt of
/// children whose turn had not come.
constexpr bool still_applies(Awaited awaited, unsigned attempts_used) {
  return attempts_used == 0 || awaited.kind == Awaited::Kind::Sibling;
}

/// Whether the entry may hold for some children and not for others.
bool differs_by_child(const Dependency& entry);

/// What AWS calls the entry's `type`, or "" if it has none.
std::string_view type_name(const Dependency& entry);

/// For a OneChild entry: the child's name or index, as it was written.
inline std::string child_as_written(const Dependency& entry) {
  return entry.child_name.empty() ? std::to_string(entry.child) : entry.child_name;
}

/// Whether the entry can apply between jobs of these sizes.
bool fits(const Dependency& entry, Index size, Index prerequisite_size);
/// Says why it cannot.
std::string describe_misfit(const Dependency& entry, Index size, Index prerequisite_size);

/// What an entry says of one child.
enum class Verdict : uint8_t { Met, Wait, Skip, Failed };

/// `outcome` is that of whatever the child waits for.
Verdict verdict_on(Outcome outcome, Dependency::Condition condition);

}  // namespace batchjob
