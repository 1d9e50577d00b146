#include "client/children.h"

#include "base/text.h"
#include "base/variant.h"
#include "client/named_children.h"
#include "model/checkpoint_codec.h"
#include "model/names.h"
#include "model/read_spec.h"
#include "model/status.h"

namespace batchjob::client {
namespace {

using Result = AttemptResult;

Result success_at(std::optional<Time> time) { return {.exit = {.code = 0, .at = time}}; }

/// Whether a pod's result is what ended its child. An order may fail a child after its last attempt.
bool explains(const Result& result, const Ending& stored) {
  const auto* known = std::get_if<Result>(&stored);
  if (known == nullptr) return is<ending::OneOf>(stored);
  return known->cause().kind == Cause::Kind::Various || known->cause() == result.cause();
}

/// Nothing if it used no attempt, or its end has not been seen yet. `succeeded` is for what the status says:
/// afterwards, a success that was closely followed by a stop cannot be told from an exit that came of it.
std::optional<Result> result_of(const ObservedPod& pod, bool succeeded) {
  if (succeeded) return success_at(pod.exit ? pod.exit->at : std::nullopt);
  const std::optional<Result> result = plan::judge(pod, pod.terminal || pod.deleted);
  return result && result->kind != Result::Kind::NeverStarted ? result : std::nullopt;
}

/// A pack does not tell when each of its children starts.
plan::EndedAttempt unfinished(const Pods::value_type& pod, Index index) {
  const auto& [id, seen] = pod;
  if (!id.is_pack()) return plan::only_attempt(id, seen, {});
  const Pack::Child& child = *seen.pack->find(index);
  return {id, {index, child.ordinal}, child.attempt};
}

/// The attempt in the child's last pod, or null.
const Attempt* last_of(const std::vector<Attempt>& attempts, ChildRecord child) {
  return !attempts.empty() && attempts.back().id.ordinal + 1 == child.ordinal ? &attempts.back() : nullptr;
}

}  // namespace

Json effective_spec(const Json& job) {
  return with_definition(at(job, "spec"), at(job, "status", "checkpoint", "definition", "spec"));
}

const Attempt* Child::latest() const {
  if (live) return &*live;
  return attempts.empty() ? nullptr : &attempts.back();
}

Children::Children(const Json& object, FindPages find_pages) : job(object), find_pages_(std::move(find_pages)) {
  try {
    checkpoint_ = read_checkpoint(job.spec, batchjob::at(object, "status"));
    if (checkpoint_) job.spec.size = checkpoint_->children.size();
  } catch (const InputError& error) {
    damage_ = fmt::format("the status of {} cannot be read: {}", job.id.name, error.what());
    shown_as_succeeded_ = IndexSet::parse(text(object, "status", "succeededIndexes")).value_or(IndexSet());
    shown_as_failed_ = IndexSet::parse(text(object, "status", "failedIndexes")).value_or(IndexSet());
  }
}

// ---- States

std::optional<Phase> Children::end_of(Index index) const {
  const Outcome outcome = outcome_of(index);
  if (!is_final(outcome)) return std::nullopt;
  return is_failure(outcome) ? Phase::Failed : Phase::Succeeded;
}

Outcome Children::outcome_of(Index index) const {
  if (checkpoint_) return index < job.spec.size ? checkpoint_->children[index].outcome : Outcome::Open;
  if (shown_as_succeeded_.contains(index)) return Outcome::Succeeded;
  if (shown_as_failed_.contains(index)) return Outcome::Failed;
  if (!job.has_ended) return Outcome::Open;
  return job.phase == Phase::Succeeded ? Outcome::Succeeded : Outcome::Failed;
}

Outcome Children::outcome_awaited(Index index, const Dependency& entry, const FindPrerequisite& find) const {
  const Awaited awaited = awaited_by(index, entry);
  if (awaited.kind == Awaited::Kind::Nothing) return Outcome::Succeeded;
  if (awaited.kind == Awaited::Kind::Sibling) return outcome_of(awaited.child);
  const auto prerequisite = find(entry.job);
  return prerequisite ? prerequisite->outcome_of(awaited.child) : Outcome::Open;
}

Phase Children::phase_without_pod(Index index, const FindPrerequisite& find) const {
  if (!checkpoint_->admitted) return Phase::Submitted;
  if (job.count(Phase::Pending) == 0) return Phase::Runnable;
  const unsigned attempts = checkpoint_->children[index].attempts;
  if (attempts == 0 && job.count(Phase::Pending) == job.unfinished()) return Phase::Pending;
  // Some children wait and some do not, which only an entry that differs from child to child can bring about.
  for (size_t i = 0; i < job.spec.dependencies.size(); ++i) {
    const Dependency& entry = job.spec.dependencies[i];
    if (!differs_by_child(entry) || job.bindings[i].end || !still_applies(awaited_by(index, entry), attempts)) continue;
    if (verdict_on(outcome_awaited(index, entry, find), entry.condition) == Verdict::Wait) return Phase::Pending;
  }
  return Phase::Runnable;
}

// Only a stored result counts, so a pod is live until its child's record has moved on.
const Pods::value_type* Children::live_pod(Index index, const Pods& pods) const {
  const ChildRecord child = checkpoint_->children[index];
  if (child.outcome != Outcome::Open) return nullptr;
  const auto live = std::ranges::find_if(
      pods, [&](const Pods::value_type& pod) { return ordinal_in(pod.first, pod.second, index) >= child.ordinal; });
  return live == pods.end() ? nullptr : &*live;
}

// A rerun or a rollback may have taken `packing` away.
bool Children::may_have_packs() const {
  return job.spec.packing || job.spec.rerun > 0 || (checkpoint_ && !checkpoint_->spent_packs.empty());
}

Phase Children::phase_of(Index index, const Pods& pods, const FindPrerequisite& find) const {
  if (const std::optional<Phase> end = end_of(index)) return *end;
  if (!checkpoint_) return job.phase;
  if (outcome_of(index) == Outcome::Skipping) return Phase::Pending;
  const auto* pod = live_pod(index, pods);
  return pod != nullptr ? batchjob::phase_of(pod->second) : phase_without_pod(index, find);
}

std::vector<Failure> Children::failures() const {
  if (!checkpoint_) return {};
  std::vector<Failure> groups = checkpoint_->failures;
  if (auto group = dependency_failures(*checkpoint_)) groups.push_back(std::move(*group));
  return groups;
}

// ---- Items

const std::shared_ptr<const Items>& Children::items() const {
  if (items_) return *items_;
  const std::optional<int64_t> page = checkpoint_ && checkpoint_->items ? checkpoint_->items->page : std::nullopt;
  return items_.emplace(page && pages().contains(*page) ? Items::from_compressed(pages().at(*page)->items) : nullptr);
}

IndexSet Children::find(const std::string& children) const { return find_children(job, items().get(), children); }

// ---- Attempts

const Pages& Children::pages() const {
  if (pages_) return *pages_;
  const int64_t count = checkpoint_.value().history.pages;
  try {
    return pages_.emplace(count > 0 ? find_pages_(page_stem(job.id, *checkpoint_), count) : Pages());
  } catch (const ApiError& error) {
    // A role from before there were pages still lets its users read jobs and logs.
    if (error.status != 403) throw;
    pages_refused_ = error.what();
    return pages_.emplace();
  }
}

AttemptHistory& Children::history() const {
  return history_ ? *history_ : history_.emplace(checkpoint_.value().history, pages());
}

bool Children::has_every_record() const { return history().lost_pages() == 0 && !checkpoint_->history.began_late; }

std::string Children::gap_in_history() const {
  if (!checkpoint_ || has_every_record()) return "";
  if (!pages_refused_.empty()) return fmt::format("most records of {} cannot be read: {}", job.id.name, pages_refused_);
  if (history().lost_pages() > 0) {
    return fmt::format("{} of the {} BatchJobPages of {} are missing or damaged, so some attempts have no record",
                       history().lost_pages(), checkpoint_->history.pages, job.id.name);
  }
  return fmt::format("{} began under release 0.1.0, which kept no record of its attempts", job.id.name);
}

// A page may hold a result that the status does not have yet.
std::vector<Attempt> Children::those_stored(std::vector<AttemptRecord> records) const {
  std::vector<Attempt> attempts;
  for (AttemptRecord& record : records) {
    const bool is_stored = record.node_index ? checkpoint_->has_end_of_node(record.pod())
                                             : record.id.ordinal < checkpoint_->children[record.id.index].ordinal;
    if (is_stored) attempts.push_back({std::move(record)});
  }
  return attempts;
}

std::vector<Attempt> Children::records_of(Index index) const {
  if (!checkpoint_ || checkpoint_->children[index].ordinal == 0) return {};
  return those_stored(history().of(index, std::nullopt));
}

std::vector<Attempt> Children::records_of_node(Index node) const {
  if (node == job.spec.nodes.value().main) return records_of(0);
  return checkpoint_ ? those_stored(history().of(0, node)) : std::vector<Attempt>();
}

std::vector<Attempt> Children::records_of_other_nodes() const {
  return checkpoint_ && checkpoint_->nodes ? those_stored(history().of_other_nodes()) : std::vector<Attempt>();
}

std::string Children::pod_of(const AttemptRecord& attempt) const {
  JobId then = job.id;
  if (checkpoint_ && attempt.restores < checkpoint_->uids.size()) then.uid = checkpoint_->uids[attempt.restores];
  return pod_name(then, attempt.pod());
}

Attempt Children::attempt_in(const ObservedPod& pod, plan::EndedAttempt shown) const {
  Attempt attempt{plan::sighted_attempt(pod, std::move(shown)), Attempt::KnownFrom::Pod};
  attempt.restores = std::ranges::find(checkpoint_->uids, job.id.uid) - checkpoint_->uids.begin();
  return attempt;
}

void Children::add_from_pods(std::vector<Attempt>& attempts, Index index, const Pods& pods) const {
  const ChildRecord child = checkpoint_->children[index];
  const auto end = pods.lower_bound(PodId({index, child.ordinal}));
  for (auto pod = pods.lower_bound(PodId({index, 0})); pod != end; ++pod) {
    const auto& [id, seen] = *pod;
    const bool succeeded = id.attempt().ordinal + 1 == child.ordinal && child.outcome == Outcome::Succeeded;
    const auto place = std::ranges::lower_bound(attempts, id.attempt(), {}, &AttemptRecord::id);
    if (place != attempts.end() && place->id == id.attempt()) continue;
    if (auto result = result_of(seen, succeeded)) {
      attempts.insert(place, attempt_in(seen, plan::only_attempt(id, seen, std::move(*result))));
    }
  }
}

Ending Children::ending_of(Index index, const std::vector<Attempt>& attempts) const {
  const ChildRecord child = checkpoint_->children[index];
  if (!is_final(child.outcome)) return ending::Unfinished{};
  if (child.outcome == Outcome::Skipped) return ending::Skipped{};
  if (child.outcome == Outcome::DependencyFailed) return Result{Result::Kind::Failed, {Cause::Kind::DependencyFailed}};
  const Attempt* last = last_of(attempts, child);
  if (child.outcome == Outcome::Succeeded) return last == nullptr ? success_at(std::nullopt) : last->result;
  // After a rerun the child has used no attempt, whatever its last one did.
  if (last != nullptr && last->ended_child && child.attempts > 0) return last->result;

  const ending::AsJob as_job{job.reason};
  const bool last_has_record = last != nullptr && last->known_from == Attempt::KnownFrom::Record;
  if (child.attempts == 0 || last_has_record || has_every_record()) {
    return failure_without_attempt(job.spec, *checkpoint_, index).value_or(as_job);
  }
  Ending stored = failure_among(checkpoint_->failures, index).value_or(as_job);
  return last != nullptr && explains(last->result, stored) ? last->result : stored;
}

void Children::add_from_status(Child& child, Index index) const {
  const ChildRecord record = checkpoint_->children[index];
  const bool last_is_missing =
      is_final(record.outcome) && record.attempts > 0 && last_of(child.attempts, record) == nullptr;
  if (last_is_missing) {
    child.attempts.push_back(
        attempt_in({}, plan::only_attempt(PodId({index, record.ordinal - 1U}), {}, as_result(child.end))));
    child.attempts.back().known_from = Attempt::KnownFrom::Status;
  }
  child.unknown_attempts = record.attempts - std::min<size_t>(record.attempts, child.attempts.size());
}

Child Children::at(Index index, const Pods& pods, const FindPrerequisite& find) const {
  Child child{.phase = phase_of(index, pods, find), .end = ending::AsJob{job.reason}};
  if (!checkpoint_) return child;
  const ChildRecord record = checkpoint_->children[index];
  child.outdated = record.outdated;
  child.attempts = records_of(index);
  const bool may_lack_records = record.ordinal > 0 && !has_every_record();
  if (may_lack_records) add_from_pods(child.attempts, index, pods);
  child.end = ending_of(index, child.attempts);
  if (may_lack_records) add_from_status(child, index);
  if (const auto* pod = live_pod(index, pods)) child.live = attempt_in(pod->second, unfinished(*pod, index));
  return child;
}

Child Children::node_at(Index node, const Pods& pods, const FindPrerequisite& find) const {
  Child main = at(0, pods, find);
  if (node == job.spec.nodes.value().main || !checkpoint_) return main;

  // Unless it has ended by itself, a node ends as the main one did.
  const bool job_has_ended = main.phase >= Phase::Succeeded;
  Child child{.phase = main.phase == Phase::Running ? Phase::Runnable : main.phase, .attempts = records_of_node(node)};
  if (main.phase == Phase::Failed) child.end = ending::AsJob{to_text(main.end)};
  const uint32_t ordinal = checkpoint_->children[0].ordinal - (job_has_ended ? 1 : 0);
  const PodId id = PodId::of_node(node, ordinal);
  if (!child.attempts.empty() && child.attempts.back().pod() == id) {
    const Result& result = child.attempts.back().result;
    if (result.cause().kind == Cause::Kind::Unwanted) return child;
    child.phase = result.kind == Result::Kind::Succeeded ? Phase::Succeeded : Phase::Failed;
    child.end = result;
  } else if (pods.contains(id) && !checkpoint_->has_end_of_node(id)) {
    child.live = attempt_in(pods.at(id), plan::only_attempt(id, pods.at(id), {}));
    if (!job_has_ended) child.phase = batchjob::phase_of(pods.at(id));
  }
  return child;
}

}  // namespace batchjob::client
