#include "model/packed_children.h"

#include <zlib.h>

#include "base/text.h"

namespace batchjob {
namespace {

constexpr unsigned kLowOrdinalBits = 9;

void append_word(std::vector<Bytef>& bytes, unsigned word) {
  bytes.push_back(word & 0xFFU);
  bytes.push_back((word >> 8U) & 0xFFU);
}

unsigned word_at(const std::vector<Bytef>& bytes, size_t position) {
  return unsigned{bytes[2 * position]} | (unsigned{bytes[(2 * position) + 1]} << 8U);
}

unsigned high_ordinal_bits(ChildRecord child) { return unsigned{child.ordinal} >> kLowOrdinalBits; }

}  // namespace

std::string pack_children(const std::vector<ChildRecord>& children) {
  std::vector<Bytef> bytes;
  bytes.reserve(children.size() * 2);
  for (const ChildRecord child : children) {
    append_word(bytes, static_cast<unsigned>(child.outcome) | (unsigned{child.attempts} << 3U) |
                           (unsigned{child.ordinal} << 7U));
  }
  if (std::ranges::any_of(children, high_ordinal_bits)) {
    for (const ChildRecord child : children) append_word(bytes, high_ordinal_bits(child));
  }
  uLongf size = compressBound(bytes.size());
  std::string deflated(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(deflated.data()), &size, bytes.data(), bytes.size(), Z_BEST_SPEED) != Z_OK) {
    throw std::bad_alloc();
  }
  deflated.resize(size);
  return to_base64(deflated);
}

std::optional<std::vector<ChildRecord>> unpack_children(std::string_view text, size_t size) {
  const std::string deflated = from_base64(text).value_or("");
  std::vector<Bytef> bytes(size * 4);  // what is not filled in stands for high bits of zero
  uLongf length = bytes.size();
  if (uncompress(bytes.data(), &length, reinterpret_cast<const Bytef*>(deflated.data()), deflated.size()) != Z_OK ||
      (length != size * 2 && length != size * 4)) {
    return std::nullopt;
  }
  std::vector<ChildRecord> children(size);
  for (size_t i = 0; i < size; ++i) {
    const unsigned bits = word_at(bytes, i);
    if ((bits & 7U) > static_cast<unsigned>(Outcome::Skipping)) return std::nullopt;
    children[i].outcome = static_cast<Outcome>(bits & 7U);
    children[i].attempts = (bits >> 3U) & 15U;
    children[i].ordinal = (bits >> 7U) | (word_at(bytes, size + i) << kLowOrdinalBits);
  }
  return children;
}

}  // namespace batchjob
