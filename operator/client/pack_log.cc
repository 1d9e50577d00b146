#include "client/pack_log.h"

#include "base/text.h"
#include "pack/pack.h"

namespace batchjob::client {

std::optional<Index> child_of(std::string_view line) {
  if (!line.starts_with('[')) return std::nullopt;
  const auto index = parse_number<Index>(line.substr(1, line.find(']') - 1));
  return index && line.starts_with(prefix_of_lines(*index)) ? index : std::nullopt;
}

void PackLog::add(std::string_view line) {
  const std::optional<Index> child = child_of(line);
  if (child != last_child_) finish();
  if (line == kStartOfLog) {
    has_its_start_ = true;
  } else if (line.starts_with(kPrefixOfRunner)) {
    show_(std::nullopt, line);
  }
  if (!child) return;
  if (!first_child_) first_child_ = child;
  last_child_ = *child;
  if (!children_.contains(*child)) return;

  line.remove_prefix(prefix_of_lines(*child).size());
  if (!tail_) {
    show_(child, line);
    return;
  }
  held_.emplace_back(line);
  if (held_.size() > *tail_) held_.pop_front();
}

void PackLog::finish() {
  for (const std::string& line : std::exchange(held_, {})) show_(last_child_, line);
}

IndexSet PackLog::cut_short() const {
  if (has_its_start_) return {};
  IndexSet earlier = children_;
  if (first_child_ && !earlier.empty() && *first_child_ < earlier.back()) {
    IndexSet later;
    later.insert(*first_child_ + 1, earlier.back());
    earlier.erase(later);
  }
  return earlier;
}

}  // namespace batchjob::client
