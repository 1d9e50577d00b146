#include "cli/child_fields.h"
#include "cli/commands.h"
#include "cli/job_reader.h"
#include "model/child_ref.h"

namespace batchjob::cli {
namespace {

std::string resources_in_words(Resources resources) {
  std::string words = fmt::format("{} vCPU", in_vcpus(resources.millicpus));
  if (resources.mebibytes > 0) words += fmt::format(", {} MiB", resources.mebibytes);
  if (resources.gpus > 0) words += fmt::format(", {} GPU", resources.gpus);
  return words;
}

void add_rows(std::vector<Row>& rows, const JobReader& reader, ShownAttempt attempt, Time now) {
  const client::Attempt& record = *attempt.record;
  std::string title = record.number == 0 ? "attempt" : fmt::format("attempt {}", record.number);
  if (reader.children.job.run > 0 && record.known_from != client::Attempt::KnownFrom::Status) {
    title = fmt::format("run {}, {}", record.run, title);
  }
  Words facts;
  if (record.result.exit.code) facts.push_back(fmt::format("exit code {}", *record.result.exit.code));
  if (std::string reason = client::to_text(record.result); !reason.empty()) facts.push_back(std::move(reason));
  rows.push_back({title, phase_cell(attempt.phase), fmt::to_string(fmt::join(facts, ": "))});

  const auto add = [&](const Cell& cell) { rows.push_back({"", "", cell}); };
  if (const auto duration = attempt.duration(now)) {
    add(fmt::format("{} from {}, with {}", exact(*duration), format_time(*record.started),
                    resources_in_words(record.resources)));
  }
  add(fmt::format("pod {}{}{}", reader.children.pod_of(record), record.node.empty() ? "" : " on node " + record.node,
                  reader.pods.find(record.pod()) != nullptr ? "" : " (the pod is gone)"));
  if (!record.result.exit.log.empty()) add({"│ " + record.result.exit.log, Colour::Faint});
}

/// Each column with its value.
std::vector<std::pair<std::string, std::string>> item_of(const client::Children& job, Index index) {
  std::vector<std::pair<std::string, std::string>> item;
  if (!job.items()) return item;
  for (std::string& value : job.items()->values_of(index)) {
    item.emplace_back(job.items()->columns()[item.size()].name, std::move(value));
  }
  return item;
}

Json as_data(const JobReader& reader, Index index, const client::Child& child, Time now) {
  Json data = as_object(child_columns(), child_fields(index, child, now));
  data["job"] = reader.children.job.id.name;
  if (reader.children.items()) data["name"] = reader.children.name_of(index);
  for (const auto& [column, value] : item_of(reader.children, index)) data["item"][column] = value;
  data["attempts"] = Json::array();
  for (const ShownAttempt attempt : attempts_of(child)) {
    data["attempts"].push_back(as_object(attempt_columns(), attempt_fields(reader.children, attempt, now)));
  }
  return data;
}

}  // namespace

void describe_child(Invocation& invocation, const Json& job, const ChildRef& which) {
  JobReader reader(invocation, job);
  reader.require_checkpoint();
  const Index index = which.index.value_or(0);
  IndexSet only;
  only.insert(index);
  reader.find_pods(which.node ? std::nullopt : std::optional(only));
  const client::Child child = which.node ? reader.node_at(*which.node) : reader.at(index);
  const Time now = clock_now();
  reader.remark_on_gap();
  if (!invocation.output.empty()) {
    Json data = as_data(reader, index, child, now);
    if (which.node) data["nodeIndex"] = *which.node;
    print_data(data, invocation.output);
    return;
  }

  const std::string id = which.to_string();
  std::vector<Row> overview = {
      {"Name:", {id, Colour::Bold}}, {"Namespace:", reader.children.job.id.ns}, {"Phase:", phase_cell(child.phase)}};
  if (const std::string reason = client::to_text(child.end); !reason.empty()) overview.push_back({"Reason:", reason});
  if (child.outdated) overview.push_back({"Outdated:", {reader.children.job.outdated, Colour::Yellow}});
  print(tabulate(overview));

  std::vector<Row> item;
  for (const auto& [column, value] : item_of(reader.children, index)) item.push_back({column, value});
  print_section("Item", item);

  std::vector<Row> attempts;
  for (const ShownAttempt attempt : attempts_of(child)) add_rows(attempts, reader, attempt, now);
  print_section("Attempts", attempts);

  const AttemptRecord* latest = child.latest();
  if (latest != nullptr && reader.pods.find(latest->pod()) != nullptr) {
    const std::string argument = which.node ? id : which.job + ':' + reader.children.by_index(std::to_string(index));
    print_section("Next", {{fmt::format("kubectl batchjob logs {}{}", argument, invocation.scope_flags()),
                            {"# its output", Colour::Faint}}});
  }
}

}  // namespace batchjob::cli
