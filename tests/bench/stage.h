#pragma once

#include <set>

#include "kube/watcher.h"
#include "support/cluster.h"
#include "support/stand_in_nodes.h"

namespace batchjob::bench {

/// Who runs the work.
enum class Subject : uint8_t {
  Ours,
  Shipped,  ///< The Job controller.
  Lifted,   ///< The same, with no rate limit to speak of.
  Bare,     ///< A client that only creates pods, and stores nothing.
};

/// One job of the work.
struct Array {
  enum class After : uint8_t { Nothing, OwnChildBefore, SameChildOf, AllOf };

  std::string name;
  int size = 1;
  After after = After::Nothing;
  std::string prerequisite{};
  int parallelism = 0;       ///< 0 is no limit.
  int children_per_pod = 0;  ///< 0 is no packing.
  std::vector<std::string> command{"true"};
};

/// On a clock that never steps.
double seconds_now();

struct ChildTimes {
  double created = 0;
  double exited = 0;
};

/// A fresh control plane with one subject on it, and an observer that notes when it sees each thing happen.
class Stage {
 public:
  static constexpr const char* kNamespace = "default";

  Stage(Subject who, test::Cluster::Nodes nodes);
  ~Stage() { cluster.stop_loop(); }

  /// The variable OPERATOR may name another build of it.
  void start_operator(std::vector<std::string> flags = {});
  /// Creates objects, such as jobs that are not part of the work, and waits until they exist.
  void create_all(const Resource& resource, const std::string& ns, int count, const std::function<Json(int)>& object);
  /// Returns the reply's object. Throws if it is refused.
  Json store(const kube::Request& request);
  void script(const test::Script& script);
  /// How long stand-in nodes run each child.
  void run_times(const std::function<Duration(const test::PodLife&)>& time);
  void submit(const std::vector<Array>& arrays);
  /// Whether these jobs ended within the limit.
  bool await(const std::vector<Array>& arrays, Duration limit = 60min);
  /// Returns the longest that any pod kept its finalizer after its exit, in seconds.
  double await_releases();
  /// Until the operator has caught up with all that it put off.
  void await_quiet() const;
  /// Throws if the operator created a pod early or twice.
  void check_order();

  test::PodHistory history();
  /// By index; 0 for what has not happened.
  std::vector<ChildTimes> times_of(const std::string& job);

  const Subject subject;
  test::Cluster cluster;
  std::unique_ptr<test::Operator> running_operator;
  /// Pods name their node, so that no scheduler is needed and none counts as waiting for one.
  bool placed = false;
  /// Each pod is deleted as soon as it is released, as by an eager autoscaler.
  std::atomic<bool> collects_pods = false;
  int variables = 0;  ///< In the pod template.
  double submitted = 0;
  std::atomic<double> last_completion = 0;

 private:
  struct Checkpoint {
    Array array;
    std::vector<ChildTimes> children = std::vector<ChildTimes>(array.size);
    int exited = 0;
    std::vector<std::string> dependents{};
  };

  void observe_pod(const Json& pod);
  void observe_job(const Json& job);
  void complete(const std::string& job);
  void child_exited(Checkpoint& job, int index);
  void start(const Array& array);
  void create_pod(const Array& array, int index);
  void create(const Resource& resource, const Json& object);
  [[nodiscard]] Json pod_template(const Array& array) const;
  [[nodiscard]] Json batch_job(const Array& array) const;

  bool real_node_;
  // The rest belongs to the cluster's loop.
  std::optional<kube::Client> own_client_;
  std::optional<test::StandInNodes> nodes_;
  std::list<kube::Watcher> watchers_;
  std::map<std::string, Checkpoint> jobs_;
  std::set<std::string> complete_;
  std::set<std::string> unreleased_;
  double longest_release_ = 0;
  test::PodHistory history_;
};

}  // namespace batchjob::bench
