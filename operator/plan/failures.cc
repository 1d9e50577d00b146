#include "plan/failures.h"

#include "base/text.h"

namespace batchjob::plan {

void add_failure(std::vector<Failure>& groups, Index index, Failure failure) {
  failure.reason = head(failure.reason, 1024);
  auto group = std::ranges::find_if(groups, [&](const Failure& each) {
    return each.reason == failure.reason && each.exit_code == failure.exit_code;
  });
  if (group == groups.end()) {
    if (groups.size() + 1 == kMaxFailureGroups)
      failure = {.reason = std::string(kOtherCauses), .sample = std::move(failure.sample)};
    if (groups.size() < kMaxFailureGroups) groups.push_back(std::move(failure));
    group = std::prev(groups.end());
  }
  ++group->count;
  group->indexes.insert(index);
}

}  // namespace batchjob::plan
