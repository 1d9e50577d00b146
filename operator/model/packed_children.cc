#include "model/packed_children.h"

#include <zlib.h>

#include "base/text.h"

namespace batchjob {

std::string pack_children(const std::vector<ChildRecord>& children) {
  std::vector<Bytef> bytes(children.size() * 2);
  for (auto next = bytes.begin(); const ChildRecord child : children) {
    const unsigned bits =
        static_cast<unsigned>(child.outcome) | (unsigned{child.attempts} << 3U) | (unsigned{child.ordinal} << 7U);
    *next++ = bits & 0xFFU;
    *next++ = bits >> 8U;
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
  std::vector<Bytef> bytes(size * 2);
  uLongf length = bytes.size();
  if (uncompress(bytes.data(), &length, reinterpret_cast<const Bytef*>(deflated.data()), deflated.size()) != Z_OK ||
      length != bytes.size()) {
    return std::nullopt;
  }
  std::vector<ChildRecord> children(size);
  for (size_t i = 0; i < size; ++i) {
    const unsigned bits = unsigned{bytes[2 * i]} | (unsigned{bytes[(2 * i) + 1]} << 8U);
    if ((bits & 7U) > static_cast<unsigned>(Outcome::Skipping)) return std::nullopt;
    children[i].outcome = static_cast<Outcome>(bits & 7U);
    children[i].attempts = (bits >> 3U) & 15U;
    children[i].ordinal = bits >> 7U;
  }
  return children;
}

}  // namespace batchjob
