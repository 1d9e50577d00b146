#include "plan/cycles.h"

#include <fmt/format.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>
#include <unordered_map>

namespace batchjob::plan {
namespace {

using Digraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS>;

constexpr size_t kMaxNamesShown = 12;
/// In a larger tangle all members share one text, or spelling would take quadratic time.
constexpr size_t kMaxSpelledApart = 100;

/// The shortest way from `start` back to itself among `members`, or "" if there is none.
std::string spell_cycle(Job* start, const JobSet& members) {
  std::unordered_map<const Job*, const Job*> reached_from;
  std::vector<const Job*> frontier = {start};
  for (size_t i = 0; i < frontier.size() && !reached_from.contains(start); ++i) {
    for (Job* next : frontier[i]->links.prerequisites()) {
      if (next != nullptr && members.contains(next) && reached_from.emplace(next, frontier[i]).second) {
        frontier.push_back(next);
      }
    }
  }
  if (!reached_from.contains(start)) return "";

  std::vector<std::string> names;
  for (const Job* job = reached_from[start]; job != start; job = reached_from[job]) names.push_back(job->id.name);
  std::ranges::reverse(names);
  if (const size_t length = names.size(); length > kMaxNamesShown) {
    names.resize(kMaxNamesShown);
    names.push_back(fmt::format("({} more)", length - kMaxNamesShown));
  }
  names.push_back(start->id.name);
  return fmt::format("{} -> {}", start->id.name, fmt::join(names, " -> "));
}

std::vector<JobSet> strong_components(const std::vector<Job*>& roots) {
  std::vector<Job*> jobs;
  std::unordered_map<const Job*, size_t> vertices;
  Digraph graph;
  const auto vertex_of = [&](Job* job) {
    const auto [found, added] = vertices.emplace(job, jobs.size());
    if (added) {
      jobs.push_back(job);
      boost::add_vertex(graph);
    }
    return found->second;
  };
  std::ranges::for_each(roots, vertex_of);
  for (size_t vertex = 0; vertex < jobs.size(); ++vertex) {
    for (Job* prerequisite : jobs[vertex]->links.prerequisites()) {
      if (prerequisite != nullptr) boost::add_edge(vertex, vertex_of(prerequisite), graph);
    }
  }
  std::vector<size_t> component_of(jobs.size());
  std::vector<JobSet> components(boost::strong_components(graph, component_of.data()));
  for (size_t vertex = 0; vertex < jobs.size(); ++vertex) components[component_of[vertex]].insert(jobs[vertex]);
  return components;
}

}  // namespace

std::vector<std::pair<Job*, Cause>> find_cycles(const std::vector<Job*>& roots) {
  std::vector<std::pair<Job*, Cause>> found;
  if (roots.empty()) return found;
  for (const JobSet& members : strong_components(roots)) {
    std::string cycle;
    for (Job* member : members) {
      if (cycle.empty() || members.size() <= kMaxSpelledApart) cycle = spell_cycle(member, members);
      if (!cycle.empty()) found.emplace_back(member, Cause{Cause::Kind::Cycle, cycle});
    }
  }
  return found;
}

}  // namespace batchjob::plan
