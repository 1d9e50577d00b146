#pragma once

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <sstream>
#include <utility>

namespace batchjob::kube {

/// YAML::LoadAll, which by itself reads empty documents for ever at a comma outside any list. Throws YAML::Exception.
inline std::vector<YAML::Node> load_yaml(const std::string& content) {
  struct Progress final : YAML::EventHandler {
    using Mark = const YAML::Mark&;
    using Text = const std::string&;
    using Style = YAML::EmitterStyle::value;

    void OnDocumentStart(Mark mark) override {
      if (std::exchange(position, mark.pos) == mark.pos) throw YAML::Exception(mark, "a stray comma or other mark");
    }
    void OnDocumentEnd() override {}
    void OnNull(Mark /*mark*/, YAML::anchor_t /*anchor*/) override {}
    void OnAlias(Mark /*mark*/, YAML::anchor_t /*anchor*/) override {}
    void OnScalar(Mark /*mark*/, Text /*tag*/, YAML::anchor_t /*anchor*/, Text /*value*/) override {}
    void OnSequenceStart(Mark /*mark*/, Text /*tag*/, YAML::anchor_t /*anchor*/, Style /*style*/) override {}
    void OnSequenceEnd() override {}
    void OnMapStart(Mark /*mark*/, Text /*tag*/, YAML::anchor_t /*anchor*/, Style /*style*/) override {}
    void OnMapEnd() override {}

    int position = -1;
  };
  std::istringstream input(content);
  YAML::Parser parser(input);
  for (Progress progress; parser.HandleNextDocument(progress);) {
  }
  return YAML::LoadAll(content);
}

}  // namespace batchjob::kube
