#include "model/failures.h"

#include "base/text.h"

namespace batchjob {
namespace {

constexpr size_t kMaxGroupsBytes = size_t{31} << 10U;  // the group of failed dependencies is shown beside these
constexpr size_t kShortCauseBytes = 200;
constexpr size_t kFixedBytesOfGroup = 200;

/// As the API server stores it in JSON.
size_t stored_size(std::string_view text) {
  size_t size = 0;
  for (const char c : text) {
    if (c == '<' || c == '>' || c == '&') {
      size += 6;
    } else if (c == '"' || c == '\\' || c == '\n' || c == '\t') {
      size += 2;
    } else {
      size += 1;
    }
  }
  return size;
}

size_t stored_size(const std::vector<Failure>& groups) {
  size_t size = 0;
  for (const Failure& group : groups) {
    size += kFixedBytesOfGroup + kMaxFailureIndexesBytes + stored_size(group.cause.detail);
    if (group.sample) size += group.sample->pod.size() + group.sample->node.size() + stored_size(group.sample->log);
  }
  return size;
}

/// The later groups give up their texts first.
void shorten_to_fit(std::vector<Failure>& groups) {
  for (size_t last = groups.size(); last > 0 && stored_size(groups) > kMaxGroupsBytes; --last) {
    Failure& group = groups[last - 1];
    group.cause.detail = head(group.cause.detail, kShortCauseBytes);
    if (group.sample) group.sample->log.clear();
  }
}

bool belongs_in(const Failure& group, const Failure& failure) {
  if (group.cause.kind != failure.cause.kind || group.exit_code != failure.exit_code) return false;
  const std::string& detail = failure.cause.detail;
  return group.cause.detail == detail || group.cause.detail == head(detail, kShortCauseBytes);
}

Failure& group_for(std::vector<Failure>& groups, Failure failure) {
  for (Failure& group : groups) {
    if (belongs_in(group, failure)) return group;
  }
  if (groups.size() >= kMaxFailureGroups) return groups.back();
  if (groups.size() + 1 == kMaxFailureGroups) {
    failure = {.cause = {Cause::Kind::Various}, .sample = std::move(failure.sample)};
  }
  groups.push_back(std::move(failure));
  shorten_to_fit(groups);
  return groups.back();
}

}  // namespace

void add_failure(std::vector<Failure>& groups, Index index, Failure failure) {
  failure.cause.detail = head(failure.cause.detail, kMaxCauseBytes);
  Failure& group = group_for(groups, std::move(failure));
  // A list that was read back cut short must stay the lowest of the group, with none missing between them.
  if (group.names_all() || (!group.indexes.empty() && index < group.indexes.back())) group.indexes.insert(index);
  ++group.count;
}

}  // namespace batchjob
