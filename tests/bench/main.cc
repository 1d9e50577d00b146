// One measurement, on a cluster of its own. It prints its figures as JSON for run.py.
#include <iostream>

#include "bench/works.h"

int main(int argc, char** argv) try {
  using namespace batchjob::bench;
  using Nodes = batchjob::test::Cluster::Nodes;
  const std::map<std::string, std::function<Figures(Stage&)>> works = {
      {"handoff", handoff},
      {"loaded", handoff_under_load},
      {"containers", container_chain},
      {"wide", [](Stage& stage) { return wide_array(stage, 10'000); }},
      {"widest", [](Stage& stage) { return wide_array(stage, 100'000); }},
      {"etcd", [](Stage& stage) { return etcd_load(stage, 10'000, 10'000); }},
      {"etcd-widest",
       [](Stage& stage) {
         return etcd_load(stage, 100'000, batchjob::environment_variable("FULL").empty() ? 5000 : 100'000);
       }},
      {"items", [](Stage& stage) { return cost_of_items(stage, Sized::BySheet); }},
      {"no-items", [](Stage& stage) { return cost_of_items(stage, Sized::ByNumber); }},
      {"recall", recall},
      {"packed", short_children},
      {"packed-sequence", short_sequence},
      {"packed-pipeline", pipeline_of_packs},
      {"packed-sleep", sleeping_packs},
      {"widest-packed", widest_packed},
      {"template", large_template},
      {"many", many_jobs},
      {"pipeline", pipeline},
      {"takeover", takeover},
      {"neighbours", bad_neighbours},
      {"growth", cost_growth},
      {"files", large_files},
      {"nodes", many_nodes},
      {"logs", log_page},
      {"history", long_history}};
  const std::map<std::string, Subject> subjects = {
      {"ours", Subject::Ours}, {"shipped", Subject::Shipped}, {"lifted", Subject::Lifted}, {"bare", Subject::Bare}};
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() == 2 && (arguments[1] == "parallel" || arguments[1] == "xargs")) {
    std::cout << batchjob::Json(short_children_by(arguments[1])) << '\n';
    return 0;
  }
  if (arguments.size() != 2 || !works.contains(arguments[0]) || !subjects.contains(arguments[1])) {
    throw std::runtime_error("usage: measure WORK ours|shipped|lifted|bare|parallel|xargs");
  }
  const bool in_containers =
      arguments[0] == "containers" || arguments[0] == "logs" || arguments[0].starts_with("packed");
  Stage stage(subjects.at(arguments[1]), in_containers ? Nodes::Real : Nodes::StandIn);
  const Figures figures = works.at(arguments[0])(stage);
  stage.check_order();
  std::cout << batchjob::Json(figures) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
