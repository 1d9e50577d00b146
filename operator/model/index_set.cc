#include "model/index_set.h"

#include <algorithm>

#include "base/text.h"

namespace batchjob {
namespace {

size_t size_of(std::pair<Index, Index> range) { return size_t{range.second} - range.first + 1; }

}  // namespace

std::optional<IndexSet> IndexSet::parse(std::string_view text) {
  IndexSet set;
  while (!text.empty()) {
    const std::string_view range = text.substr(0, text.find(','));
    text.remove_prefix(std::min(text.size(), range.size() + 1));
    const size_t dash = range.find('-');
    const auto first = parse_number<Index>(trim(range.substr(0, dash)));
    const auto last = dash == std::string_view::npos ? first : parse_number<Index>(trim(range.substr(dash + 1)));
    if (!first || !last) return std::nullopt;
    set.insert(std::min(*first, *last), std::max(*first, *last));
  }
  return set;
}

void IndexSet::insert(Index first, Index last) {
  auto next = ranges_.upper_bound(first);
  const bool touches_previous = next != ranges_.begin() && uint64_t{std::prev(next)->second} + 1 >= first;
  const auto range = touches_previous ? std::prev(next) : ranges_.emplace_hint(next, first, first);
  if (touches_previous) size_ -= size_of(*range);
  last = std::max(last, range->second);
  while (next != ranges_.end() && next->first <= uint64_t{last} + 1) {
    last = std::max(last, next->second);
    size_ -= size_of(*next);
    next = ranges_.erase(next);
  }
  range->second = last;
  size_ += size_of(*range);
}

void IndexSet::erase(Index index) { erase(index, index); }

void IndexSet::insert(const IndexSet& others) {
  for (const auto& [first, last] : others.ranges_) insert(first, last);
}

void IndexSet::erase(const IndexSet& others) {
  for (const auto& [first, last] : others.ranges_) erase(first, last);
}

void IndexSet::erase(Index first, Index last) {
  auto range = ranges_.upper_bound(first);
  if (range != ranges_.begin() && std::prev(range)->second >= first) --range;
  while (range != ranges_.end() && range->first <= last) {
    const auto [from, to] = *range;
    range = ranges_.erase(range);
    if (from < first) ranges_.emplace_hint(range, from, first - 1);
    if (last < to) ranges_.emplace_hint(range, last + 1, to);
    size_ -= size_t{std::min(to, last)} - std::max(from, first) + 1;
  }
}

bool IndexSet::contains(Index index) const {
  const auto after = ranges_.upper_bound(index);
  return after != ranges_.begin() && index <= std::prev(after)->second;
}

std::optional<Index> IndexSet::next_after(Index index) const {
  if (contains(index + 1)) return index + 1;
  const auto after = ranges_.upper_bound(index);
  return after == ranges_.end() ? std::nullopt : std::optional(after->first);
}

std::string IndexSet::to_string(size_t max_bytes) const {
  std::string list;
  for (const auto& [first, last] : ranges_) {
    const size_t size_before = list.size();
    append_range(list, first, last);
    if (list.size() > max_bytes) return list.substr(0, size_before);
  }
  return list;
}

void append_range(std::string& list, Index first, Index last) {
  if (!list.empty()) list += ',';
  list += std::to_string(first);
  if (last > first) list.append("-").append(std::to_string(last));
}

}  // namespace batchjob
