#include <sstream>

#include "cli/commands.h"
#include "cli/dependency_text.h"
#include "cli/digest.h"
#include "cli/job_reader.h"
#include "cli/terminal.h"
#include "model/overrides.h"

namespace batchjob::cli {
namespace {

constexpr size_t kLogLinesShown = 8;
constexpr size_t kCausesShown = 12;
constexpr size_t kLastLinesShown = 5;
// A pod takes seconds to start and to end, which is much beside a child this short.
constexpr Duration kShortChild = 10s;
constexpr Index kSizeWorthPacking = 20;

/// The last few.
Words last_lines(const std::string& log) {
  Words lines;
  std::istringstream text(log);
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  lines.erase(lines.begin(), lines.end() - static_cast<ptrdiff_t>(std::min(lines.size(), kLogLinesShown)));
  return lines;
}

class Description {
 public:
  Description(Invocation& invocation, Json object) : invocation_(invocation), object_(std::move(object)) {}

  void print_all() {
    const Digest digest = digest_of(reader_.children);
    overview(!digest.failures.empty());
    if (job_.spec.is_array && job_.spec.children() > 0) children();
    if (job_.spec.is_array && digest.durations) durations(*digest.durations);
    if (job_.spec.nodes) nodes(*job_.spec.nodes);
    outputs();
    prerequisites();
    failures(digest.failures);
    advise_on_whole_failure();
    advise_on_outdated();
    advise_on_waiting();
    print_section("Next", advice_);
    reader_.remark_on_gap();
  }

 private:
  void advise(const std::string& command, const std::string& purpose, std::string_view program = "kubectl batchjob") {
    const Row row = {fmt::format("{} {}{}", program, command, invocation_.scope_flags()),
                     {"# " + purpose, Colour::Faint}};
    if (std::ranges::none_of(advice_, [&](const Row& given) { return given[0].text == row[0].text; })) {
      advice_.push_back(row);
    }
  }

  void overview(bool has_failures) const {
    const Time now = clock_now();
    std::vector<Row> rows = {{"Name:", {job_.id.name, Colour::Bold}}};
    const auto add = [&](const char* label, const Cell& value) {
      if (!value.text.empty()) rows.push_back({label, value});
    };
    add("AWS name:", text(object_, "spec", "jobName"));
    add("Namespace:", job_.id.ns);
    add("Run ID:", job_.spec.run_id);
    add("Phase:", phase_cell(job_));
    if (job_.phase != Phase::Succeeded) add("Outdated:", {job_.outdated, Colour::Yellow});
    add("Failed by:", job_.failed_by);
    const bool shown_below = !job_.spec.is_array && has_failures;
    if (!shown_below) {
      add("Reason:", at(object_, "status").contains("conditions") ? job_.reason : "The operator has not seen it yet");
    }
    add("Queue:", job_.spec.queue);
    add("Definition:", text(object_, "status", "jobDefinition"));
    add("Created:", fmt::format("{} ({} ago)", format_time(job_.created), brief(now - job_.created)));
    if (job_.started) {
      add(job_.stopped ? "First start to end:" : "Since first start:",
          brief(job_.stopped.value_or(now) - *job_.started));
    }
    add("vCPU hours:", vcpu_hours_of(job_));
    if (job_.run > 0) add("Run:", std::to_string(job_.run));
    const Words ignored = texts_in(at(object_, "status", "ignoredFields"));
    add("Ignored:", {fmt::to_string(fmt::join(ignored, ", ")), Colour::Yellow});
    print(tabulate(rows));
  }

  [[nodiscard]] std::string names_of(const IndexSet& children) const {
    return name_children(reader_.children, children);
  }
  [[nodiscard]] std::string names_in(const std::string& ranges) const {
    return names_of(IndexSet::parse(ranges).value_or(IndexSet()));
  }

  [[nodiscard]] IndexSet outdated_children() const {
    IndexSet outdated;
    const ChildRecords* records = reader_.children.records();
    for (Index index = 0; records != nullptr && index < records->size(); ++index) {
      if ((*records)[index].outdated) outdated.insert(index);
    }
    return outdated;
  }

  void outputs() const {
    std::vector<Row> rows;
    for (const auto& [key, value] : at(object_, "status", "outputs").items()) rows.push_back({key, as_text(value)});
    print_section("Outputs", rows);
  }

  void children() const {
    const Json& status = at(object_, "status");
    std::vector<Row> rows = {{progress_bar(job_, 40)}};
    for (size_t i = job_.children.size(); i-- > 0;) {
      const auto phase = static_cast<Phase>(i);
      if (job_.count(phase) == 0) continue;
      std::string which;
      if (phase == Phase::Succeeded) which = name_children(text(status, "succeededIndexes"));
      if (phase == Phase::Failed) which = names_in(text(status, "failedIndexes"));
      rows.push_back({phase_cell(phase), std::to_string(job_.count(phase)), which});
    }
    if (job_.skipped() > 0) {
      rows.push_back(
          {{"skipped", Colour::Faint}, std::to_string(job_.skipped()), names_in(text(status, "skippedIndexes"))});
    }
    if (const IndexSet outdated = outdated_children(); !outdated.empty()) {
      rows.push_back({{"outdated", Colour::Yellow}, std::to_string(outdated.size()), names_of(outdated)});
    }
    print_section(fmt::format("Children ({})", job_.spec.size), rows);
  }

