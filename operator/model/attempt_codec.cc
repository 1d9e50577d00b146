#include "model/attempt_codec.h"

#include "base/json.h"
#include "base/text.h"
#include "model/compression.h"
#include "model/limits.h"

namespace batchjob {
namespace {

// These are beyond what the operator writes.
constexpr size_t kMaxDecompressedBytes = size_t{4} << 20U;
constexpr int64_t kMaxRecords = 4096;
constexpr size_t kMaxTextBytes = 2048;
/// No sum of these in one text can overflow a time in milliseconds.
constexpr int64_t kMaxSeconds = int64_t{1} << 38U;
constexpr int64_t kMaxAmount = int64_t{1} << 60U;

int64_t seconds_in(std::optional<Time> time) { return time.value_or(Time()).time_since_epoch() / 1s; }

/// Writes one field of every record as a list, or as one value if all have the same. Like values then stand together,
/// which deflates far better than whole records do.
class ColumnWriter {
 public:
  explicit ColumnWriter(std::span<const AttemptRecord> attempts) : attempts_(attempts) {}

  template <typename Read>
  void add(const char* name, Read read) {
    Json::array_t values;
    values.reserve(attempts_.size());
    for (const AttemptRecord& attempt : attempts_) values.emplace_back(read(attempt));
    const bool all_alike = std::ranges::adjacent_find(values, std::not_equal_to()) == values.end();
    if (!all_alike) {
      columns_[name] = std::move(values);
    } else if (values.front() != 0 && is_set(values.front())) {
      columns_[name] = std::move(values.front());
    }
  }

  /// Each value is written as its distance from the one before.
  template <typename Read>
  void add_steps(const char* name, Read read) {
    int64_t last = 0;
    add(name, [&](const AttemptRecord& attempt) { return read(attempt) - std::exchange(last, read(attempt)); });
  }

  std::string text() {
    columns_["count"] = attempts_.size();
    return serialize(columns_);
  }

 private:
  std::span<const AttemptRecord> attempts_;
  Json columns_;
};

struct Damaged {};

/// One field of every record. If it was left out, each is 0 or empty.
class Column {
 public:
  Column(const Json& columns, std::string_view name) : values_(at(columns, name)) {
    if (values_.is_array() && at(columns, "count") != values_.size()) throw Damaged();
  }

  [[nodiscard]] const std::string& text(size_t row) const {
    const std::string& text = as_text(value(row));
    if (text.size() > kMaxTextBytes) throw Damaged();
    return text;
  }

  [[nodiscard]] int64_t number(size_t row, int64_t least, int64_t most) const {
    const Json& cell = value(row);
    const std::optional<int64_t> number = cell.is_null() ? 0 : as_integer(cell);
    if (!number || *number < least || *number > most) throw Damaged();
    return *number;
  }

  [[nodiscard]] Cause::Kind cause(size_t row) const {
    const std::optional<Cause::Kind> kind = cause_named(text(row));
    if (!kind) throw Damaged();
    return *kind;
  }

 private:
  [[nodiscard]] const Json& value(size_t row) const { return values_.is_array() ? values_[row] : values_; }

