#include "client/attempt_history.h"

#include <fmt/format.h>

#include "model/attempt_codec.h"
#include "model/limits.h"
#include "model/names.h"

namespace batchjob::client {
namespace {

/// By stem.
std::map<std::string, Pages> list_pages(Session& session, const std::string& ns, const std::string& selector) {
  std::map<std::string, Pages> pages;
  session.list(kPages, ns, selector, [&](const Json& object) {
    const auto page = std::make_shared<const HistoryPage>(object);
    pages[page->stem][page->number] = page;
  });
  return pages;
}

}  // namespace

std::string selector_for_pages(const std::string& stem) { return fmt::format("{}={}", label::kHistoryOf, stem); }

FindPages pages_from(Session& session, const std::string& ns) {
  return [&session, ns](const std::string& stem, int64_t /*count*/) {
    return std::move(list_pages(session, ns, selector_for_pages(stem))[stem]);
  };
}

FindPages all_pages_from(Session& session, const std::string& ns) {
  const auto all = std::make_shared<std::optional<std::map<std::string, Pages>>>();
  return [&session, ns, all](const std::string& stem, int64_t /*count*/) {
    if (!*all) *all = list_pages(session, ns, std::string(label::kHistoryOf));
    return all->value()[stem];
  };
}

AttemptHistory::AttemptHistory(const History& stored, const Pages& pages) {
  // A later page is not part of this status: its records are still among the newest, or are of later results.
  for (const auto& [number, page] : pages) {
    if (number >= 0 && number < stored.pages) compressed_.emplace(page->lowest_index, page);
  }
  lost_pages_ = stored.pages - std::ssize(compressed_);
  add(stored.newest.records(), stored.pages);
}

// A crash may store a record twice, and an older status that is put back has attempts run again. The later one counts.
void AttemptHistory::add(std::vector<AttemptRecord> attempts, int64_t page) {
  for (AttemptRecord& attempt : attempts) {
    Entry& entry = entries_[attempt.node_index ? attempt.pod() : PodId(attempt.id)];
    if (page >= entry.page) entry = {page, std::move(attempt)};
  }
}

void AttemptHistory::decompress_pages_of(Index index) {
  for (auto next = compressed_.begin(); next != compressed_.end() && next->first <= index;) {
    const HistoryPage& page = *next->second;
    if (page.highest_index < index) {
      ++next;
      continue;
    }
    if (auto attempts = decompress_attempts(page.attempts)) {
      add(std::move(*attempts), page.number);
    } else {
      ++lost_pages_;
    }
    next = compressed_.erase(next);
  }
}

std::vector<AttemptRecord> AttemptHistory::between(PodId first, PodId last) const {
  std::vector<AttemptRecord> attempts;
  for (auto entry = entries_.lower_bound(first); entry != entries_.end() && entry->first <= last; ++entry) {
    attempts.push_back(entry->second.attempt);
  }
  return attempts;
}

std::vector<AttemptRecord> AttemptHistory::of(Index index, std::optional<Index> other_node) {
  decompress_pages_of(index);
  if (other_node) return between(PodId::of_node(*other_node, 0), PodId::of_node(*other_node, UINT32_MAX));
  return between(PodId({index, 0}), PodId({index, UINT32_MAX}));
}

std::vector<AttemptRecord> AttemptHistory::of_other_nodes() {
  decompress_pages_of(0);
  return between(PodId::of_node(0, 0), PodId::of_node(kMaxNodes, 0));
}

}  // namespace batchjob::client
