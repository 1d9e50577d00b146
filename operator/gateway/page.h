#pragma once

#include <functional>

#include "base/json.h"

namespace batchjob::gateway {

using NameFilter = std::function<bool(const std::string& name)>;

/// As AWS's filters match a name: in any letter case, and by its start if `value` ends in `*`.
NameFilter name_filter(const std::string& value);

/// One page of a listing whose items come in the order of their keys. Its token stays good as items come and go.
class Page {
 public:
  /// Throws InputError.
  Page(const Json& request, int64_t most);

  /// Items up to this key were on earlier pages.
  [[nodiscard]] const std::string& after() const { return after_; }
  /// Offers the next item. False once the page is full.
  bool add(const std::string& key, const std::function<Json()>& item);
  [[nodiscard]] Json reply(const std::string& field) &&;

 private:
  std::string after_;
  std::string last_;
  size_t size_;
  Json items_ = Json::array();
  bool more_ = false;
};

}  // namespace batchjob::gateway
