#pragma once

#include <deque>
#include <functional>

#include "client/manifests.h"

namespace batchjob::client {

/// The manifests of one call. They are kept packed, since parsed JSON takes ten times the memory.
class ManifestList {
 public:
  static constexpr size_t kMaxSize = 250'000;

  /// Throws InputError if it is full.
  void add(const Manifest& manifest);
  [[nodiscard]] size_t size() const { return packed_.size(); }
  void for_each(const std::function<void(Manifest)>& visit) const;

  void change_jobs(const std::function<void(Manifest&)>& change);

  /// Renames jobs, and has `dependsOn` and `items.jobId` follow: an entry may hold the id or the name of another job
  /// among these. Throws InputError.
  void rename_jobs(const std::function<std::string(const Manifest&)>& new_name);

 private:
  struct Packed {
    const Kind* kind;
    std::vector<uint8_t> bytes;
  };

  static Packed pack(const Manifest& manifest);
  static Manifest unpack(const Packed& packed);

  std::deque<Packed> packed_;
};

/// Requests that cannot be converted.
struct Rejects {
  size_t count = 0;
  std::vector<std::string> messages{};  ///< Of the first thousand, each with its place.
};

/// Throws InputError if the file cannot be read as a whole.
void read_requests(std::string content, const std::string& name, ManifestList& manifests, Rejects& rejects);

}  // namespace batchjob::client
