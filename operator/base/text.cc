#include "base/text.h"

#include <fmt/format.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <memory>

namespace batchjob {
namespace {

namespace conv = boost::locale::conv;

const unsigned char* bytes_of(std::string_view text) { return reinterpret_cast<const unsigned char*>(text.data()); }
unsigned char* buffer_of(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

}  // namespace

std::string as_utf8(std::string content, const std::string& name) try {
  if (content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF")) {
    const size_t low = content[0] == '\xFF' ? 0 : 1;
    std::u16string units;
    for (size_t i = 0; i + 1 < content.size(); i += 2) {
      units += static_cast<char16_t>(static_cast<uint8_t>(content[i + low]) |
                                     (static_cast<uint8_t>(content[i + 1 - low]) << 8U));
    }
    content = conv::utf_to_utf<char>(units, conv::stop);
  }
  if (content.starts_with("\xEF\xBB\xBF")) content.erase(0, 3);
  if (content.find('\0') != std::string::npos) throw conv::conversion_error();
  return conv::utf_to_utf<char>(content, conv::stop);
} catch (const conv::conversion_error&) {
  throw InputError(name + ": it is not text in UTF-8, or in UTF-16 with a byte order mark");
}

std::string to_base64(std::string_view bytes) {
  std::string text(((bytes.size() + 2) / 3 * 4) + 1, '\0');
  text.resize(EVP_EncodeBlock(buffer_of(text), bytes_of(bytes), static_cast<int>(bytes.size())));
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  const std::unique_ptr<EVP_ENCODE_CTX, decltype(&EVP_ENCODE_CTX_free)> decoder(EVP_ENCODE_CTX_new(),
                                                                                EVP_ENCODE_CTX_free);
  std::string bytes(text.size() + 3, '\0');
  int size = 0;
  int rest = 0;
  EVP_DecodeInit(decoder.get());
  if (EVP_DecodeUpdate(decoder.get(), buffer_of(bytes), &size, bytes_of(text), static_cast<int>(text.size())) < 0 ||
      EVP_DecodeFinal(decoder.get(), buffer_of(bytes) + size, &rest) < 0) {
    return std::nullopt;
  }
  bytes.resize(size + rest);
  return bytes;
}

std::string to_hex(std::string_view bytes) {
  return fmt::format("{:02x}", fmt::join(bytes_of(bytes), bytes_of(bytes) + bytes.size(), ""));
}

std::string digest(std::string_view bytes, size_t digits) {
  std::string hash(SHA256_DIGEST_LENGTH, '\0');
  // SHA256() would look the algorithm up at each call, which takes longer than to hash a name.
  static const EVP_MD* const kAlgorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  if (EVP_Digest(bytes.data(), bytes.size(), buffer_of(hash), nullptr, kAlgorithm, nullptr) != 1) {
    throw std::runtime_error("SHA-256 failed");
  }
  return to_hex(hash.substr(0, (digits + 1) / 2)).substr(0, digits);
}

std::string printable(std::string_view text) {
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool c0 = (byte < 0x20 && byte != '\n' && byte != '\t') || byte == 0x7F;
    const bool c1 = byte == 0xC2 && i + 1 < text.size() && static_cast<unsigned char>(text[i + 1]) < 0xA0;
    if (c1) ++i;
    result += c0 || c1 ? ' ' : text[i];
  }
  return result;
}

std::string head(std::string_view text, size_t bytes) {
  while (bytes > 0 && bytes < text.size() && continues_character(text[bytes])) --bytes;
  return printable(text.substr(0, bytes));
}

std::string tail(std::string_view text, size_t bytes) {
  if (text.size() > bytes) text.remove_prefix(text.size() - bytes);
  while (!text.empty() && continues_character(text.front())) text.remove_prefix(1);
  return printable(text);
}

std::string escape(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    const bool plain = is_alphanumeric(byte) || std::string_view("-._~").find(byte) != std::string_view::npos;
    escaped += plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return escaped;
}

std::string unescape(std::string_view text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    const std::string_view code = text.substr(i + 1, 2);
    uint8_t byte = 0;
    const bool escaped =
        text[i] == '%' && code.size() == 2 && std::from_chars(code.begin(), code.end(), byte, 16).ptr == code.end();
    plain += escaped ? static_cast<char>(byte) : text[i];
    if (escaped) i += 2;
  }
  return plain;
}

std::string trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(kSpace) - first + 1));
}

}  // namespace batchjob
