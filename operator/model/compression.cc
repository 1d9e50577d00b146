#include "model/compression.h"

#define ZLIB_CONST
#include <zlib.h>

#include <array>

#include "base/text.h"

namespace batchjob {
namespace {

// zlib clears tables of these sizes for each text. With its defaults, that takes longer than to compress a short one.
constexpr int kWindowBits = 13;
constexpr int kMemoryLevel = 5;

z_stream reading(std::string_view input) {
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(input.data());
  stream.avail_in = input.size();
  return stream;
}

}  // namespace

std::string compress_to_text(std::string_view bytes, Bytes kind) {
  z_stream stream = reading(bytes);
  const int strategy = kind == Bytes::Text ? Z_DEFAULT_STRATEGY : Z_RLE;
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kWindowBits, kMemoryLevel, strategy) != Z_OK) {
    throw std::bad_alloc();
  }
  std::string deflated(deflateBound(&stream, bytes.size()), '\0');
  stream.next_out = reinterpret_cast<Bytef*>(deflated.data());
  stream.avail_out = deflated.size();
  const int result = deflate(&stream, Z_FINISH);
  deflated.resize(stream.total_out);
  deflateEnd(&stream);
  if (result != Z_STREAM_END) throw std::runtime_error("zlib could not deflate");
  return to_base64(deflated);
}

std::optional<std::string> decompress_text(std::string_view text, size_t max_bytes) {
  const std::string deflated = from_base64(text).value_or("");
  z_stream stream = reading(deflated);
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  std::string bytes;
  std::array<char, 8192> buffer{};
  int result = Z_OK;
  while (result == Z_OK && bytes.size() <= max_bytes) {
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = buffer.size();
    result = inflate(&stream, Z_NO_FLUSH);
    bytes.append(buffer.data(), buffer.size() - stream.avail_out);
  }
  inflateEnd(&stream);
  if (result != Z_STREAM_END || bytes.size() > max_bytes) return std::nullopt;
  return bytes;
}

}  // namespace batchjob
