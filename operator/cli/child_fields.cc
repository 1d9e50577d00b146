#include "cli/child_fields.h"

#include "base/variant.h"

namespace batchjob::cli {
namespace {

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }
Json or_null(std::optional<Time> time) { return time ? Json(format_time(*time)) : Json(); }

ShownAttempt as_ended(const client::Attempt& attempt) {
  return {&attempt, attempt.result.kind == AttemptResult::Kind::Succeeded ? Phase::Succeeded : Phase::Failed};
}

/// How an attempt went.
constexpr auto kCourse = std::to_array<Column>({{"startedAt", "STARTED"},
                                                {"stoppedAt", ""},
                                                {"seconds", "SECONDS"},
                                                {"node", "NODE"},
                                                {"exitCode", "EXIT"},
                                                {"reason", "REASON"},
                                                {"lastLine", "LAST LINE"}});

/// Adds a value for each column of kCourse.
void add_course(std::vector<Json>& values, ShownAttempt attempt, const std::string& reason, Time now) {
  const AttemptRecord& record = *attempt.record;
  const Exit& exit = record.result.exit;
  const std::optional<Duration> duration = attempt.duration(now);
  values.reserve(values.size() + kCourse.size());
  values.push_back(or_null(record.started));
  values.push_back(or_null(exit.at));
  values.push_back(duration ? Json(*duration / 1s) : Json());
  values.push_back(or_null(record.node));
  values.push_back(exit.code ? Json(*exit.code) : Json());
  values.push_back(or_null(reason));
  values.push_back(or_null(exit.log));
}

}  // namespace

std::vector<Column> child_columns() {
  std::vector<Column> columns = {{"index", "INDEX"}, {"state", "STATE"}, {"attempts", "ATTEMPTS"}};
  columns.insert(columns.end(), kCourse.begin(), kCourse.end());
  return columns;
}

std::vector<Column> attempt_columns() {
  std::vector<Column> columns = {{"index", "INDEX"}, {"run", "RUN"}, {"attempt", "ATTEMPT"}, {"state", "STATE"}};
  columns.insert(columns.end(), kCourse.begin(), kCourse.end());
  columns.insert(columns.end(), {{"pod", ""}, {"vcpus", ""}, {"memoryMiB", ""}, {"gpus", ""}});
  return columns;
}

std::string_view state_of(const client::Child& child) {
  return is<client::ending::Skipped>(child.end) ? kSkipped : name_of(child.phase);
}

std::optional<Duration> ShownAttempt::duration(Time now) const {
  if (has_ended() || !record->started) return duration_of(*record);
  return std::max(now - *record->started, Duration());
}

std::vector<ShownAttempt> attempts_of(const client::Child& child) {
  std::vector<ShownAttempt> attempts;
  std::ranges::transform(child.attempts, std::back_inserter(attempts), as_ended);
  if (child.live) attempts.push_back(latest_attempt_of(child));
  return attempts;
}

ShownAttempt latest_attempt_of(const client::Child& child) {
  static const client::Attempt kNone;
  if (child.live) return {&*child.live, child.phase};
  return child.attempts.empty() ? ShownAttempt{&kNone} : as_ended(child.attempts.back());
}

std::vector<Json> child_fields(Index index, const client::Child& child, Time now) {
  const ShownAttempt latest = latest_attempt_of(child);
  const bool has_ended = child.phase >= Phase::Succeeded;
  std::vector<Json> values = {index, state_of(child),
                              child.unknown_attempts + child.attempts.size() + (child.live ? 1 : 0)};
  const std::string reason = client::to_text(has_ended ? child.end : latest.record->result);
  add_course(values, latest, reason.empty() && child.outdated ? "Outdated" : reason, now);
  return values;
}

std::vector<Json> attempt_fields(const client::Children& job, ShownAttempt attempt, Time now) {
  const client::Attempt& record = *attempt.record;
  const auto if_known = [&](Json value) {
    return record.known_from == client::Attempt::KnownFrom::Status ? Json() : std::move(value);
  };
  std::vector<Json> values = {record.id.index, if_known(record.run), record.number == 0 ? Json() : Json(record.number),
                              name_of(attempt.phase)};
  add_course(values, attempt, client::to_text(record.result), now);
  values.emplace_back(job.pod_of(record));
  values.push_back(if_known(plain_number(in_vcpus(record.resources.millicpus))));
  values.push_back(if_known(record.resources.mebibytes));
  values.push_back(if_known(record.resources.gpus));
  return values;
}

Json as_object(const std::vector<Column>& columns, const std::vector<Json>& values) {
  Json object;
  for (size_t i = 0; i < columns.size(); ++i) object[columns[i].key] = values.at(i);
  return object;
}

}  // namespace batchjob::cli
