#pragma once

#include "cli/invocation.h"
#include "model/child_ref.h"

// Each command returns the exit code, or throws what is to be shown as an error.
namespace batchjob::cli {

using Words = std::vector<std::string>;

/// Empty means unset.
struct Amounts {
  std::string vcpus;
  std::string memory;
  std::string gpus;

  /// Lays them over a list of `resourceRequirements`.
  [[nodiscard]] Json over(Json requirements) const;
};

struct Files {
  Words paths;
  bool skip_invalid = false;
};

struct SubmitOptions {
  Files files;
  std::string name;
  std::string image;
  std::string definition;
  std::string queue;
  std::string run_id;
  std::string share;
  std::optional<int> array_size;
  std::string items_file;
  Words matrix;
  std::optional<int> parallelism;
  std::optional<int> children_per_pod;
  std::optional<std::string> entrypoint;
  std::optional<int> attempts;
  std::optional<uint32_t> timeout_seconds;
  Words dependencies;
  Words environment;
  Words parameters;
  Words labels;
  Words command;
  Amounts amounts;
  bool wait = false;
};

struct ListOptions {
  std::string queue;
  std::string share;
  std::string phase;
  std::optional<uint32_t> since_seconds;
  bool runs = false;
  bool watch = false;
};

struct ChildrenOptions {
  Words jobs;
  Words states;  ///< Empty means all.
  std::string sort = "index";
  bool attempts = false;
};

struct UsageOptions {
  std::string by = "queue";
  std::optional<uint32_t> since_seconds;
};

struct WaitOptions {
  Words jobs{};
  std::optional<uint32_t> timeout_seconds{};
  bool beside_data = false;  ///< Standard output is taken.
};

struct LogsOptions {
  Words jobs;
  std::string container;
  std::optional<int> attempt;
  std::optional<int> tail;
  bool follow = false;
  bool failed = false;
};

struct RerunOptions {
  Words jobs;
  Amounts amounts;
  bool force = false;
  bool downstream = false;
};

int submit(Invocation& invocation, const SubmitOptions& options);
int convert(const Invocation& invocation, const Files& files);

int list(Invocation& invocation, const ListOptions& options);
int describe(Invocation& invocation, const Words& jobs);
void describe_child(Invocation& invocation, const Json& job, const ChildRef& which);
int children(Invocation& invocation, const ChildrenOptions& options);
int usage(Invocation& invocation, const UsageOptions& options);
int graph(Invocation& invocation, const Words& jobs);
int wait(Invocation& invocation, const WaitOptions& options);
int logs(Invocation& invocation, const LogsOptions& options);

/// `field` is cancel or terminate.
int stop(Invocation& invocation, const Words& jobs, const char* field, const std::string& reason);
int rerun(Invocation& invocation, const RerunOptions& options);
int set_suspended(Invocation& invocation, const Words& jobs, bool suspended);
int delete_jobs(Invocation& invocation, const Words& jobs);

}  // namespace batchjob::cli
