#include "cli/completion.h"

#include <boost/algorithm/string.hpp>

#include "cli/terminal.h"

namespace batchjob::cli {
namespace {

constexpr Resource kNamespaces{"v1", "Namespace", "namespaces"};

/// CLI11 keeps an option's choices only in its description of the type: TEXT:{json,yaml}.
Words choices_of(const CLI::Option& option) {
  const std::string type = option.get_type_name();
  const size_t open = type.find('{');
  Words choices;
  if (open != std::string::npos) {
    boost::split(choices, type.substr(open + 1, type.find('}') - open - 1), [](char c) { return c == ','; });
  }
  return choices;
}

/// The line is unfinished, so only the flags that choose a cluster are read from it.
void read_scope(Invocation& invocation, const Words& words) {
  for (size_t i = 0; i + 1 < words.size(); ++i) {
    for (const auto& [flag, value] : {std::pair<std::string, std::string*>("-n", &invocation.namespace_flag),
                                      {"--namespace", &invocation.namespace_flag},
                                      {"--context", &invocation.context},
                                      {"--kubeconfig", &invocation.kubeconfig},
                                      {"--as", &invocation.impersonation.user}}) {
      if (words[i] == flag && i + 2 < words.size()) *value = words[i + 1];
      if (words[i].starts_with(flag + '=')) *value = words[i].substr(flag.size() + 1);
    }
  }
}

Words names_of(Invocation& invocation, const Resource& resource) try {
  Words names;
  invocation.session().list(resource, &resource == &kNamespaces ? "" : invocation.ns(), "",
                            [&](const Json& object) { names.push_back(text(object, "metadata", "name")); });
  return names;
} catch (const std::runtime_error&) {
  return {};
}

Words flags_of(const std::set<const CLI::App*>& owners) {
  Words flags;
  for (const CLI::App* owner : owners) {
    for (const CLI::Option* option : owner->get_options()) {
      for (const std::string& name : option->get_lnames()) {
        flags.push_back(fmt::format("--{}\t{}", name, option->get_description()));
      }
    }
  }
  return flags;
}

/// Nothing if the shell is to offer files.
std::optional<Words> candidates(CLI::App& app, Invocation& invocation, const Words& words) {
  const CLI::App* command = &app;
  for (const CLI::App* each : app.get_subcommands({})) {
    if (command == &app && std::find(words.begin(), words.end() - 1, each->get_name()) != words.end() - 1) {
      command = each;
    }
  }
  const std::string previous = words.size() > 1 ? words[words.size() - 2] : "";
  for (const CLI::App* owner : {command, static_cast<const CLI::App*>(&app)}) {
    const CLI::Option* option = previous.starts_with('-') ? owner->get_option_no_throw(previous) : nullptr;
    if (option == nullptr || option->get_expected_min() == 0) continue;
    if (option->check_name("--namespace")) return names_of(invocation, kNamespaces);
    if (option->check_name("--depends-on")) return names_of(invocation, kBatchJobs);
    return option->get_type_name() == "FILE" ? std::nullopt : std::optional(choices_of(*option));
  }
  if (words.back().starts_with('-')) return flags_of({command, &app});
  if (command->get_option_no_throw("JOB") != nullptr) return names_of(invocation, kBatchJobs);
  if (command->get_option_no_throw("FILE") != nullptr) return std::nullopt;
  Words found;
  for (const CLI::App* each : command->get_subcommands({})) {
    found.push_back(each->get_name() + '\t' + each->get_description());
  }
  return found;
}

}  // namespace

void complete(CLI::App& app, Invocation& invocation, const Words& words) {
  read_scope(invocation, words);
  const std::optional<Words> found = candidates(app, invocation, words);
  for (const std::string& candidate : found.value_or(Words())) {
    if (candidate.starts_with(words.back())) print(candidate + '\n');
  }
  print(found ? ":4\n" : ":0\n");  // Cobra's directives: no files, or the shell's own choice
}

}  // namespace batchjob::cli