  void nodes(NodeLayout layout) {
    reader_.find_pods(std::nullopt);
    std::map<Phase, IndexSet, std::greater<>> by_phase;
    for (Index node = 0; node < layout.count; ++node) by_phase[reader_.node_at(node).phase].insert(node);
    std::vector<Row> rows;
    rows.reserve(by_phase.size());
    for (const auto& [phase, nodes] : by_phase) {
      rows.push_back({phase_cell(phase), std::to_string(nodes.size()), nodes.to_string()});
    }
    print_section(fmt::format("Nodes ({}; the main one is {})", layout.count, layout.main), rows);
  }

  void durations(const Durations& durations) {
    Words slowest;
    for (const auto& [duration, index] : durations.slowest) {
      const std::string name = reader_.children.name_of(index);
      slowest.push_back(fmt::format("{} ({})", name.empty() ? fmt::format("child {}", index) : name, exact(duration)));
    }
    std::vector<Row> rows = {{"median", exact(durations.median)},
                             {"95th percentile", exact(durations.percentile_95)},
                             {"slowest", fmt::to_string(fmt::join(slowest, ", "))}};
    if (!job_.spec.packing && job_.spec.size >= kSizeWorthPacking && durations.median < kShortChild) {
      rows.push_back(
          {{"hint", Colour::Yellow}, "children this short run far sooner many to a pod: see arrayProperties.packing"});
    }
    print_section("Durations", rows);
    advise(fmt::format("children {} --sort duration", job_.id.name), "each child's times");
  }

  void prerequisites() {
    std::vector<Row> rows;
    for (size_t i = 0; i < job_.spec.dependencies.size(); ++i) {
      const Dependency& entry = job_.spec.dependencies[i];
      const Binding& binding = job_.bindings[i];
      Row& row = rows.emplace_back(Row{in_words(entry)});
      if (entry.job.empty()) continue;
      const Json found = invocation_.session().find(kBatchJobs, job_.id.ns, entry.job);
      if (binding.is_bound() && binding.uid != text(found, "metadata", "uid")) {
        row.emplace_back(binding.was_met() ? "deleted after it did its part" : "deleted", Colour::Faint);
      } else if (found.is_null()) {
        row.emplace_back("does not exist yet", Colour::Yellow);
        advise("list", "the jobs that do exist; a mistyped dependsOn can be mended, in an edit that raises rerun");
      } else {
        const client::JobSummary prerequisite(found);
        row.insert(row.end(), {phase_cell(prerequisite), progress_of(prerequisite), mark_of(prerequisite)});
        if (job_.phase == Phase::Succeeded || binding.was_met() || advice_.size() >= 3) continue;
        if (prerequisite.count(Phase::Failed) > 0 || prerequisite.phase == Phase::Failed) {
          advise("describe " + entry.job, "why it failed; rerunning it brings its dependents back");
        } else if (!prerequisite.has_ended) {
          advise("describe " + entry.job, "how it is doing");
        }
      }
    }
    print_section("Prerequisites", rows);
  }

  void failures(const std::vector<FailedChildren>& groups) {
    std::vector<Row> rows;
    for (size_t i = 0; i < groups.size(); ++i) {
      if (i < kCausesShown) add_failure(rows, groups[i]);
      advise_on(groups[i].group.cause);
    }
    if (groups.size() > kCausesShown) {
      rows.push_back({"", fmt::format("and {} more causes", groups.size() - kCausesShown)});
      advise(fmt::format("children {} --failed", job_.id.name), "each failure");
    }
    print_section("Failures", rows);
  }

  void add_failure(std::vector<Row>& rows, const FailedChildren& failed) {
    const Failure& group = failed.group;
    const std::string code = group.exit_code ? fmt::format(" (exit code {})", *group.exit_code) : "";
    rows.push_back({{fmt::format("{} ×", group.count), Colour::Red}, to_text(group.cause) + code});
    if (job_.spec.is_array) rows.push_back({"", names_of(group.indexes)});
    const auto& sample = group.sample;
    if (sample) {
      const std::string where = sample->node.empty() ? "" : " on node " + sample->node;
      rows.push_back({"", fmt::format("sample: pod {}{}, at {}", sample->pod, where, format_time(sample->time))});
      for (const std::string& line : last_lines(sample->log)) rows.push_back({"", {"│ " + line, Colour::Faint}});
      if (!sample->log.empty()) advise("logs " + job_.id.name + " --failed", "the output of the failed children");
    }

    const auto& lines = failed.last_lines;
    const bool sample_tells_all =
        sample && !sample->log.empty() && lines.size() == 1 && lines[0].indexes.size() == group.count;
    if (sample_tells_all) return;
    for (size_t i = 0; i < std::min(lines.size(), kLastLinesShown); ++i) {
      rows.push_back({"", fmt::format("{} × last line \"{}\": {}", lines[i].indexes.size(), lines[i].text,
                                      names_of(lines[i].indexes))});
    }
    if (lines.size() > kLastLinesShown) {
      rows.push_back({"", fmt::format("and {} other last lines", lines.size() - kLastLinesShown)});
      advise(fmt::format("children {} --failed", job_.id.name), "each failure");
    }
  }

