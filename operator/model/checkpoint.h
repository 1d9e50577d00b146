#pragma once

#include "model/child_records.h"
#include "model/failures.h"
#include "model/history.h"
#include "model/job_spec.h"

namespace batchjob {

/// The job that an entry of `dependsOn` stands for.
struct Binding {
  /// How that job ended. It is stored in the same write as all that it did to our children, so the entry holds for each
  /// child that is still open.
  struct End {
    enum class Kind : uint8_t { Succeeded, Failed, Deleted };

    Kind kind = Kind::Succeeded;
    int64_t run = 0;
    bool met = false;  ///< The entry held for every child.

    bool operator==(const End&) const = default;
  };

  std::string uid{};
  std::optional<End> end{};  ///< Nothing while that job is unfinished.
  /// Our job has been restored from a backup, and has not seen that job since. So its absence is no sign of a deletion.
  bool awaits_restore = false;

  [[nodiscard]] bool is_bound() const { return !uid.empty(); }
  [[nodiscard]] bool was_met() const { return end && end->met; }
  bool operator==(const Binding&) const = default;
};

/// A job's own copy of its definition, which later edits of the definition do not reach.
struct DefinitionCopy {
  std::string reference;            ///< The job's `jobDefinition` when the copy was taken.
  std::string name;                 ///< As name:revision.
  std::optional<std::string> spec;  ///< JSON. Nothing if it is too large to store.
  int64_t rerun = 0;                ///< The rerun that it was taken for.

  bool operator==(const DefinitionCopy&) const = default;
};

/// All that a job resumes from.
struct Checkpoint {
  struct End {
    Time at;
    bool announced = false;  ///< The status shows Complete or Failed.

    bool operator==(const End&) const = default;
  };

  ChildRecords children{};
  std::vector<Binding> bindings{};  ///< One for each dependency.
  std::vector<Failure> failures{};  ///< Those of children with Outcome::Failed.
  std::optional<Cause> cause{};     ///< What failed the job as a whole.
  std::optional<DefinitionCopy> definition{};
  int64_t run = 0;
  int64_t rerun = 0;      ///< The highest `spec.rerun` that has been acted on.
  bool admitted = false;  ///< Its queue has taken it.
  Time opened{};          ///< When it was submitted or last reopened.
  std::optional<Time> started{};
  std::optional<End> end{};
  /// Each that the job has had, the present one last. A restore from a backup gives it a new one.
  std::vector<std::string> uids{};
  IndexSet spent_packs{};  ///< The numbers of the packs that hold no attempt any longer.
  History history{};

  bool operator==(const Checkpoint&) const = default;
};

}  // namespace batchjob