  const Json& values_;
};

std::vector<AttemptRecord> read_columns(const Json& columns) {
  std::vector<AttemptRecord> attempts(Column(columns, "count").number(0, 1, kMaxRecords));
  const auto read = [&](const char* name, const auto& take) {
    const Column column(columns, name);
    for (size_t row = 0; row < attempts.size(); ++row) take(attempts[row], column, row);
  };
  const auto read_numbers = [&](const char* name, int64_t least, int64_t most, const auto& take) {
    read(name, [&](auto& it, const Column& column, size_t row) { take(it, column.number(row, least, most)); });
  };
  const auto read_texts = [&](const char* name, const auto& take) {
    read(name, [&](auto& it, const Column& column, size_t row) { take(it, column.text(row)); });
  };

  int64_t index = 0;
  read_numbers("index", INT32_MIN, INT32_MAX, [&](auto& it, int64_t step) { it.id.index = index += step; });
  read_numbers("ordinal", 0, UINT32_MAX, [](auto& it, int64_t value) { it.id.ordinal = value; });
  read_numbers("pack", 0, UINT32_MAX, [](auto& it, int64_t value) {
    if (value > 0) it.pack = value - 1;
  });
  read_numbers("nodeIndex", 0, kMaxNodes, [](auto& it, int64_t value) {
    if (value > 0) it.node_index = value - 1;
  });
  read_numbers("run", INT64_MIN, INT64_MAX, [](auto& it, int64_t value) { it.run = value; });
  read_numbers("earlier", 0, INT32_MAX, [](auto& it, int64_t value) { it.number = value + 1; });
  read_numbers("restores", 0, INT32_MAX, [](auto& it, int64_t value) { it.restores = value; });
  read_texts("queue", [](auto& it, const std::string& value) { it.queue = value; });
  read_texts("node", [](auto& it, const std::string& value) { it.node = value; });
  read_numbers("millicpus", 0, kMaxAmount, [](auto& it, int64_t value) { it.resources.millicpus = value; });
  read_numbers("mebibytes", 0, kMaxAmount, [](auto& it, int64_t value) { it.resources.mebibytes = value; });
  read_numbers("gpus", 0, kMaxAmount, [](auto& it, int64_t value) { it.resources.gpus = value; });
  Time end{};
  read_numbers("end", -kMaxSeconds, kMaxSeconds, [&](auto& it, int64_t step) { it.result.exit.at = end += step * 1s; });
  read_numbers("seconds", -1, kMaxSeconds, [](auto& it, int64_t value) {
    if (value >= 0) it.started = *it.result.exit.at - (value * 1s);
  });
  read_numbers("result", 0, static_cast<int64_t>(AttemptResult::Kind::Stopped),
               [](auto& it, int64_t value) { it.result.kind = static_cast<AttemptResult::Kind>(value); });
  read_numbers("retried", 0, 1, [](auto& it, int64_t value) { it.ended_child = value == 0; });
  read_numbers("code", INT32_MIN, INT32_MAX, [](auto& it, int64_t value) { it.result.exit.code = value; });
  read_numbers("noCode", 0, 1, [](auto& it, int64_t value) {
    if (value == 1) it.result.exit.code.reset();
  });
  read("cause", [](auto& it, const Column& column, size_t row) {
    if (!column.text(row).empty()) it.result.status_reason.kind = column.cause(row);
  });
  read_texts("detail", [](auto& it, const std::string& value) { it.result.status_reason.detail = value; });
  read("exitCause", [](auto& it, const Column& column, size_t row) {
    if (!column.text(row).empty()) it.result.exit.cause = Cause{column.cause(row)};
  });
  read_texts("exitDetail", [](auto& it, const std::string& value) {
    if (it.result.exit.cause) it.result.exit.cause->detail = value;
  });
  read_texts("line", [](auto& it, const std::string& value) { it.result.exit.log = value; });
  return attempts;
}

}  // namespace

std::string compress_attempts(std::span<const AttemptRecord> attempts) {
  if (attempts.empty()) return "";
  using It = const AttemptRecord&;
  ColumnWriter columns(attempts);
  columns.add_steps("index", [](It it) { return int64_t{it.id.index}; });
  columns.add("ordinal", [](It it) { return it.id.ordinal; });
  columns.add("pack", [](It it) { return it.pack ? int64_t{*it.pack} + 1 : 0; });
  columns.add("nodeIndex", [](It it) { return it.node_index ? int64_t{*it.node_index} + 1 : 0; });
  columns.add("run", [](It it) { return it.run; });
  columns.add("earlier", [](It it) { return it.number - 1; });
  columns.add("restores", [](It it) { return it.restores; });
  columns.add("queue", [](It it) { return it.queue; });
  columns.add("node", [](It it) { return it.node; });
  columns.add("millicpus", [](It it) { return it.resources.millicpus; });
  columns.add("mebibytes", [](It it) { return it.resources.mebibytes; });
  columns.add("gpus", [](It it) { return it.resources.gpus; });
  columns.add_steps("end", [](It it) { return seconds_in(it.result.exit.at); });
  columns.add("seconds", [](It it) { return duration_of(it).value_or(-1s) / 1s; });
  columns.add("result", [](It it) { return static_cast<int>(it.result.kind); });
  columns.add("retried", [](It it) { return it.ended_child ? 0 : 1; });
  columns.add("code", [](It it) { return it.result.exit.code.value_or(0); });
  columns.add("noCode", [](It it) { return it.result.exit.code ? 0 : 1; });
  columns.add("cause", [](It it) {
    const Cause::Kind kind = it.result.status_reason.kind;
    return kind == Cause::Kind::ContainerExited ? "" : name_of(kind);
  });
  columns.add("detail", [](It it) { return it.result.status_reason.detail; });
  columns.add("exitCause", [](It it) { return it.result.exit.cause ? name_of(it.result.exit.cause->kind) : ""; });
  columns.add("exitDetail", [](It it) { return it.result.exit.cause.value_or(Cause{}).detail; });
  columns.add("line", [](It it) { return it.result.exit.log; });
  return compress_to_text(columns.text(), Bytes::Text);
}

std::optional<std::vector<AttemptRecord>> decompress_attempts(std::string_view text) try {
  if (text.empty()) return std::vector<AttemptRecord>();
  return read_columns(parse_json(decompress_text(text, kMaxDecompressedBytes).value_or("")));
} catch (const Damaged&) {
  return std::nullopt;
}

}  // namespace batchjob
