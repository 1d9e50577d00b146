#pragma once

#include <algorithm>
#include <streambuf>

#include "base/text.h"

namespace batchjob {

/// Text for a parser, which may read only so far without producing anything. A parser keeps all that it has read
/// ahead, and yaml-cpp reads a whole list in brackets ahead, at some 200 bytes for each mark in it.
class MeteredInput final : public std::streambuf {
 public:
  struct Exceeded : std::exception {};

  explicit MeteredInput(std::string_view text) : text_(text) { seek(0); }

  /// The parser has produced something.
  void note_progress() { spent_ = 0; }
  [[nodiscard]] size_t position() const { return gptr() - text_.data(); }
  void seek(size_t position) { show(position, position); }

 protected:
  /// Throws Exceeded.
  int_type underflow() override {
    constexpr size_t kWindow = 4096;
    constexpr size_t kBudget = size_t{4} << 20U;
    constexpr size_t kCostOfMark = 12;
    const std::string_view window = text_.substr(position(), kWindow);
    if (window.empty()) return traits_type::eof();
    for (const char c : window) spent_ += c > ' ' && !is_alphanumeric(c) ? kCostOfMark : 1;
    if (spent_ > kBudget) throw Exceeded();
    show(position(), position() + window.size());
    return traits_type::to_int_type(window.front());
  }

 private:
  void show(size_t from, size_t to) {
    char* start = const_cast<char*>(text_.data());  // a streambuf only reads through these
    setg(start, start + from, start + to);
  }

  std::string_view text_;
  size_t spent_ = 0;
};

}  // namespace batchjob
