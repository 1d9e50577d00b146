#include "plan/progress.h"

#include <cmath>
#include <utility>

#include "base/text.h"
#include "model/read_spec.h"

namespace batchjob::plan {

Progress::Progress(Checkpoint checkpoint)
    : checkpoint_(std::move(checkpoint)), ever_stored_(true), child_writes_(checkpoint_.children.size()) {}

Progress::Progress(const JobSpec& spec, Time created)
    : Progress({.children = ChildRecords(spec.size),
                .bindings = std::vector<Binding>(spec.dependencies.size()),
                .rerun = spec.rerun,
                .opened = created}) {
  ever_stored_ = false;
}

Outcome Progress::stored_outcome(Index index) const {
  const Outcome outcome = child(index).outcome;
  return is_final(outcome) && stored(index) ? outcome : Outcome::Open;
}

Outcome Progress::stored_outcome() const {
  if (!finished() || !children_stored()) return Outcome::Open;
  return outcome();
}

Outcome Progress::outcome() const {
  if (!finished()) return Outcome::Open;
  const Index size = checkpoint_.children.size();
  // What failed the job as a whole is not tolerated, however few children it reached.
  const bool failed_whole = checkpoint_.cause || count(Outcome::DependencyFailed) == size;
  if (failed() > (failed_whole ? 0 : tolerated_)) return Outcome::Failed;
  return count(Outcome::Skipped) == size ? Outcome::Skipped : Outcome::Succeeded;
}

void Progress::change_urgently(unsigned change) {
  in_next_write_ |= change;
  ask_for_write(Urgency::Now);
}

void Progress::set_child(Index index, ChildRecord record) {
  checkpoint_.children.set(index, record);
  if ((child_writes_[index] & kInNext) == 0) children_in_next_write_.push_back(index);
  child_writes_[index] |= kInNext;
  in_next_write_ |= kChild;
  ask_for_write(Urgency::Soon);
}

void Progress::add_failure(Index index, Failure failure) {
  if (failure.sample && failure.cause.kind != Cause::Kind::Order) ++checkpoint_.own_failures;
  batchjob::add_failure(checkpoint_.failures, index, std::move(failure));
}

void Progress::set_items(std::optional<ItemsCopy> items) {
  const ChildRecords& before = checkpoint_.children;
  // The pods of earlier children keep their names.
  ChildRecord fresh;
  for (Index index = 0; index < before.size(); ++index) {
    fresh.ordinal = std::max<uint32_t>(fresh.ordinal, before[index].ordinal);
  }
  // What skipped them all may have been deleted since.
  if (count(Outcome::Skipping) == before.size()) fresh.outcome = Outcome::Skipping;
  std::vector<ChildRecord> records(items ? std::max<Index>(items->size, 1) : 1, fresh);
  // If some children go, the others carry the highest ordinal for when they come back.
  for (Index index = 0; index < before.size() && records.size() >= before.size(); ++index) {
    records[index].ordinal = before[index].ordinal;
  }
  checkpoint_.children = ChildRecords(records);
  checkpoint_.items = std::move(items);
  child_writes_.assign(records.size(), 0);
  children_in_next_write_.clear();
  children_in_sent_write_.clear();
  change_urgently(kSetup);
}

uint8_t Progress::number_of_memory_factor(double factor) {
  constexpr size_t kMaxFactors = 63;  // all that a record can tell apart
  std::vector<double>& factors = checkpoint_.memory_factors;
  if (factors.size() < kMaxFactors && std::ranges::count(factors, factor) == 0) factors.push_back(factor);
  const auto nearest = std::ranges::min_element(
      factors, {}, [&](double each) { return std::pair(each < factor, std::abs(each - factor)); });
  return static_cast<uint8_t>(nearest - factors.begin() + 1);
}

void Progress::add_attempt(AttemptRecord attempt) {
  checkpoint_.history.cost += cost_of(attempt);
  checkpoint_.history.newest.add(std::move(attempt));
}

void Progress::add_page(size_t attempts) {
  ++checkpoint_.history.pages;
  checkpoint_.history.newest.drop(attempts);
}

void Progress::identify(const std::string& uid, Time created) {
  std::vector<std::string>& uids = checkpoint_.uids;
  if (uids.empty()) {
    // Format 1 has no UID. Its only sign of a restore is that it is older than its object.
    if (checkpoint_.opened > Time() && checkpoint_.opened < created) note_restore_of_format_1();
    uids.push_back(uid);
  } else if (uids.back() != uid) {
    note_restore();
    uids.push_back(uid);
  }
}

void Progress::note_restore() {
  for (Binding& binding : checkpoint_.bindings) binding.awaits_restore = binding.is_bound();
  checkpoint_.history.unowned_from = 0;
  change_urgently(kSetup);
}

// Its prerequisites do not know their earlier UIDs either, so only their names lead to them.
void Progress::note_restore_of_format_1() {
  for (size_t entry = 0; entry < checkpoint_.bindings.size(); ++entry) {
    if (!checkpoint_.bindings[entry].end) bind(entry, "");
  }
}

void Progress::set_cause(const Cause& cause) { checkpoint_.cause = {cause.kind, head(cause.detail, kMaxCauseBytes)}; }

void Progress::set_definition(std::optional<DefinitionCopy> copy) {
  checkpoint_.definition = std::move(copy);
  change_urgently(kSetup);
}

void Progress::set_dependencies(const JobSpec& spec) {
  checkpoint_.bindings.assign(spec.dependencies.size(), {});
  checkpoint_.dependencies_digest = digest_of_dependencies(spec);
  change_urgently(kSetup);
}

void Progress::set_digests(std::string of_work, std::string of_dependencies) {
  checkpoint_.work_digest = std::move(of_work);
  checkpoint_.dependencies_digest = std::move(of_dependencies);
}

void Progress::bind(size_t entry, std::string uid) {
  checkpoint_.bindings[entry] = {.uid = std::move(uid)};
  change_urgently(kSetup);
}

void Progress::update_binding(size_t entry, Binding binding) {
  checkpoint_.bindings[entry] = std::move(binding);
  change_urgently(kBinding);
}

void Progress::set_admitted(bool admitted) {
  checkpoint_.admitted = admitted;
  change_urgently(kSetup);
}

void Progress::accept_rerun(int64_t rerun) {
  checkpoint_.rerun = rerun;
  checkpoint_.failures.clear();
  checkpoint_.own_failures = 0;
  checkpoint_.cause.reset();
  checkpoint_.blocked.reset();
  change_urgently(kSetup);
}

void Progress::begin_run() {
  if ((in_next_write_ & kRun) == 0) ++checkpoint_.run;
  change_urgently(kRun);
}

void Progress::pass_over_pack(uint32_t number) {
  spend_pack(number);
  change_urgently(kSetup);
}

NodeProgress& Progress::nodes_of(uint32_t ordinal) {
  if (!checkpoint_.nodes || checkpoint_.nodes->ordinal != ordinal) checkpoint_.nodes = {ordinal};
  return *checkpoint_.nodes;
}

void Progress::end_node(uint32_t ordinal, Index node) {
  nodes_of(ordinal).ended.insert(node);
  in_next_write_ |= kNodeEnd;
  ask_for_write(Urgency::Soon);
}

void Progress::give_up_nodes(uint32_t ordinal) {
  nodes_of(ordinal).given_up = true;
  change_urgently(kGiveUp);
}

void Progress::mark_outdated(Index index, const std::string& rerun) {
  constexpr size_t kMaxJobsNamed = 3;
  ChildRecord record = child(index);
  if (record.outdated) return;
  record.outdated = true;
  checkpoint_.children.set(index, record);
  Outdated& outdated = checkpoint_.outdated ? *checkpoint_.outdated : checkpoint_.outdated.emplace();
  if (rerun.empty()) {
    outdated.spec_changed = true;
  } else if (outdated.rerun.size() < kMaxJobsNamed) {
    outdated.rerun.insert(rerun);
  }
  ask_for_write(Urgency::Now);
}

void Progress::unmark_outdated(Index index) {
  ChildRecord record = child(index);
  if (!record.outdated) return;
  record.outdated = false;
  checkpoint_.children.set(index, record);
}

void Progress::note_outdated(Time now) {
  std::optional<Outdated>& outdated = checkpoint_.outdated;
  if (checkpoint_.children.outdated() == 0) outdated.reset();
  if (outdated && outdated->since == Time()) outdated->since = now;
}

void Progress::note_start(Time time) {
  if (!checkpoint_.started) checkpoint_.started = time;
}

void Progress::note_end(bool announced, Time now) {
  if (!checkpoint_.end) checkpoint_.end = {now};
  if (checkpoint_.end->announced == announced) return;
  checkpoint_.end->announced = announced;
  change_urgently(kAnnouncement);
}

void Progress::note_unfinished(Time now) {
  if (!checkpoint_.end) return;
  checkpoint_.end.reset();
  checkpoint_.opened = now;
}

// A write that failed may yet have landed, so its changes stay among those that were sent.
void Progress::begin_write() {
  for (const Index index : children_in_next_write_) {
    if ((child_writes_[index] & kInSent) == 0) children_in_sent_write_.push_back(index);
    child_writes_[index] = kInSent;
  }
  children_in_next_write_ = std::vector<Index>();
  in_sent_write_ |= in_next_write_;
  in_next_write_ = 0;
  urgency_ = Urgency::None;
}

std::vector<Index> Progress::end_write() {
  ever_stored_ = true;
  in_sent_write_ = 0;
  std::vector<Index> landed = std::exchange(children_in_sent_write_, {});
  for (const Index index : landed) child_writes_[index] &= kInNext;
  std::erase_if(landed, [this](Index index) { return !stored(index); });
  return landed;
}

}  // namespace batchjob::plan
