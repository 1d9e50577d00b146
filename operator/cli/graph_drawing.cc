#include "cli/graph_drawing.h"

#include <set>

#include "base/text.h"
#include "cli/dependency_text.h"
#include "cli/terminal.h"

namespace batchjob::cli {
namespace {

/// Below this a chain goes straight down, or its lines would grow without end.
constexpr size_t kMaxIndent = 8;
constexpr size_t kMaxPrerequisitesShown = 4;

struct Node {
  std::string name;
  const client::JobSummary* job = nullptr;  ///< Null for a prerequisite that does not exist.
  std::vector<Node*> prerequisites{};
  std::vector<Node*> dependents{};
  std::vector<Node*> branches{};  ///< The dependents that are drawn beneath it.
  size_t number = 0;
  size_t unplaced = 0;
  bool drawn = false;

  [[nodiscard]] const std::vector<Dependency>& entries() const {
    static const std::vector<Dependency> kNone;
    return job != nullptr ? job->spec.dependencies : kNone;
  }
  [[nodiscard]] std::string state() const {
    if (job == nullptr) return "absent";
    return trim(fmt::format("{} {} {}", job->phase_name(), progress_of(*job), mark_of(*job).text));
  }
};

using Words = std::vector<std::string>;
using Nodes = std::map<std::string, Node>;

Nodes nodes_of(const std::vector<client::JobPointer>& jobs, bool with_namespaces) {
  Nodes nodes;
  const auto node_for = [&](const std::string& ns, const std::string& name) -> Node& {
    const std::string key = with_namespaces ? ns + '/' + name : name;
    return nodes.try_emplace(key, Node{key}).first->second;
  };
  for (const client::JobPointer& known : jobs) {
    const client::JobSummary& job = known->summary;
    Node& node = node_for(job.id.ns, job.id.name);
    node.job = &job;
    for (const Dependency& entry : job.spec.dependencies) {
      Node* prerequisite = entry.job.empty() ? nullptr : &node_for(job.id.ns, entry.job);
      node.prerequisites.push_back(prerequisite);
      if (prerequisite != nullptr) prerequisite->dependents.push_back(&node);
    }
  }
  return nodes;
}

/// The named nodes, and all that can be reached from them by following `edges`.
std::set<const Node*> reach(const Nodes& nodes, const Words& names, std::vector<Node*> Node::* edges) {
  std::vector<const Node*> frontier;
  for (const std::string& name : names) frontier.push_back(&nodes.at(name));
  std::set<const Node*> reached;
  while (!frontier.empty()) {
    const Node* node = frontier.back();
    frontier.pop_back();
    if (node == nullptr || reached.contains(node)) continue;
    reached.insert(node);
    frontier.insert(frontier.end(), (node->*edges).begin(), (node->*edges).end());
  }
  return reached;
}

/// The nodes to draw. Each is numbered, from 1.
std::vector<Node*> choose(Nodes& nodes, const Words& names) {
  std::set<const Node*> related = reach(nodes, names, &Node::prerequisites);
  related.merge(reach(nodes, names, &Node::dependents));
  std::vector<Node*> chosen;
  for (auto& [name, node] : nodes) {
    if (!names.empty() && !related.contains(&node)) continue;
    chosen.push_back(&node);
    node.number = chosen.size();
  }
  return chosen;
}

bool is_chosen(const Node* node) { return node != nullptr && node->number > 0; }

Row row_for(const Node& node, const std::string& stem) {
  if (node.job == nullptr) return {stem + node.name, {"absent", Colour::Faint}};
  Words after;
  for (const Dependency& entry : node.entries()) after.push_back(in_words(entry));
  if (const size_t all = after.size(); all > kMaxPrerequisitesShown) {
    after.resize(kMaxPrerequisitesShown);
    after.back() = fmt::format("{} more", all - kMaxPrerequisitesShown + 1);
  }
  return {stem + node.name,
          phase_cell(*node.job),
          progress_bar(*node.job, 10),
          progress_of(*node.job),
          mark_of(*node.job),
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
    if (place.node->drawn) continue;
    place.node->drawn = true;
    const char* fork = place.last ? "└─ " : "├─ ";
    rows.push_back(row_for(*place.node, place.depth == 0 ? "" : place.above + fork));
    std::string above = place.above;
    if (place.depth > 0 && place.depth < kMaxIndent) above += place.last ? "   " : "│  ";
    const std::vector<Node*>& branches = place.node->branches;
    for (size_t i = branches.size(); i-- > 0;) {
      stack.push_back({branches[i], above, place.depth + 1, i + 1 == branches.size()});
    }
  }
}

/// Each job hangs beneath the prerequisite that has the longest way to go.
std::string as_text_tree(const std::vector<Node*>& nodes, size_t width) {
  std::vector<Node*> order;
  for (Node* node : nodes) {
    node->unplaced = std::ranges::count_if(node->prerequisites, is_chosen);
    if (node->unplaced == 0) order.push_back(node);
  }
  const size_t roots = order.size();
  for (size_t i = 0; i < order.size(); ++i) {
    for (Node* dependent : order[i]->dependents) {
      if (!is_chosen(dependent)) continue;
      --dependent->unplaced;
      if (dependent->unplaced > 0) continue;
      order[i]->branches.push_back(dependent);
      order.push_back(dependent);
    }
  }
  std::vector<Row> rows;
  for (size_t i = 0; i < roots; ++i) draw_tree(order[i], rows);
  for (Node* node : nodes) draw_tree(node, rows);  // those on a cycle, or behind one
  return tabulate(rows, "", width);
}

const char* fill_of(const Node& node) {
  constexpr std::array kFills = {"#eeeeee", "#eeeeee", "#fff2b3", "#fff2b3", "#bfe3ff", "#c6efce", "#ffc7ce"};
  if (node.job == nullptr || node.job->was_skipped()) return "#ffffff";
  const bool only_seems_done = node.job->phase == Phase::Succeeded && !node.job->outdated.empty();
  return only_seems_done ? "#ffd9a0" : kFills.at(static_cast<size_t>(node.job->phase));
}

struct Edge {
  size_t from;
  size_t to;
  std::string label;
};

std::vector<Edge> edges_among(const std::vector<Node*>& nodes) {
  std::vector<Edge> edges;
  for (const Node* node : nodes) {
    for (size_t i = 0; i < node->entries().size(); ++i) {
      const Node* from = node->prerequisites[i] == nullptr ? node : node->prerequisites[i];
      Dependency entry = node->entries()[i];
      // An item's name is any text, and a label is in the drawing's own language.
      std::ranges::replace_if(
          entry.child_name, [](char c) { return !is_alphanumeric(c) && c != '-' && c != '.'; }, '_');
      if (is_chosen(from)) edges.push_back({from->number, node->number, qualities_of(entry)});
    }
  }
  return edges;
}

// Object names hold nothing that either of these languages would need escaped.

std::string as_dot(const std::vector<Node*>& nodes) {
  std::string lines = "digraph jobs {\n  rankdir=LR\n  node [shape=box, style=\"rounded,filled\"]\n";
  for (const Node* node : nodes) {
    lines += fmt::format("  n{} [label=\"{}\\n{}\", fillcolor=\"{}\"]\n", node->number, node->name, node->state(),
                         fill_of(*node));
  }
  for (const Edge& edge : edges_among(nodes)) {
    lines += fmt::format("  n{} -> n{} [label=\"{}\"]\n", edge.from, edge.to, edge.label);
  }
  return lines + "}\n";
}

std::string as_mermaid(const std::vector<Node*>& nodes) {
  std::string lines = "flowchart LR\n";
  for (const Node* node : nodes) {
    lines += fmt::format("  n{0}[\"{1}<br>{2}\"]\n  style n{0} fill:{3},color:#000\n", node->number, node->name,
                         node->state(), fill_of(*node));
  }
  for (const Edge& edge : edges_among(nodes)) {
    lines += fmt::format("  n{} -->{} n{}\n", edge.from, edge.label.empty() ? "" : "|\"" + edge.label + "\"|", edge.to);
  }
  return lines;
}

}  // namespace

std::string draw_graph(const client::Jobs& jobs, const GraphOptions& options) {
  const std::vector<client::JobPointer> all = jobs.those_where([](const client::JobSummary&) { return true; });
  Nodes nodes = nodes_of(all, options.with_namespaces);
  const std::vector<Node*> chosen = choose(nodes, options.names);
  if (options.format == GraphOptions::Format::Dot) return as_dot(chosen);
  if (options.format == GraphOptions::Format::Mermaid) return as_mermaid(chosen);
  return as_text_tree(chosen, options.width);
}

}  // namespace batchjob::cli
