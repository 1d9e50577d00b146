#pragma once

#include "client/changes.h"
#include "client/job_summary.h"

namespace batchjob::cli {

/// `JOB`, `JOB:INDEXES`, `JOB:NAMES` or, for a command that takes nodes, `JOB#NODE`, where the name may be as `-o name`
/// prints it.
struct JobReference {
  enum class Nodes : uint8_t { Refused, Taken };

  /// Throws InputError.
  explicit JobReference(std::string_view argument, Nodes nodes = Nodes::Refused);

  std::string name;
  std::optional<std::string> children;
  std::optional<IndexSet> indexes;  ///< Of those, once `Invocation::job` has looked them up.
  std::optional<Index> node;
};

/// What kubectl's usual flags say, and the connection that follows from them. It is made when it is first needed.
class Invocation {
 public:
  client::Session& session();
  /// Empty with -A.
  std::string ns();
  client::Destination destination() { return {session(), ns(), dry_run != "none"}; }

  /// Throws if there is no such job, or it has no such child.
  Json job(JobReference& reference);
  [[noreturn]] void no_such_job(const std::string& name);
  /// Those that -l and --run-id match.
  void for_each_job(const kube::OnObject& visit);
  /// Whether --run-id, -l or --all is given.
  [[nodiscard]] bool selects() const { return all || !selector.empty() || !run_id.empty(); }
  /// What --run-id asks of the API server, or "".
  [[nodiscard]] std::string field_selector() const;
  /// The jobs that are named or else, prerequisites first, those that are selected. Throws if there are none, or both.
  std::vector<JobReference> choose(const std::vector<std::string>& arguments,
                                   JobReference::Nodes nodes = JobReference::Nodes::Refused);
  /// Throws unless jobs are either named or selected.
  void check_choice(const std::vector<std::string>& arguments) const;
  [[noreturn]] void none_selected();

  /// The flags that a command which we suggest needs, to mean the same job.
  [[nodiscard]] std::string scope_flags() const;
  /// Prints what was done to an object as kubectl does, or the object if -o says so.
  void report(const Json& object, std::string_view verb) const;

  std::string kubeconfig;
  std::string context;
  kube::Impersonation impersonation;
  std::string request_timeout;
  std::string namespace_flag;
  bool all_namespaces = false;
  std::string selector;
  std::string run_id;
  bool all = false;
  std::string output;
  std::string dry_run = "none";

 private:
  const kube::Config& config();

  std::optional<kube::Config> config_;
  std::optional<client::Session> session_;
};

}  // namespace batchjob::cli
