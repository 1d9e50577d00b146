#pragma once

#include "model/checkpoint.h"

namespace batchjob::plan {

/// How soon a job's status is to be written.
enum class Urgency : uint8_t { None, Soon, Now };

/// A job's checkpoint, and how much of it is stored. Every change to a checkpoint passes through here, so that nothing
/// can act on one before it is stored.
class Progress {
 public:
  Progress() = default;
  /// From a checkpoint that is stored.
  explicit Progress(Checkpoint checkpoint);
  /// Of a job that has no status yet.
  Progress(const JobSpec& spec, Time created);

  [[nodiscard]] const Checkpoint& checkpoint() const { return checkpoint_; }
  [[nodiscard]] ChildRecord child(Index index) const { return checkpoint_.children[index]; }
  [[nodiscard]] size_t count(Outcome outcome) const { return checkpoint_.children.count(outcome); }
  [[nodiscard]] size_t failed() const { return count(Outcome::Failed) + count(Outcome::DependencyFailed); }
  [[nodiscard]] bool finished() const { return count(Outcome::Open) + count(Outcome::Skipping) == 0; }

  /// Whether any child has ended on its own account, or has been skipped.
  [[nodiscard]] bool has_results() const {
    return count(Outcome::Succeeded) + count(Outcome::Failed) + count(Outcome::Skipped) > 0;
  }
  /// The job succeeds with this many failed children.
  void tolerate(size_t failures) { tolerated_ = failures; }
  /// The whole job's. Open until it has finished.
  [[nodiscard]] Outcome outcome() const;

  // What other jobs may act on: Open until the outcome is final and stored.
  [[nodiscard]] Outcome stored_outcome(Index index) const;
  [[nodiscard]] Outcome stored_outcome() const;

  void set_child(Index index, ChildRecord record);
  void add_failure(Index index, Failure failure);
  /// Lays the children out anew, for these items or for a stand-in. No child may have a result of its own.
  void set_items(std::optional<ItemsCopy> items);
  /// They are stored with the next change of the child.
  void set_outputs(Outputs outputs) { checkpoint_.outputs = std::move(outputs); }
  /// What a child's record must say for it to have this factor, or the nearest that there is room for.
  uint8_t number_of_memory_factor(double factor);
  /// It is stored with the next change of its child.
  void add_attempt(AttemptRecord attempt);
  /// The next page exists, and holds the oldest `attempts` of those that the status has.
  void add_page(size_t attempts);
  void set_unowned_from(std::optional<int64_t> page) { checkpoint_.history.unowned_from = page; }
  /// The job has this UID. If it was stored under another, it has been restored from a backup.
  void identify(const std::string& uid, Time created);
  /// The cause of the whole job's failure.
  void set_cause(const Cause& cause);
  void set_definition(std::optional<DefinitionCopy> copy);
  /// Unbinds every entry, for a spec whose `dependsOn` has changed.
  void set_dependencies(const JobSpec& spec);
  void set_digests(std::string of_work, std::string of_dependencies);
  /// Has the entry stand for another job, or for none.
  void bind(size_t entry, std::string uid);
  /// Records how the entry's prerequisite has ended, or that it has been reopened.
  void update_binding(size_t entry, Binding binding);
  void set_admitted(bool admitted);
  /// Forgets the causes of the failures so far.
  void accept_rerun(int64_t rerun);
  /// One write begins one run, however often this is called before it.
  void begin_run();
  /// `rerunIndexes` has begun the present run.
  void note_forced_run() { checkpoint_.forced_run = checkpoint_.run; }
  /// It is stored with the pack's results.
  void spend_pack(uint32_t number) { checkpoint_.spent_packs.insert(number); }
  /// A pod that is not ours has that pack's name.
  void pass_over_pack(uint32_t number);

  // These two are for the other nodes of the attempt with this ordinal.
  void end_node(uint32_t ordinal, Index node);
  void give_up_nodes(uint32_t ordinal);

  // Being outdated changes nothing that runs, so the child goes on counting as stored.
  /// `rerun` names the job that was. Empty means that the child's own spec was changed.
  void mark_outdated(Index index, const std::string& rerun);
  void unmark_outdated(Index index);
  /// Dates the marks, or forgets their causes if none is left.
  void note_outdated(Time now);

  void set_blocked(std::optional<Blocked> blocked) { checkpoint_.blocked = blocked; }
  void note_start(Time time);
  void note_end(bool announced, Time now);
  void note_unfinished(Time now);

  void ask_for_write(Urgency urgency) { urgency_ = std::max(urgency_, urgency); }
  [[nodiscard]] Urgency urgency() const { return urgency_; }
  /// Every change so far is in the write that now leaves.
  void begin_write();
  /// That write has landed. Returns the children whose records it stored, and have not changed again since.
  std::vector<Index> end_write();

  [[nodiscard]] bool ever_stored() const { return ever_stored_; }
  [[nodiscard]] bool all_stored() const { return unstored() == 0; }
  [[nodiscard]] bool stored(Index index) const { return child_writes_[index] == 0; }
  [[nodiscard]] bool children_stored() const { return (unstored() & kChild) == 0; }
  [[nodiscard]] bool node_ends_stored() const { return (unstored() & kNodeEnd) == 0; }
  [[nodiscard]] bool give_up_stored() const { return (unstored() & kGiveUp) == 0; }
  [[nodiscard]] bool bindings_stored() const { return (unstored() & kBinding) == 0; }
  /// All that a Job or a pod is created from.
  [[nodiscard]] bool setup_stored() const { return checkpoint_.admitted && (unstored() & (kSetup | kRun)) == 0; }

 private:
  // The kinds of change that something waits for, as bits.
  static constexpr unsigned kChild = 1;
  static constexpr unsigned kSetup = 2;
  static constexpr unsigned kRun = 4;
  static constexpr unsigned kBinding = 8;
  static constexpr unsigned kAnnouncement = 16;
  static constexpr unsigned kNodeEnd = 32;
  static constexpr unsigned kGiveUp = 64;
  // Which writes a child's changes are in, as bits.
  static constexpr uint8_t kInNext = 1;
  static constexpr uint8_t kInSent = 2;

  [[nodiscard]] unsigned unstored() const { return in_next_write_ | in_sent_write_; }
  void change_urgently(unsigned change);
  NodeProgress& nodes_of(uint32_t ordinal);
  void note_restore();
  void note_restore_of_format_1();

  Checkpoint checkpoint_;
  Urgency urgency_ = Urgency::None;
  size_t tolerated_ = 0;
  bool ever_stored_ = false;
  unsigned in_next_write_ = 0;
  unsigned in_sent_write_ = 0;
  std::vector<uint8_t> child_writes_;
  std::vector<Index> children_in_next_write_;
  std::vector<Index> children_in_sent_write_;
};

}  // namespace batchjob::plan
