#pragma once

#include "bench/stage.h"

// Each work is one measurement on one stage, and returns its figures by name.
namespace batchjob::bench {

using Figures = std::map<std::string, double>;

// For every subject.
Figures handoff(Stage& stage);
Figures handoff_under_load(Stage& stage);
Figures container_chain(Stage& stage);
Figures wide_array(Stage& stage, int size);
Figures large_template(Stage& stage);
Figures many_jobs(Stage& stage);
Figures pipeline(Stage& stage);

// In packs, for ours. The Job controller does the first two with a pod for each child.
Figures short_children(Stage& stage);
Figures short_sequence(Stage& stage);
Figures pipeline_of_packs(Stage& stage);
Figures sleeping_packs(Stage& stage);
Figures widest_packed(Stage& stage);
/// The same short children, by `parallel` or `xargs` with no cluster.
Figures short_children_by(const std::string& program);

// For ours alone.
Figures takeover(Stage& stage);
Figures long_history(Stage& stage);
/// A chain of three children beside each kind of bad neighbour.
Figures bad_neighbours(Stage& stage);
/// How many times its cost grows, of each thing that should not depend on how many other objects there are.
Figures cost_growth(Stage& stage);
/// The plugin's memory for the largest and the worst files.
Figures large_files(Stage& stage);
/// What etcd is sent while the last `to_run` children of an array fail here and there, with an N_TO_N dependent.
Figures etcd_load(Stage& stage, int size, int to_run);
/// 10,000 children with a pod each, and then in packs: from a sheet of three columns, or from a plain size.
enum class Sized : uint8_t { ByNumber, BySheet };
Figures cost_of_items(Stage& stage, Sized sized);
/// 100,000 children through kills, with every pod then deleted. It throws unless the clients recall each exactly.
Figures recall(Stage& stage);
/// The plugin and the gateway, on a stage that has a long history.
Figures clients(Stage& stage);
/// A page of 10,000 log events through the gateway, from a real container.
Figures log_page(Stage& stage);
/// From a main node's address to the last pod of 200 nodes.
Figures many_nodes(Stage& stage);

}  // namespace batchjob::bench
