#include "cli/commands.h"
#include "cli/graph_drawing.h"
#include "cli/terminal.h"

namespace batchjob::cli {

int graph(Invocation& invocation, const Words& jobs) {
  if (invocation.all_namespaces && !jobs.empty()) {
    throw InputError("a job cannot be found by name across namespaces; use -n");
  }
  client::Jobs listed;
  invocation.for_each_job([&](const Json& object) { listed.put(object); });
  GraphOptions options{.with_namespaces = invocation.all_namespaces, .width = table_width()};
  for (const std::string& argument : jobs) {
    const std::string& name = options.names.emplace_back(JobReference(argument).name);
    if (!listed.find(invocation.ns(), name)) invocation.no_such_job(argument);
  }
  if (invocation.output == "dot") options.format = GraphOptions::Format::Dot;
  if (invocation.output == "mermaid") options.format = GraphOptions::Format::Mermaid;
  if (listed.changes() == 0) remark("No jobs found.");
  print(draw_graph(listed, options));
  return 0;
}

}  // namespace batchjob::cli
