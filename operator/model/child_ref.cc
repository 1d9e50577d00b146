#include "model/child_ref.h"

#include "base/text.h"

namespace batchjob {

IdParts split_id(std::string_view id) {
  const size_t colon = id.find(':');
  if (colon == std::string_view::npos) return {std::string(id), std::nullopt};
  return {std::string(id.substr(0, colon)), std::string(id.substr(colon + 1))};
}

std::optional<ChildRef> ChildRef::parse(std::string_view id) {
  if (const size_t mark = id.find('#'); mark < id.find(':')) {
    const std::optional<Index> node = parse_number<Index>(id.substr(mark + 1));
    if (!node) return std::nullopt;
    return ChildRef{std::string(id.substr(0, mark)), std::nullopt, node};
  }
  IdParts parts = split_id(id);
  if (!parts.children) return ChildRef{std::move(parts.job)};
  const std::optional<Index> index = parse_number<Index>(*parts.children);
  if (!index) return std::nullopt;
  return ChildRef{std::move(parts.job), index};
}

std::string ChildRef::to_string() const {
  if (node) return job + '#' + std::to_string(*node);
  return index ? job + ':' + std::to_string(*index) : job;
}

}  // namespace batchjob
