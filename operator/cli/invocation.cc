#include "cli/invocation.h"

#include <boost/algorithm/string.hpp>
#include <deque>

#include "cli/terminal.h"
#include "client/fields.h"
#include "client/pipeline.h"
#include "model/child_ref.h"
#include "model/read_spec.h"

namespace batchjob::cli {
namespace {

std::string for_shell(const std::string& word) {
  const bool plain = std::ranges::all_of(
      word, [](char c) { return is_alphanumeric(c) || std::string_view("-_./:@").find(c) != std::string_view::npos; });
  return plain ? word : "'" + boost::replace_all_copy(word, "'", "'\\''") + "'";
}

/// As kubectl takes it: a number of seconds, or a time such as 500ms or 1m30s. 0 means none.
Duration read_request_timeout(const std::string& given) {
  static const std::map<std::string, Duration> kUnits = {{"ms", 1ms}, {"s", 1s}, {"m", 1min}, {"h", 1h}};
  constexpr Duration kNone = 24h * 365;
  const std::string time = parse_number<uint32_t>(given) ? given + 's' : given;
  double milliseconds = 0;
  for (size_t start = 0; start < time.size();) {
    const size_t unit = std::min(time.find_first_not_of("0123456789.", start), time.size());
    const size_t end = std::min(time.find_first_of("0123456789.", unit), time.size());
    const auto number = parse_number<double>(time.substr(start, unit - start));
    const auto scale = kUnits.find(time.substr(unit, end - unit));
    if (!number || scale == kUnits.end()) {
      throw InputError(fmt::format("--request-timeout {}: write a time such as 30s or 2m, or 0 for none", given));
    }
    milliseconds += *number * static_cast<double>(scale->second.count());
    start = end;
  }
  const bool none = milliseconds == 0 || milliseconds > static_cast<double>(kNone.count());
  return none ? kNone : Duration(std::llround(milliseconds));
}

}  // namespace

JobReference::JobReference(std::string_view argument, Nodes nodes) {
  for (const std::string_view prefix : {"batchjob.batchjob.dev/", "batchjobs/", "batchjob/", "bj/"}) {
    if (argument.starts_with(prefix)) argument.remove_prefix(prefix.size());
  }
  if (argument.find('#') < argument.find(':')) {
    const std::optional<ChildRef> parsed = ChildRef::parse(argument);
    if (nodes == Nodes::Refused) {
      throw InputError(fmt::format("{}: only logs and describe take a node; name the job", argument));
    }
    if (!parsed) throw InputError(fmt::format("{}: after the # comes the index of a node", argument));
    name = parsed->job;
    node = parsed->node;
    return;
  }
  const IdParts id = split_id(argument);
  name = id.job;
  children = id.children;
  if (children == "") {
    throw InputError(fmt::format("{}: after the colon come indexes, such as 3,7-9, or names", argument));
  }
}

const kube::Config& Invocation::config() {
  if (config_) return *config_;
  kube::Config config = kube::load_config(kubeconfig, context, kube::Caller::Person);
  if (!impersonation.user.empty()) config.impersonation.user = impersonation.user;
  if (!impersonation.uid.empty()) config.impersonation.uid = impersonation.uid;
  if (!impersonation.groups.empty()) config.impersonation.groups = impersonation.groups;
  if (!request_timeout.empty()) config.request_timeout = read_request_timeout(request_timeout);
  return config_.emplace(std::move(config));
}

client::Session& Invocation::session() { return session_ ? *session_ : session_.emplace(config()); }

std::string Invocation::ns() {
  if (all_namespaces) return "";
  std::string name = namespace_flag.empty() ? config().default_namespace : namespace_flag;
  if (!is_object_name(name)) throw InputError(fmt::format("\"{}\" cannot be the name of a namespace", name));
  return name;
}

Json Invocation::job(JobReference& reference) {
  Json found = session().find(kBatchJobs, ns(), reference.name);
  if (found.is_null()) no_such_job(reference.name);
  client::refuse_later_format(found);
  found["metadata"].erase("managedFields");
  if (reference.node) {
    const std::optional<NodeLayout> nodes = client::JobSummary(found).spec.nodes;
    if (!nodes) throw InputError(reference.name + " is not a multi-node job");
    if (*reference.node >= nodes->count) {
      throw InputError(
          fmt::format("{} has no node {}: its numNodes is {}", reference.name, *reference.node, nodes->count));
    }
  }
  if (reference.children && !reference.indexes) {
    reference.indexes = client::Children(found, client::pages_from(session(), ns())).find(*reference.children);
  }
  return found;
}

void Invocation::no_such_job(const std::string& name) {
  std::vector<std::string> names;
  std::vector<std::string> namesakes;
  for_each_job([&](const Json& job) {
    if (text(job, "spec", "jobName") == name) {
      namesakes.push_back(text(job, "metadata", "name"));
    } else {
      names.push_back(text(job, "metadata", "name"));
    }
  });
  namesakes.resize(std::min<size_t>(namesakes.size(), 5));
  const std::string meant =
      namesakes.empty() ? client::nearest(name, names) : fmt::to_string(fmt::join(namesakes, " or "));
  if (!meant.empty()) {
    throw InputError(fmt::format("there is no job \"{}\" in namespace {}; did you mean {}?", name, ns(), meant));
  }
  throw InputError(
      fmt::format("there is no job \"{}\" in namespace {}; `kubectl batchjob list{}` shows those that exist", name,
                  ns(), scope_flags()));
}

void Invocation::for_each_job(const kube::OnObject& visit) try {
  session().list(kBatchJobs, ns(), selector, visit, field_selector());
} catch (const client::ApiError& error) {
  if (error.status == 404) throw InputError("this cluster has no BatchJobs: install the batchjob-operator chart");
  throw;
}

std::string Invocation::field_selector() const {
  if (run_id.empty()) return "";
  std::string term = "spec.runId=";
  for (const char c : run_id) {
    if (c == '\\' || c == ',' || c == '=') term += '\\';
    term += c;
  }
  return term;
}

void Invocation::check_choice(const std::vector<std::string>& arguments) const {
  if (arguments.empty() != selects()) throw InputError("name the jobs, or else give --run-id, -l or --all");
}

void Invocation::none_selected() { throw InputError("no job matches in namespace " + ns()); }

std::vector<JobReference> Invocation::choose(const std::vector<std::string>& arguments, JobReference::Nodes nodes) {
  check_choice(arguments);
  std::vector<JobReference> chosen;
  chosen.reserve(arguments.size());
  for (const std::string& argument : arguments) chosen.emplace_back(argument, nodes);
  if (!chosen.empty()) return chosen;
  std::deque<client::JobSummary> selected;
  std::vector<const client::JobSummary*> jobs;
  for_each_job([&](const Json& object) { jobs.push_back(&selected.emplace_back(object)); });
  if (jobs.empty()) none_selected();
  for (const size_t position : client::dependency_order(jobs)) chosen.emplace_back(jobs[position]->id.name);
  return chosen;
}

std::string Invocation::scope_flags() const {
  std::string flags;
  for (const auto& [flag, value] : {std::pair("-n", namespace_flag),
                                    {"--context", context},
                                    {"--kubeconfig", kubeconfig},
                                    {"--as", impersonation.user},
                                    {"--as-uid", impersonation.uid}}) {
    if (!value.empty()) flags += fmt::format(" {} {}", flag, for_shell(value));
  }
  for (const std::string& group : impersonation.groups) flags += " --as-group " + for_shell(group);
  return flags;
}

void Invocation::report(const Json& object, std::string_view verb) const {
  if (!output.empty()) {
    print_objects(object, output);
    return;
  }
  std::string_view note;
  if (dry_run == "server") note = " (server dry run)";
  if (dry_run == "client") note = " (dry run)";
  print(fmt::format("{} {}{}\n", qualified_name(object), verb, note));
}

}  // namespace batchjob::cli
