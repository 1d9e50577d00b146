#include "gateway/page.h"

#include "base/text.h"

#include <boost/algorithm/string/predicate.hpp>

namespace batchjob::gateway {
namespace {

constexpr std::string_view kTokenMark = "after ";

}  // namespace

NameFilter name_filter(const std::string& value) {
  if (!value.ends_with('*')) return [value](const std::string& name) { return boost::iequals(name, value); };
  return
      [start = value.substr(0, value.size() - 1)](const std::string& name) { return boost::istarts_with(name, start); };
}

Page::Page(const Json& request, int64_t most) : size_(std::min(integer(request, "maxResults").value_or(most), most)) {
  if (request.contains("maxResults") && integer(request, "maxResults") < 1) {
    throw InputError("maxResults must be at least 1");
  }
  if (!is_set(at(request, "nextToken"))) return;
  const std::string token = from_base64(text(request, "nextToken")).value_or("");
  if (!token.starts_with(kTokenMark)) throw InputError("Error processing next token");
  after_ = token.substr(kTokenMark.size());
}

bool Page::add(const std::string& key, const std::function<Json()>& item) {
  if (key <= after_) return true;
  more_ = items_.size() == size_;
  if (more_) return false;
  items_.push_back(item());
  last_ = key;
  return true;
}

Json Page::reply(const std::string& field) && {
  Json page = {{field, std::move(items_)}};
  if (more_) page["nextToken"] = to_base64(std::string(kTokenMark) + last_);
  return page;
}

}  // namespace batchjob::gateway
