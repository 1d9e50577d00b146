#pragma once

#include <algorithm>
#include <boost/circular_buffer.hpp>
#include <string>

namespace batchjob::client {

/// The reply to a write may come after the watch has shown the object's deletion, and must not bring the object back.
class RecentlyDeleted {
 public:
  void add(const std::string& uid) { uids_.push_back(uid); }
  [[nodiscard]] bool contains(const std::string& uid) const { return std::ranges::find(uids_, uid) != uids_.end(); }

 private:
  boost::circular_buffer<std::string> uids_{1024};
};

}  // namespace batchjob::client
