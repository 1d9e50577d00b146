#pragma once

#include "client/job_summary.h"

// Pods' logs, under the names of CloudWatch Logs.
namespace batchjob::gateway {

inline constexpr std::string_view kLogGroup = "/aws/batch/job";
/// In a stream's name, it stands for the job's own container.
inline constexpr std::string_view kDefaultStream = "default";

/// What one container wrote in one attempt. Its name is DEFINITION/CONTAINER/POD, and ends in .INDEX in a pack.
struct LogStream {
  std::string container;
  std::string pod;
  std::optional<Index> child{};  ///< If the pod is a pack.

  /// Nothing if the name has another form.
  static std::optional<LogStream> parse(std::string_view name);
  [[nodiscard]] std::string name(const client::JobSummary& job) const;
};

/// A pod of ours in which a container has started.
struct LogPod {
  std::string name;
  std::string uid;
  std::string job;
  std::vector<std::string> containers{};  ///< Those that have started.
  std::string own_container{};
  bool is_task = false;  ///< Each of its streams then has its container's name.
  Time created{};
  std::optional<Time> ended{};  ///< No line is later than this.
  std::shared_ptr<const Pack> pack{};
  std::string runners_container{};
  size_t children_run = 0;  ///< Of those in the pack. Until it has ended, any may have.

  /// The container that this word in a stream's name stands for, if that has started.
  [[nodiscard]] std::optional<std::string> container_for(const std::string& word) const;
  [[nodiscard]] std::string word_for(const std::string& container) const;
  /// Whether each line of that container starts with the index of a child.
  [[nodiscard]] bool has_children_in(const std::string& container) const {
    return pack && container == runners_container;
  }
  [[nodiscard]] std::vector<LogStream> streams() const;
};
using LogPodPointer = std::shared_ptr<const LogPod>;

/// Null if no container has started.
LogPodPointer read_log_pod(const Json& pod, const ObservedPod& seen);

/// Throws unless the request names a group, and it is ours.
void check_log_group(const Json& request);

}  // namespace batchjob::gateway
