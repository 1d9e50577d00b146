#pragma once

#include <map>
#include <vector>

#include "base/json.h"

// The checker. It reads the pod watch alone, by public names, and shares no logic with the operator.
namespace batchjob::test {

/// One pod's life, or that of one child in a pack. Each moment is a resourceVersion, so their order is the API server's
/// own.
struct PodLife {
  static constexpr uint64_t kNever = UINT64_MAX;

  std::string name;
  std::string job;
  std::string job_uid;
  int index = 0;
  int attempt = 0;
  bool follows_in_pack = false;  ///< Its pack has another child before it.
  double vcpus = 0;              ///< Those of a pack stand with its first child.
  double licences = 0;           ///< What it holds of the consumable resource with that name.
  bool is_other_node = false;    ///< It is not the main node of its job, and `index` is its own.
  uint64_t created = 0;
  uint64_t succeeded = kNever;  ///< Its containers were first seen to have exited with 0.
  uint64_t ended = kNever;

  // As it showed them last.
  std::string node{};
  std::optional<int64_t> exit_code{};
  std::optional<Time> started_at{};
  std::optional<Time> stopped_at{};
};

class PodHistory {
 public:
  /// All that happened in a gap of the watch is given one `moment`, since its order is not known.
  void record(const Json& pod, std::optional<uint64_t> moment = std::nullopt);

  /// In order of creation. No name means every job.
  [[nodiscard]] std::vector<PodLife> of(const std::string& job = "") const;
  [[nodiscard]] std::vector<int> indexes_of(const std::string& job) const;

  /// Each pod that came before its prerequisites had succeeded, beside a live pod of its child, or after a success.
  /// `jobs` is the list of BatchJobs.
  [[nodiscard]] std::vector<std::string> violations(const Json& jobs) const;

  /// The most vCPUs that pods held at any point.
  [[nodiscard]] double peak_vcpus() const { return peak_of(&PodLife::vcpus); }
  [[nodiscard]] double peak_licences() const { return peak_of(&PodLife::licences); }

 private:
  [[nodiscard]] double peak_of(double PodLife::* amount) const;

  std::map<std::pair<std::string, int>, PodLife> pods_;  // by UID and index
};

}  // namespace batchjob::test
