#include "model/history.h"

#include "model/attempt_codec.h"

namespace batchjob {
namespace {

size_t bytes_of(const AttemptRecord& attempt) {
  constexpr size_t kBytesOfNumbers = 64;
  const AttemptResult& result = attempt.result;
  return kBytesOfNumbers + attempt.queue.size() + attempt.node.size() + result.status_reason.detail.size() +
         (result.exit.cause ? result.exit.cause->detail.size() : 0) + result.exit.log.size();
}

}  // namespace

std::optional<NewestAttempts> NewestAttempts::from_compressed(std::string text) {
  const auto attempts = decompress_attempts(text);
  if (!attempts) return std::nullopt;
  NewestAttempts newest;
  newest.compressed_ = std::move(text);
  for (const AttemptRecord& attempt : *attempts) newest.bytes_ += bytes_of(attempt);
  return newest;
}

void NewestAttempts::add(AttemptRecord attempt) {
  bytes_ += bytes_of(attempt);
  added_.push_back(std::move(attempt));
}

void NewestAttempts::drop(size_t count) {
  std::vector<AttemptRecord> all = records();
  *this = {};
  for (size_t i = count; i < all.size(); ++i) add(std::move(all[i]));
}

std::vector<AttemptRecord> NewestAttempts::records() const {
  std::vector<AttemptRecord> all = decompress_attempts(compressed_).value();
  all.insert(all.end(), added_.begin(), added_.end());
  return all;
}

const std::string& NewestAttempts::compressed() const {
  if (!added_.empty()) {
    compressed_ = compress_attempts(records());
    added_ = std::vector<AttemptRecord>();
  }
  return compressed_;
}

std::vector<AttemptRecord> NewestAttempts::oldest(size_t bytes) const {
  std::vector<AttemptRecord> attempts = records();
  size_t count = 0;
  for (size_t taken = 0; count < attempts.size() && taken < bytes; ++count) taken += bytes_of(attempts[count]);
  attempts.resize(count);
  return attempts;
}

}  // namespace batchjob
