#include "cli/digest.h"

namespace batchjob::cli {
namespace {

constexpr size_t kSlowestNamed = 5;

std::optional<Durations> summarise(std::vector<std::pair<Duration, Index>> times) {
  if (times.empty()) return std::nullopt;
  std::ranges::sort(times, {}, [](const auto& time) { return std::pair(-time.first, time.second); });
  // The shortest time that this share of the children stayed within.
  const auto percentile = [&](size_t percent) { return times[times.size() * (100 - percent) / 100].first; };
  Durations durations{percentile(50), percentile(95)};
  times.resize(std::min(times.size(), kSlowestNamed));
  durations.slowest = std::move(times);
  return durations;
}

class FailureTally {
 public:
  void add(Index index, const client::Ending& end) {
    const AttemptResult result = client::as_result(end);
    Tally& tally = tallies_[{to_text(result.cause()), result.exit.code}];
    tally.cause = result.cause();
    tally.all.insert(index);
    if (!result.exit.log.empty()) tally.by_line[result.exit.log].insert(index);
  }

  /// `stored` has the samples.
  std::vector<FailedChildren> groups(const std::vector<Failure>& stored) && {
    std::vector<FailedChildren> groups;
    for (auto& [key, tally] : tallies_) {
      FailedChildren& failed = groups.emplace_back();
      failed.group = {tally.cause, key.second, tally.all.size(), std::move(tally.all)};
      for (const Failure& other : stored) {
        if (other.cause == tally.cause && other.exit_code == key.second) failed.group.sample = other.sample;
      }
      for (auto& [line, indexes] : tally.by_line) failed.last_lines.push_back({line, std::move(indexes)});
      std::ranges::sort(failed.last_lines, {}, [](const auto& line) { return most_common_first(line.indexes); });
    }
    std::ranges::sort(groups, {}, [](const auto& failed) { return most_common_first(failed.group.indexes); });
    return groups;
  }

 private:
  struct Tally {
    Cause cause;
    IndexSet all;
    std::map<std::string, IndexSet> by_line;
  };

  static std::pair<int64_t, Index> most_common_first(const IndexSet& children) {
    return {-std::ssize(children), children.front()};
  }

  std::map<std::pair<std::string, std::optional<int>>, Tally> tallies_;
};

}  // namespace

Digest digest_of(const client::Children& children) {
  std::vector<std::pair<Duration, Index>> times;
  FailureTally failures;
  for (Index index = 0; children.damage().empty() && index < children.job.spec.children(); ++index) {
    if (!children.end_of(index)) continue;
    const client::Child child = children.at(index, {}, nullptr);
    if (child.phase == Phase::Failed) failures.add(index, child.end);
    if (child.attempts.empty()) continue;
    if (const auto duration = duration_of(child.attempts.back())) times.emplace_back(*duration, index);
  }

  Digest digest{summarise(std::move(times)), {}};
  if (children.gap_in_history().empty()) {
    digest.failures = std::move(failures).groups(children.failures());
  } else {
    for (Failure& group : children.failures()) digest.failures.push_back({std::move(group)});
  }
  return digest;
}

}  // namespace batchjob::cli
