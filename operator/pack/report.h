#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the runner tells the operator, in its container's termination message. docs/architecture.md has the format.
namespace batchjob {

/// How a pack's children went, in their order. It names no index, so it cannot speak of another pod's children.
class PackReport {
 public:
  enum class End : uint8_t {
    Exited,
    OutOfMemory,
    NotExecuted,  ///< Its program could not be started. The line says why.
    TimedOut,
    Terminated,   ///< By the operator's note.
    Interrupted,  ///< By a signal to the runner, which passed it on.
    Running,      ///< The runner has not seen it end.
  };
  struct Result {
    End end = End::Running;
    int code = 0;
    std::chrono::seconds took{};  ///< Each child starts when the one before it ends.
    std::string line{};           ///< The last of its output, unless it succeeded.
    [[nodiscard]] bool is_success() const { return end == End::Exited && code == 0; }
    bool operator==(const Result&) const = default;
  };
  /// Children in a row with the same result.
  struct Row {
    size_t count = 1;
    Result result{};
    bool operator==(const Row&) const = default;
  };

  explicit PackReport(std::chrono::sys_seconds start) : start_(start) {}
  /// Nothing if it is damaged, or has results for more than `children`.
  static std::optional<PackReport> parse(std::string_view message, size_t children);

  /// Whether the text would still fit in `max_bytes` with one more result.
  [[nodiscard]] bool has_room(size_t max_bytes) const;
  /// Its line is cut to what fits.
  void add(Result result, size_t max_bytes);
  /// Makes it a report on that many children. Those that it did not mention are taken for running.
  void pad_to(size_t size);

  [[nodiscard]] std::chrono::sys_seconds start() const { return start_; }
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  /// How many it tells of.
  [[nodiscard]] size_t children() const;
  [[nodiscard]] std::string text() const;
  /// The same, with the next child as running.
  [[nodiscard]] std::string text_while_running() const;

 private:
  [[nodiscard]] std::string body() const;

  std::chrono::sys_seconds start_;
  std::vector<Row> rows_;
};

}  // namespace batchjob
