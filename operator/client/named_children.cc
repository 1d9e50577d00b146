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
  for (Index index = 0; index < items->size(); ++index) names.push_back(head(items->name_of(index), 100));
  const std::string meant = nearest(name, names);
  throw InputError(fmt::format("{} has no child named {}{}", job.id.name, name,
                               meant.empty() ? "" : "; did you mean " + meant + "?"));
}

IndexSet find_part(const JobSummary& job, const Items* items, const std::string& part) {
  IndexSet named = items == nullptr ? IndexSet() : items->find(part);
  const std::optional<IndexSet> indexes =
      IndexSet::parse(part.starts_with(kByIndex) ? part.substr(kByIndex.size()) : part);
  const bool are_indexes = indexes && !indexes->empty();
  const bool are_children = are_indexes && indexes->back() < job.spec.children();
  if (!named.empty() && are_children && named != *indexes && !part.starts_with(kByIndex)) {
    throw InputError(
        fmt::format("{0}:{1} may be an index, or the name of child {2}; write {0}:index={1} or {0}:index={2}",
                    job.id.name, part, named.to_string(60)));
  }
  if (are_children) return *indexes;
  if (!named.empty()) return named;
  if (!are_indexes) refuse_name(job, items, part);
  throw InputError(
      fmt::format("{} has no child {}: its size is {}", job.id.name, indexes->back(), job.spec.children()));
}

}  // namespace

IndexSet find_children(const JobSummary& job, const Items* items, const std::string& children) {
  if (job.spec.sizing == Sizing::Unknown) throw InputError(job.id.name + " has no children yet, since it has no items");
  const bool is_one_name = items != nullptr && !items->find(children).empty();
  if (is_one_name) return find_part(job, items, children);
  std::vector<std::string> parts;
  boost::split(parts, children, [](char c) { return c == ','; });
  IndexSet found;
  for (const std::string& part : parts) found.insert(find_part(job, items, trim(part)));
  return found;
}

}  // namespace batchjob::client
