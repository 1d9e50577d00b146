#include <fmt/format.h>

#include <istream>

#include "base/metered_input.h"
#include "client/document_builder.h"
#include "client/other_formats.h"

namespace batchjob::client {
namespace {

constexpr std::string_view kBlank = " \t\r\n";

/// Takes the events of nlohmann's SAX parser.
class JsonReader {
 public:
  JsonReader(const std::string& content, const std::string& name, DocumentBuilder::Lists lists, OnDocument on_document)
      : content_(content),
        name_(name),
        lists_(lists),
        input_(content),
        builder_(content.size(), std::move(on_document)) {}

  void read() {
    std::istream stream(&input_);
    while (true) {
      start_ = skip_json_blanks(content_, input_.position());
      if (start_ == std::string::npos) return;
      input_.seek(start_);
      try {
        Json::sax_parse(stream, this, Json::input_format_t::json, /*strict=*/false, /*ignore_comments=*/true);
      } catch (const MeteredInput::Exceeded&) {
        refuse(input_.position(), "this value is too long for any request");
      } catch (const InputError& error) {
        refuse(input_.position() - 1, error.what());
      }
      if (error_) explain(error_->first, error_->second);
    }
  }

  bool null() { return scalar(nullptr); }
  bool boolean(bool value) { return scalar(value); }
  bool number_integer(int64_t value) { return scalar(value); }
  bool number_unsigned(uint64_t value) { return scalar(value); }
  bool number_float(double value, const std::string& /*spelling*/) { return scalar(value); }
  bool string(const std::string& value) { return scalar(value); }
  static bool binary(const Json::binary_t& /*value*/) { return false; }
  bool start_object(size_t /*size*/) { return begin(Json::object()); }
  bool start_array(size_t /*size*/) { return begin(Json::array()); }
  bool end_object() { return end(); }
  bool end_array() { return end(); }

  bool key(const std::string& name) {
    // To keep either value would lose the other without a word.
    if (builder_.has_key(name)) throw InputError(head(serialize(name), 100) + " is given twice");
    builder_.key(name);
    return true;
  }

  bool parse_error(size_t bytes_read, const std::string& /*token*/, const Json::exception& error) {
    constexpr int kNumberOverflow = 406;
    error_ = {start_ + bytes_read - 1, error.id == kNumberOverflow ? ": this number is too large" : error.what()};
    return false;
  }

 private:
  bool scalar(Json value) {
    input_.note_progress();
    builder_.count(DocumentBuilder::size_of(as_text(value)));
    builder_.put(std::move(value), line());
    return true;
  }

  bool begin(Json empty) {
    input_.note_progress();
    builder_.begin(std::move(empty), line(), lists_);
    return true;
  }

  bool end() {
    builder_.put(builder_.end(), line());
    return true;
  }

  size_t line() {
    const size_t position = input_.position();
    line_ +=
        std::ranges::count(std::string_view(content_).substr(lines_counted_to_, position - lines_counted_to_), '\n');
    lines_counted_to_ = position;
    return line_;
  }

  [[noreturn]] void refuse(size_t offset, std::string_view why) const {
    const std::string_view before = std::string_view(content_).substr(0, offset);
    throw InputError(fmt::format("{}:{}:{}: {}", name_, std::ranges::count(before, '\n') + 1,
                                 before.size() - before.rfind('\n'), why));
  }

  /// The parser stops at the end of the token after the mistake, so the two commonest ones are traced back.
  [[noreturn]] void explain(size_t offset, std::string_view message) const {
    // The message may go on to quote the input.
    const bool quotes = message.find("; last read") != std::string_view::npos;
    const auto says = [&](std::string_view words) { return !quotes && message.find(words) != std::string_view::npos; };
    const auto last_before = [&](size_t end) { return content_.find_last_not_of(kBlank, end - 1); };
    if ((says("unexpected '}'") || says("unexpected ']'")) && last_before(offset) < offset &&
        content_[last_before(offset)] == ',') {
      refuse(last_before(offset), "remove this trailing comma");
    }
    const bool wants_end = says("expected '}'") || says("expected ']'");
    if (wants_end && (says("unexpected string") || says("unexpected '{'") || says("unexpected '['"))) {
      size_t token = offset;
      if (says("unexpected string")) {
        do {
          token = content_.rfind('"', token - 1);
        } while (content_[token - 1] == '\\');
      }
      refuse(last_before(token) + 1, "a comma is missing here");
    }
    const std::string_view rest = std::string_view(content_).substr(std::min(offset, content_.size()), 200);
    if (rest.starts_with('#')) refuse(offset, "JSON has no comments that start with #; write // instead");
    if (rest.starts_with('$') && !unfilled_variable(rest).empty()) refuse(offset, unfilled_variable(rest));
    refuse(offset, head(message.substr(message.find(": ") + 2), 200));
  }

  const std::string& content_;
  const std::string& name_;
  DocumentBuilder::Lists lists_;
  MeteredInput input_;
  DocumentBuilder builder_;
  size_t start_ = 0;  // of the document
  size_t line_ = 1;
  size_t lines_counted_to_ = 0;
  std::optional<std::pair<size_t, std::string>> error_;
};

}  // namespace

size_t skip_json_blanks(std::string_view content, size_t from) {
  while (true) {
    from = content.find_first_not_of(kBlank, from);
    if (from == std::string_view::npos) break;
    const std::string_view mark = content.substr(from, 2);
    if (mark != "//" && mark != "/*") break;
    const std::string_view closing = mark == "//" ? "\n" : "*/";
    const size_t end = content.find(closing, from + 2);
    if (end == std::string_view::npos) return mark == "//" ? end : from;
    from = end + closing.size();
  }
  return from;
}

void read_json(const std::string& content, const std::string& name, DocumentBuilder::Lists lists,
               const OnDocument& on_document) {
  JsonReader(content, name, lists, on_document).read();
}

}  // namespace batchjob::client
