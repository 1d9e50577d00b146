#pragma once

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <istream>

#include "base/metered_input.h"

namespace batchjob::kube {

/// yaml-cpp's parser, kept from two ways in which it would fill memory. By itself it only checks the text; a subclass
/// takes what it finds.
class YamlParser : private YAML::EventHandler {
 public:
  explicit YamlParser(std::string_view content) : input_(content) {}

  /// Throws YAML::Exception, also for an InputError of the subclass's.
  void parse() {
    std::istream stream(&input_);
    try {
      for (YAML::Parser parser(stream); parser.HandleNextDocument(*this);) {
      }
    } catch (const MeteredInput::Exceeded&) {
      throw YAML::Exception(mark_,
                            "what follows is too long for one value, or for one list or map in brackets; write that "
                            "in YAML's indented style, or as JSON in a .json file");
    } catch (const InputError& error) {
      throw YAML::Exception(mark_, error.what());
    }
  }

 protected:
  using Text = const std::string&;
  enum class Collection : uint8_t { List, Map };

  virtual void on_document() {}
  /// A null has the tag `!!null`.
  virtual void on_scalar(Text /*tag*/, YAML::anchor_t /*anchor*/, Text /*value*/) {}
  virtual void on_alias(YAML::anchor_t /*anchor*/) {}
  virtual void on_begin(Collection /*collection*/, Text /*tag*/, YAML::anchor_t /*anchor*/) {}
  virtual void on_end() {}

  [[nodiscard]] size_t line() const { return mark_.line + 1; }

 private:
  using Mark = const YAML::Mark&;
  using Style = YAML::EmitterStyle::value;

  void reach(Mark mark) {
    mark_ = mark;
    input_.note_progress();
  }

  void OnDocumentStart(Mark mark) final {
    reach(mark);
    // At a comma outside any list, the parser would read empty documents for ever.
    if (mark.pos == document_start_) throw InputError("a stray comma or other mark");
    document_start_ = mark.pos;
    on_document();
  }
  void OnDocumentEnd() final {}
  void OnNull(Mark mark, YAML::anchor_t anchor) final { OnScalar(mark, "tag:yaml.org,2002:null", anchor, ""); }
  void OnAlias(Mark mark, YAML::anchor_t anchor) final {
    reach(mark);
    on_alias(anchor);
  }
  void OnScalar(Mark mark, Text tag, YAML::anchor_t anchor, Text value) final {
    reach(mark);
    on_scalar(tag, anchor, value);
  }
  void OnSequenceStart(Mark mark, Text tag, YAML::anchor_t anchor, Style /*style*/) final {
    reach(mark);
    on_begin(Collection::List, tag, anchor);
  }
  void OnMapStart(Mark mark, Text tag, YAML::anchor_t anchor, Style /*style*/) final {
    reach(mark);
    on_begin(Collection::Map, tag, anchor);
  }
  void OnSequenceEnd() final { on_end(); }
  void OnMapEnd() final { on_end(); }

  MeteredInput input_;
  YAML::Mark mark_;
  int document_start_ = -1;
};

/// YAML::LoadAll, made safe. Throws YAML::Exception.
inline std::vector<YAML::Node> load_yaml(const std::string& content) {
  YamlParser(content).parse();
  return YAML::LoadAll(content);
}

}  // namespace batchjob::kube
