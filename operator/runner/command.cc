#include "runner/command.h"

#include <boost/algorithm/string/replace.hpp>

namespace batchjob::runner {
namespace {

bool sets(std::string_view setting, std::string_view variable) { return take_until(setting, '=') == variable; }

}  // namespace

std::string Command::value_of(std::string_view variable) const {
  for (std::string_view setting : variables) {
    if (take_until(setting, '=') == variable) return std::string(setting);
  }
  return "";
}

std::string Command::take(std::string_view variable) {
  std::string value = value_of(variable);
  std::erase_if(variables, [&](const std::string& setting) { return sets(setting, variable); });
  return value;
}

Command command_of(const Pack::Child& child, const std::vector<std::string>& names,
                   const std::vector<std::string>& values, Command container) {
  const auto fill_in = [&](const std::string& placeholder, const std::string& value) {
    for (std::vector<std::string>* texts : {&container.words, &container.variables}) {
      for (std::string& text : *texts) {
        if (text.find(placeholder) != std::string::npos) boost::replace_all(text, placeholder, value);
      }
    }
  };
  fill_in(container.value_of(kIndexVariable), std::to_string(child.index));
  fill_in(container.value_of(kAttemptVariable), std::to_string(child.attempt));
  for (size_t i = 0; i < names.size(); ++i) fill_in(container.value_of(names[i]), values.at(i));
  return container;
}

}  // namespace batchjob::runner
