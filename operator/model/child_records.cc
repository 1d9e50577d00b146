#include "model/child_records.h"

#include <algorithm>
#include <span>

#include "model/packing.h"

namespace batchjob {
namespace {

constexpr Index kBlockSize = 1024;
constexpr size_t kBytesOfOrdinal = 4;
constexpr size_t kBytesOfChild = 1 + kBytesOfOrdinal;

size_t number_of(Outcome outcome) { return static_cast<size_t>(outcome); }

// Each child's first byte comes before any child's second, and the ordinal is stored as the bits in which it differs
// from the attempts. So all but the first bytes are usually one run of zeros.
std::string pack_block(std::span<const ChildRecord> children) {
  std::string bytes(children.size() * kBytesOfChild, '\0');
  for (size_t i = 0; i < children.size(); ++i) {
    const ChildRecord child = children[i];
    bytes[i] = static_cast<char>(number_of(child.outcome) | (unsigned{child.attempts} << 3U));
    const unsigned difference = unsigned{child.ordinal} ^ unsigned { child.attempts };
    for (size_t byte = 0; byte < kBytesOfOrdinal; ++byte) {
      bytes[((byte + 1) * children.size()) + i] = static_cast<char>(difference >> (8 * byte));
    }
  }
  return pack(bytes, Bytes::FewValues);
}

/// Returns whether the text held exactly that many sound records.
bool unpack_block(std::string_view text, std::span<ChildRecord> children) {
  const std::string bytes = unpack(text, children.size() * kBytesOfChild).value_or("");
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
  for (Index index = 0; index < size(); ++index) {
    ++blocks_[index / kBlockSize].counts.at(number_of(records_[index].outcome));
    ++counts_.at(number_of(records_[index].outcome));
  }
}

void ChildRecords::set(Index index, ChildRecord record) {
  Block& block = blocks_[index / kBlockSize];
  for (Counts* counts : {&block.counts, &counts_}) {
    --counts->at(number_of(records_[index].outcome));
    ++counts->at(number_of(record.outcome));
  }
  records_[index] = record;
  block.packed.clear();
}

Index ChildRecords::find(Index from, Test test, bool wanted) const {
  const auto has_one = [&](const Block& block) {
    for (size_t outcome = 0; outcome < block.counts.size(); ++outcome) {
      if (block.counts.at(outcome) > 0 && test(static_cast<Outcome>(outcome)) == wanted) return true;
    }
    return false;
  };
  Index index = from;
  while (index < size() && test(records_[index].outcome) != wanted) {
    const bool can_pass_over_block = index % kBlockSize == 0 && !has_one(blocks_[index / kBlockSize]);
    index += can_pass_over_block ? kBlockSize : 1;
  }
  return std::min(index, size());
}

ChildList ChildRecords::list(Test test, size_t max_bytes) const {
  ChildList list;
  Index first = find(0, test, true);
  while (first < size() && list.ranges.size() < max_bytes) {
    const Index end = find(first, test, false);
    append_range(list.ranges, first, end - 1);
    first = find(end, test, true);
  }
  list.cut_short = first < size();
  return list;
}

std::vector<std::string> ChildRecords::packed() const {
  std::vector<std::string> texts;
  for (size_t block = 0; block < blocks_.size(); ++block) {
    std::string& text = blocks_[block].packed;
    if (text.empty()) text = pack_block(block_of(records_, block));
    texts.push_back(text);
  }
  return texts;
}

std::optional<ChildRecords> ChildRecords::from_packed(const std::vector<std::string>& blocks, Index size) {
  if (blocks.size() != blocks_for(size)) return std::nullopt;
  std::vector<ChildRecord> records(size);
  for (size_t block = 0; block < blocks.size(); ++block) {
    if (!unpack_block(blocks[block], block_of(records, block))) return std::nullopt;
  }
  ChildRecords children(records);
  for (size_t block = 0; block < blocks.size(); ++block) children.blocks_[block].packed = blocks[block];
  return children;
}

}  // namespace batchjob
