#include "cli/commands.h"
#include "cli/terminal.h"

namespace batchjob::cli {

int list(Invocation& invocation, const ListOptions& options) {
  const bool wide = invocation.output == "wide";
  const bool as_table = wide || invocation.output.empty();
  const Time now = clock_now();
  const auto only_if = [](bool shown, const std::string& words) { return shown ? words : ""; };
  std::vector<Row> rows = {{only_if(invocation.all_namespaces, "NAMESPACE"), "NAME", "PHASE", "SUCCEEDED", "RUNNING",
                            "FAILED", only_if(wide, "QUEUE"), only_if(wide, "DEFINITION"), only_if(wide, "STARTED"),
                            only_if(wide, "DURATION"), only_if(wide, "VCPU-HOURS"), "AGE", "REASON"}};
  for (Cell& heading : rows.front()) heading.colour = Colour::Bold;
  Json objects = Json::array();
  invocation.for_each_job([&](const Json& object) {
    const client::JobSummary job(object);
    if ((!options.queue.empty() && job.spec.queue != name_in(options.queue)) ||
        (!options.phase.empty() && job.phase_name() != options.phase)) {
      return;
    }
    if (options.since_seconds && job.ended_before(now - (*options.since_seconds * 1s))) return;
    if (!as_table) {
      objects.push_back(object);
      return;
    }
    const size_t failed = job.count(Phase::Failed);
    rows.push_back({only_if(invocation.all_namespaces, job.id.ns),
                    job.id.name,
                    phase_cell(job.phase),
                    progress_of(job),
                    std::to_string(job.count(Phase::Running)),
                    {std::to_string(failed), failed > 0 ? Colour::Red : Colour::None},
                    only_if(wide, job.spec.queue),
                    only_if(wide, text(object, "status", "jobDefinition")),
                    wide && job.started ? format_time(*job.started) : "",
                    wide && job.started ? exact(job.stopped.value_or(now) - *job.started) : "",
                    only_if(wide, vcpu_hours_of(job)),
                    brief(now - job.created),
                    job.reason});
  });
  if (!as_table) {
    print_objects(objects, invocation.output);
  } else if (rows.size() == 1) {
    remark(invocation.all_namespaces ? "No jobs found."
                                     : fmt::format("No jobs found in namespace {}.", invocation.ns()));
  } else {
    print(tabulate(rows, "", wide ? SIZE_MAX : table_width()));
  }
  return 0;
}

}  // namespace batchjob::cli
