#include "model/child_records.h"

#include <algorithm>
#include <span>
#include <utility>

#include "model/compression.h"

namespace batchjob {
namespace {

constexpr Index kBlockSize = 1024;
constexpr size_t kBytesOfOrdinal = 4;
constexpr size_t kBytesOfChild = 1 + kBytesOfOrdinal;
constexpr unsigned kOutdatedBit = 1U << 7U;
// These lie above the ordinal.
constexpr unsigned kRunsAgainBit = 1U << 25U;
constexpr unsigned kMemoryShift = 26;

size_t number_of(Outcome outcome) { return static_cast<size_t>(outcome); }

// Each child's first byte comes before any child's second, and the ordinal is stored as the bits in which it differs
// from the attempts. So all but the first bytes are usually one run of zeros.
std::string compress_block(std::span<const ChildRecord> children) {
  std::string bytes(children.size() * kBytesOfChild, '\0');
  for (size_t i = 0; i < children.size(); ++i) {
    const ChildRecord child = children[i];
    bytes[i] = static_cast<char>(number_of(child.outcome) | (unsigned{child.attempts} << 3U) |
                                 (child.outdated ? kOutdatedBit : 0));
    const unsigned difference = (unsigned{child.ordinal} ^ unsigned{child.attempts}) |
                                (child.runs_again ? kRunsAgainBit : 0) | (unsigned{child.memory} << kMemoryShift);
    for (size_t byte = 0; byte < kBytesOfOrdinal; ++byte) {
      bytes[((byte + 1) * children.size()) + i] = static_cast<char>(difference >> (8 * byte));
    }
  }
  return compress_to_text(bytes, Bytes::FewValues);
}

/// Returns whether the text held exactly that many sound records.
bool decompress_block(std::string_view text, std::span<ChildRecord> children) {
  const std::string bytes = decompress_text(text, children.size() * kBytesOfChild).value_or("");
  if (bytes.size() != children.size() * kBytesOfChild) return false;
  const auto byte_at = [&](size_t position) { return unsigned{static_cast<uint8_t>(bytes[position])}; };
  for (size_t i = 0; i < children.size(); ++i) {
    if ((byte_at(i) & 7U) > number_of(Outcome::Skipping)) return false;
    unsigned difference = 0;
    for (size_t byte = 0; byte < kBytesOfOrdinal; ++byte) {
      difference |= byte_at(((byte + 1) * children.size()) + i) << (8 * byte);
    }
    children[i].outcome = static_cast<Outcome>(byte_at(i) & 7U);
    children[i].attempts = byte_at(i) >> 3U;
    children[i].ordinal = difference ^ unsigned { children[i].attempts };
    children[i].outdated = (byte_at(i) & kOutdatedBit) != 0;
    children[i].runs_again = (difference & kRunsAgainBit) != 0;
    children[i].memory = difference >> kMemoryShift;
  }
  return true;
}

size_t blocks_for(size_t children) { return (children + kBlockSize - 1) / kBlockSize; }

template <typename Records>
auto block_of(Records& records, size_t block) {
  const size_t first = block * kBlockSize;
  return std::span(records).subspan(first, std::min<size_t>(kBlockSize, records.size() - first));
}

}  // namespace

ChildRecords::ChildRecords(const std::vector<ChildRecord>& records)
    : records_(records), blocks_(blocks_for(records.size())) {
  for (const ChildRecord record : records_) {
    ++counts_.at(number_of(record.outcome));
    if (record.outdated) ++outdated_;
  }
}

void ChildRecords::set(Index index, ChildRecord record) {
  --counts_.at(number_of(records_[index].outcome));
  ++counts_.at(number_of(record.outcome));
  if (records_[index].outdated) --outdated_;
  if (record.outdated) ++outdated_;
  records_[index] = record;
  blocks_[index / kBlockSize] = {};
}

const ChildRecords::Block& ChildRecords::with_runs(size_t block) const {
  Block& known = blocks_[block];
  if (!known.runs.empty()) return known;
  for (const ChildRecord child : block_of(records_, block)) {
    const Outcome outcome = child.outcome;
    if (known.runs.empty() || known.runs.back().outcome != outcome) {
      known.runs.push_back({0, outcome});
      if (std::ranges::count(known.outcomes, outcome) == 0) known.outcomes.push_back(outcome);
    }
    ++known.runs.back().length;
  }
  return known;
}

ChildList ChildRecords::list(Test test, size_t max_bytes) const {
  ChildList list;
  // The range that is not written yet, since the next run may lengthen it.
  Index first = 0;
  Index end = 0;
  for (size_t block = 0; block < blocks_.size(); ++block) {
    const Block& known = with_runs(block);
    if (std::ranges::none_of(known.outcomes, test)) continue;
    Index next = block * kBlockSize;
    for (const Run run : known.runs) {
      const Index start = std::exchange(next, next + run.length);
      if (!test(run.outcome)) continue;
      if (start != end) {
        if (first < end) append_range(list.ranges, first, end - 1);
        if (list.ranges.size() >= max_bytes) return {std::move(list.ranges), true};
        first = start;
      }
      end = next;
    }
  }
  if (first < end) append_range(list.ranges, first, end - 1);
  return list;
}

std::vector<std::string> ChildRecords::compressed() const {
  std::vector<std::string> texts;
  for (size_t block = 0; block < blocks_.size(); ++block) {
    std::string& text = blocks_[block].compressed;
    if (text.empty()) text = compress_block(block_of(records_, block));
    const bool repeats = block > 0 && text == blocks_[block - 1].compressed;
    texts.push_back(repeats ? "" : text);
  }
  return texts;
}

std::optional<ChildRecords> ChildRecords::from_compressed(std::vector<std::string> blocks, Index size) {
  if (blocks.size() != blocks_for(size)) return std::nullopt;
  std::vector<ChildRecord> records(size);
  for (size_t block = 0; block < blocks.size(); ++block) {
    if (block > 0 && blocks[block].empty()) blocks[block] = blocks[block - 1];
    if (!decompress_block(blocks[block], block_of(records, block))) return std::nullopt;
  }
  ChildRecords children(records);
  for (size_t block = 0; block < blocks.size(); ++block) children.blocks_[block].compressed = std::move(blocks[block]);
  return children;
}

}  // namespace batchjob