  void advise_on(const Cause& cause) {
    switch (cause.kind) {
      case Cause::Kind::OutOfMemory:
        advise(fmt::format("rerun {} --memory {}", job_.id.name, more_memory()),
               "run the failed children again, with more memory");
        break;
      case Cause::Kind::Misfit:
      case Cause::Kind::Cycle:
        if (job_.started && job_.spec.items_entry) {
          advise(fmt::format("rerun {} --force --downstream", job_.id.name),
                 "run it again, on the items that there are now");
        } else {
          advise("edit batchjob " + job_.id.name, "mend dependsOn, and raise rerun; a size cannot change", "kubectl");
        }
        break;
      case Cause::Kind::DependencyFailed:
        break;  // the prerequisite's row has the advice
      default:
        advise("rerun " + job_.id.name, "run the failed children again");
    }
  }

  /// It failed before it had any children.
  void advise_on_whole_failure() {
    if (job_.spec.sizing == Sizing::Known) return;
    for (const Failure& group : reader_.children.failures()) advise_on(group.cause);
  }

  void advise_on_outdated() {
    constexpr size_t kLongestList = 200;
    const IndexSet outdated = outdated_children();
    if (outdated.empty()) return;
    const std::string ranges = outdated.to_string();
    const bool names_them = outdated.size() < job_.spec.size && ranges.size() <= kLongestList;
    advise(fmt::format("rerun {}{} --force --downstream", job_.id.name,
                       names_them ? ':' + reader_.children.by_index(ranges) : ""),
           "bring it up to date");
  }

  [[nodiscard]] std::string more_memory() const {
    const Json container = overridden_container(client::effective_spec(object_));
    const auto memory = integer(element_with(at(container, "resourceRequirements"), "type", "MEMORY"), "value");
    return memory ? std::to_string(*memory * 2) : "MIB";
  }

  void advise_on_waiting() {
    if (job_.has_ended) return;
    if (job_.spec.cancel && !job_.spec.terminate) advise("terminate " + job_.id.name, "stop the running children too");
    if (job_.spec.suspend) advise("resume " + job_.id.name, "let it create pods again");
    if (job_.waiting_for == WaitTopic::Definition) {
      advise("get batchjobdefinitions", "the definitions that exist", "kubectl");
    } else if (job_.waiting_for == WaitTopic::Queue) {
      advise("get bjq,bce", "the queues and their use", "kubectl");
    } else if (job_.waiting_for == WaitTopic::ConsumableResource) {
      advise("get bcr", "the consumable resources and their use", "kubectl");
    } else if (job_.waiting_for == WaitTopic::Items) {
      advise("get configmaps", "the ConfigMaps that exist", "kubectl");
    } else if (job_.waiting_for == WaitTopic::Pods) {
      advise(fmt::format("describe pods -l {}={}", label::kJobName, job_.id.name), "their events", "kubectl");
    }
    if (job_.count(Phase::Running) > 0) advise(fmt::format("logs -f {}", job_.id.name), "its output as it comes");
    advise("wait " + job_.id.name, "follow it to its end");
  }

  Invocation& invocation_;
  Json object_;
  JobReader reader_{invocation_, object_};
  const client::JobSummary& job_ = reader_.children.job;
  std::vector<Row> advice_;
};

}  // namespace

int describe(Invocation& invocation, const Words& jobs) {
  std::vector<JobReference> references = invocation.choose(jobs, JobReference::Nodes::Taken);
  const bool as_list = !invocation.output.empty() && (invocation.selects() || references.size() > 1);
  Json objects = Json::array();
  for (JobReference& reference : references) {
    Json object = invocation.job(reference);
    const bool names_a_part = reference.indexes || reference.node;
    if ((reference.indexes && reference.indexes->size() > 1) || (names_a_part && references.size() > 1)) {
      throw InputError("describe takes jobs, or one child; `children` lists several");
    }
    if (names_a_part && invocation.output != "name") {
      const auto index = reference.indexes ? std::optional(reference.indexes->front()) : std::nullopt;
      describe_child(invocation, object, {reference.name, index, reference.node});
    } else if (!invocation.output.empty()) {
      objects.push_back(std::move(object));
    } else {
      if (&reference != references.data()) print("\n\n");
      Description(invocation, std::move(object)).print_all();
    }
  }
  if (!objects.empty()) print_objects(as_list ? objects : objects.front(), invocation.output);
  return 0;
}

}  // namespace batchjob::cli
