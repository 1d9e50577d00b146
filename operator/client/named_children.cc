#include "client/named_children.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "base/text.h"
#include "client/fields.h"

namespace batchjob::client {
namespace {

constexpr std::string_view kByIndex = "index=";

[[noreturn]] void refuse_name(const JobSummary& job, const Items* items, const std::string& name) {
  if (items == nullptr) {
    throw InputError(fmt::format("{}:{}: after the colon come indexes, such as 3 or 3,7-9", job.id.name, name));
  }
  std::vector<std::string> names;
  names.reserve(items->size());
  for (Index index = 0; index < items->size(); ++index) names.push_back(head(items->name_of(index), 100));
  const std::string meant = nearest(name, names);
  throw InputError(fmt::format("{} has no child named {}{}", job.id.name, name,
                               meant.empty() ? "" : "; did you mean " + meant + "?"));
}

/// On a sheet whose names are numbers, a wrong guess would stop or rerun other children than were meant.
void refuse_if_a_name(const JobSummary& job, const Items* items, Index index) {
  const IndexSet named = items == nullptr ? IndexSet() : items->find(std::to_string(index));
  if (named.empty() || (named.size() == 1 && named.front() == index)) return;
  throw InputError(
      fmt::format("{0}:{1} may be an index, or the name of child {2}; write {0}:index={1} or {0}:index={2}",
                  job.id.name, index, named.to_string(60)));
}

IndexSet checked_indexes(const JobSummary& job, IndexSet indexes) {
  if (indexes.back() < job.spec.children()) return indexes;
  throw InputError(fmt::format("{} has no child {}: its size is {}", job.id.name, indexes.back(), job.spec.children()));
}

IndexSet find_part(const JobSummary& job, const Items* items, const std::string& part) {
  IndexSet named = items == nullptr ? IndexSet() : items->find(part);
  const IndexSet indexes = IndexSet::parse(part).value_or(IndexSet());
  if (!named.empty() && (indexes.size() != 1 || indexes.back() >= job.spec.children())) return named;
  if (indexes.empty()) refuse_name(job, items, part);
  for (const Index end : {indexes.front(), indexes.back()}) refuse_if_a_name(job, items, end);
  return checked_indexes(job, indexes);
}

}  // namespace

IndexSet find_children(const JobSummary& job, const Items* items, const std::string& children) {
  if (job.spec.sizing == Sizing::Unknown) throw InputError(job.id.name + " has no children yet, since it has no items");
  if (children.starts_with(kByIndex)) {
    const IndexSet indexes = IndexSet::parse(children.substr(kByIndex.size())).value_or(IndexSet());
    if (!indexes.empty()) return checked_indexes(job, indexes);
  }
  const bool is_one_name = items != nullptr && !items->find(children).empty();
  if (is_one_name) return find_part(job, items, children);
  std::vector<std::string> parts;
  boost::split(parts, children, [](char c) { return c == ','; });
  IndexSet found;
  for (const std::string& part : parts) found.insert(find_part(job, items, trim(part)));
  return found;
}

}  // namespace batchjob::client
