#include <set>

#include "cli/commands.h"
#include "cli/dependency_text.h"
#include "cli/terminal.h"

namespace batchjob::cli {
namespace {

/// Below this a chain goes straight down, or its lines would grow without end.
constexpr size_t kMaxIndent = 8;
constexpr size_t kMaxPrerequisitesShown = 4;

struct Node {
  std::string name;
  std::optional<client::JobSummary> job{};  ///< Nothing for a prerequisite that does not exist.
  std::vector<Node*> prerequisites{};
  std::vector<Node*> dependents{};
  std::vector<Node*> branches{};  ///< The dependents that are drawn beneath it.
  size_t number = 0;
  size_t unplaced = 0;
  bool drawn = false;

  [[nodiscard]] const std::vector<Dependency>& entries() const {
    static const std::vector<Dependency> kNone;
    return job ? job->spec.dependencies : kNone;
  }
  [[nodiscard]] std::string state() const {
    return job ? fmt::format("{} {}", job->phase_name(), progress_of(*job)) : "absent";
  }
};

using Nodes = std::map<std::string, Node>;

std::string key_of(const std::string& ns, const std::string& name, bool all_namespaces) {
  return all_namespaces ? ns + '/' + name : name;
}

Nodes read_nodes(Invocation& invocation) {
  Nodes nodes;
  const auto node_for = [&](const std::string& ns, const std::string& name) -> Node& {
    const std::string key = key_of(ns, name, invocation.all_namespaces);
    return nodes.try_emplace(key, Node{key}).first->second;
  };
  invocation.for_each_job([&](const Json& object) {
    client::JobSummary job(object);
    Node& node = node_for(job.id.ns, job.id.name);
    for (const Dependency& entry : job.spec.dependencies) {
      Node* prerequisite =
          node.prerequisites.emplace_back(entry.job.empty() ? nullptr : &node_for(job.id.ns, entry.job));
      if (prerequisite != nullptr) prerequisite->dependents.push_back(&node);
    }
    node.job = std::move(job);
  });
  return nodes;
}

/// The named jobs, all that they wait for, and all that wait for them. Each is numbered, from 1.
std::vector<Node*> choose(Invocation& invocation, Nodes& nodes, const Words& names) {
  for (const auto direction : {&Node::prerequisites, &Node::dependents}) {
    std::vector<Node*> frontier;
    for (const std::string& argument : names) {
      const auto found = nodes.find(JobReference(argument).name);
      if (found == nodes.end() || !found->second.job) invocation.no_such_job(argument);
      frontier.push_back(&found->second);
    }
    for (std::set<Node*> seen; !frontier.empty();) {
      Node* node = frontier.back();
      frontier.pop_back();
      if (node == nullptr || !seen.insert(node).second) continue;
      node->number = 1;
      frontier.insert(frontier.end(), (node->*direction).begin(), (node->*direction).end());
    }
  }
  std::vector<Node*> chosen;
  for (auto& [name, node] : nodes) {
    if (!names.empty() && node.number == 0) continue;
    chosen.push_back(&node);
    node.number = chosen.size();
  }
  return chosen;
}

bool is_chosen(const Node* node) { return node != nullptr && node->number > 0; }

Row row_for(const Node& node, const std::string& stem) {
  if (!node.job) return {stem + node.name, {"absent", Colour::Faint}};
  Words after;
  for (const Dependency& entry : node.entries()) after.push_back(in_words(entry));
  if (const size_t all = after.size(); all > kMaxPrerequisitesShown) {
    after.resize(kMaxPrerequisitesShown);
    after.back() = fmt::format("{} more", all - kMaxPrerequisitesShown + 1);
  }
  return {stem + node.name,
          phase_cell(node.job->phase),
          progress_bar(*node.job, 10),
          progress_of(*node.job),
          {after.empty() ? "" : fmt::format("← {}", fmt::join(after, ", ")), Colour::Faint}};
}

void draw_tree(Node* root, std::vector<Row>& rows) {
  struct Place {
    Node* node;
    std::string above;  ///< The lines that pass its left side.
    size_t depth;
    bool last;
  };
  for (std::vector<Place> stack = {{root, "", 0, true}}; !stack.empty();) {
    const Place place = std::move(stack.back());
    stack.pop_back();
    if (std::exchange(place.node->drawn, true)) continue;
    rows.push_back(row_for(*place.node, place.depth == 0 ? "" : place.above + (place.last ? "└─ " : "├─ ")));
    const bool indents = place.depth > 0 && place.depth < kMaxIndent;
    const std::string above = place.above + (!indents ? "" : place.last ? "   " : "│  ");
    const std::vector<Node*>& branches = place.node->branches;
    for (size_t i = branches.size(); i-- > 0;)
      stack.push_back({branches[i], above, place.depth + 1, i + 1 == branches.size()});
  }
}

/// Each job hangs beneath the prerequisite that has the longest way to go.
std::string as_text_tree(const std::vector<Node*>& nodes) {
  std::vector<Node*> order;
  for (Node* node : nodes) {
    node->unplaced = std::ranges::count_if(node->prerequisites, is_chosen);
    if (node->unplaced == 0) order.push_back(node);
  }
  const size_t roots = order.size();
  for (size_t i = 0; i < order.size(); ++i) {
    for (Node* dependent : order[i]->dependents) {
      if (is_chosen(dependent) && --dependent->unplaced == 0)
        order.push_back(order[i]->branches.emplace_back(dependent));
    }
  }
  std::vector<Row> rows;
  for (size_t i = 0; i < roots; ++i) draw_tree(order[i], rows);
  for (Node* node : nodes) draw_tree(node, rows);  // those on a cycle, or behind one
  return tabulate(rows, "", on_terminal() ? std::max<size_t>(terminal_size().columns, 80) : SIZE_MAX);
}

const char* fill_of(const Node& node) {
  constexpr std::array kFills = {"#eeeeee", "#eeeeee", "#fff2b3", "#fff2b3", "#bfe3ff", "#c6efce", "#ffc7ce"};
  return node.job ? kFills.at(static_cast<size_t>(node.job->phase)) : "#ffffff";
}

/// Object names hold nothing that either language would need escaped.
std::string as_diagram(const std::vector<Node*>& nodes, bool dot) {
  std::string lines =
      dot ? "digraph jobs {\n  rankdir=LR\n  node [shape=box, style=\"rounded,filled\"]\n" : "flowchart LR\n";
  for (const Node* node : nodes) {
    lines += dot ? fmt::format("  n{} [label=\"{}\\n{}\", fillcolor=\"{}\"]\n", node->number, node->name, node->state(),
                               fill_of(*node))
                 : fmt::format("  n{0}[\"{1}<br>{2}\"]\n  style n{0} fill:{3},color:#000\n", node->number, node->name,
                               node->state(), fill_of(*node));
  }
  for (const Node* node : nodes) {
    for (size_t i = 0; i < node->entries().size(); ++i) {
      const Node* from = node->prerequisites[i] == nullptr ? node : node->prerequisites[i];
      if (!is_chosen(from)) continue;
      const std::string label = qualities_of(node->entries()[i]);
      lines += dot ? fmt::format("  n{} -> n{} [label=\"{}\"]\n", from->number, node->number, label)
                   : fmt::format("  n{} -->{} n{}\n", from->number, label.empty() ? "" : "|\"" + label + "\"|",
                                 node->number);
    }
  }
  return lines + (dot ? "}\n" : "");
}

}  // namespace

int graph(Invocation& invocation, const Words& jobs) {
  if (invocation.all_namespaces && !jobs.empty())
    throw InputError("a job cannot be found by name across namespaces; use -n");
  Nodes nodes = read_nodes(invocation);
  const std::vector<Node*> chosen = choose(invocation, nodes, jobs);
  if (chosen.empty()) remark("No jobs found.");
  const bool diagram = invocation.output == "dot" || invocation.output == "mermaid";
  print(diagram ? as_diagram(chosen, invocation.output == "dot") : as_text_tree(chosen));
  return 0;
}

}  // namespace batchjob::cli
