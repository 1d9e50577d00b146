#include "pack/report.h"

#include <array>
#include <boost/crc.hpp>

#include "base/text.h"
#include "pack/pack.h"

namespace batchjob {
namespace {

constexpr std::string_view kHeading = "batchjob-report-1 ";
constexpr std::string_view kChecksum = "checksum ";
constexpr std::array<std::string_view, 7> kEndNames = {"exit",       "oom",         "unstartable", "timeout",
                                                       "terminated", "interrupted", "running"};
/// Enough for a row with no line, and for the checksum to grow.
constexpr size_t kBytesOfRow = 48;
/// A child starts only if a line of this length could be reported of it.
constexpr size_t kLeastBytesOfLine = 256;
constexpr std::string_view kHexDigits = "0123456789ABCDEF";

/// As much of the line as fits, in printable ASCII. Kubernetes would replace a byte that is not UTF-8, and so spoil the
/// checksum.
std::string encode(std::string_view line, size_t max_bytes = std::string::npos) {
  std::string encoded;
  for (const unsigned char c : line) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '%';
    if (encoded.size() + (is_plain ? 1 : 3) > max_bytes) break;
    if (is_plain) {
      encoded += static_cast<char>(c);
    } else {
      encoded += {'%', kHexDigits[c / 16U], kHexDigits[c % 16U]};
    }
  }
  return encoded;
}

std::string decode(std::string_view encoded) {
  std::string line(take_until(encoded, '%'));
  while (encoded.size() >= 2) {
    line += static_cast<char>((kHexDigits.find(encoded[0]) * 16) + kHexDigits.find(encoded[1]));
    encoded.remove_prefix(2);
    line += take_until(encoded, '%');
  }
  return line;
}

std::string text_of(const PackReport::Row& row) {
  const PackReport::Result& result = row.result;
  std::string text = std::to_string(row.count) + ' ' + std::to_string(result.took.count());
  if (!result.is_success()) {
    text += ' ';
    text += kEndNames.at(static_cast<size_t>(result.end));
    text += ' ' + std::to_string(result.code) + ' ' + encode(result.line);
  }
  return text + '\n';
}

std::optional<PackReport::Row> parse_row(std::string_view text) {
  const auto count = parse_number<uint16_t>(take_until(text, ' '));
  const auto seconds = parse_number<uint32_t>(take_until(text, ' '));
  if (!count || !seconds || *count == 0) return std::nullopt;
  const std::chrono::seconds took(*seconds);
  if (text.empty()) return PackReport::Row{*count, {PackReport::End::Exited, 0, took}};
  const auto end = enum_named<PackReport::End>(kEndNames, take_until(text, ' '));
  const auto code = parse_number<uint8_t>(take_until(text, ' '));
  if (!end || !code) return std::nullopt;
  return PackReport::Row{*count, {*end, *code, took, decode(text)}};
}

std::string with_checksum(std::string_view body) {
  boost::crc_32_type crc;
  crc.process_bytes(body.data(), body.size());
  return std::string(body).append(kChecksum) + std::to_string(crc.checksum()) + '\n';
}

}  // namespace

std::optional<PackReport> PackReport::parse(std::string_view message, size_t children) {
  // A kubelet puts the runtime's own message first, if there is one.
  const size_t heading = message.find(kHeading);
  if (heading == std::string_view::npos) return std::nullopt;
  message.remove_prefix(heading);
  // What follows the checksum was appended by a child, or is the end of a longer report that this one replaced.
  std::string_view body = message.substr(0, message.find('\n' + std::string(kChecksum)) + 1);
  if (body.empty() || !message.starts_with(with_checksum(body))) return std::nullopt;

  body.remove_prefix(kHeading.size());
  const auto start = parse_number<uint32_t>(take_until(body, '\n'));
  if (!start) return std::nullopt;
  PackReport report{std::chrono::sys_seconds(std::chrono::seconds(*start))};
  while (!body.empty()) {
    std::optional<Row> row = parse_row(take_until(body, '\n'));
    if (!row || row->count > children) return std::nullopt;
    children -= row->count;
    report.rows_.push_back(std::move(*row));
  }
  return report;
}

bool PackReport::has_room(size_t max_bytes) const {
  return text().size() + kBytesOfRow + kLeastBytesOfLine <= max_bytes;
}

void PackReport::add(Result result, size_t max_bytes) {
  if (result.is_success()) {
    result.line.clear();
  } else {
    result.line = decode(encode(result.line, max_bytes - std::min(max_bytes, text().size() + kBytesOfRow)));
  }
  if (!rows_.empty() && rows_.back().result == result) {
    ++rows_.back().count;
  } else {
    rows_.push_back({1, std::move(result)});
  }
}

void PackReport::pad_to(size_t size) {
  if (size > children()) rows_.push_back({size - children()});
}

size_t PackReport::children() const {
  size_t count = 0;
  for (const Row& row : rows_) count += row.count;
  return count;
}

std::string PackReport::body() const {
  std::string body = std::string(kHeading) + std::to_string(start_.time_since_epoch().count()) + '\n';
  for (const Row& row : rows_) body += text_of(row);
  return body;
}

std::string PackReport::text() const { return with_checksum(body()); }

std::string PackReport::text_while_running() const { return with_checksum(body() + text_of({})); }

}  // namespace batchjob
