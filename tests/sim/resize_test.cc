// In the general simulation each job has one size throughout. Here a first step gives another size at each rerun.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <spdlog/spdlog.h>

#include "sim/crashing_operator.h"
#include "simulator/kubelets.h"
#include "support/files.h"
#include "support/pod_facts.h"

namespace batchjob::sim {
namespace {

constexpr int kLargestScatter = 6;

/// j0 gives a size, j1 scatters that widely, j2 follows it N_TO_N, and j3 gathers.
class ResizedPipeline {
 public:
  explicit ResizedPipeline(uint64_t seed) : universe_(seed) {
    for (int* rate : {&faults_.lost_request, &faults_.lost_reply, &faults_.repeated_request, &faults_.late_watch,
                      &faults_.broken_watch, &faults_.crash_at_write, &faults_.conflict, &faults_.denied_page}) {
      if (universe_.chance(50)) *rate = 1 + universe_.below(12);
    }
    server_.observers.emplace_back([this](const ApiServer::Change& change) {
      if (change.plural != "pods" || !change.before.is_null()) return;
      for (const Child& child : children_of(change.after)) last_pods_[{child.job, child.index}] = ++pods_;
    });
    workload_.jobs.clear();
    add("{}");
    add("{dependsOn: [{jobId: j0}], arrayProperties: {items: {jobId: j0}}}");
    add("{dependsOn: [{jobId: j1, type: N_TO_N}], arrayProperties: {items: {jobId: j1}}}");
    add("{dependsOn: [{jobId: j2}]}");
    operator_.start();
  }

  /// As `rerun j0 --force --downstream` does it, at any point of the run before.
  void rerun_with_any_size() {
    universe_.run_for(universe_.up_to(25s));
    workload_.jobs[0].size_output = universe_.below(kLargestScatter + 1);
    pods_before_rerun_ = pods_;
    ++reruns_;
    for (const Workload::Job& job : workload_.jobs) {
      server_.patch("batchjobs", job.name, {{"spec", {{"rerun", reruns_}, {"rerunIndexes", "all"}}}});
      for (int wait = 0; wait < 1000 && at(status_of(job), "checkpoint", "rerun") != reruns_; ++wait) {
        universe_.run_for(100ms);
      }
    }
  }

  void expect_only_results_of_the_last_size() {
    faults_ = {};
    universe_.run_for(5min);
    const int size = workload_.jobs[0].size_output;
    for (const Workload::Job& job : workload_.jobs) {
      const int children = job.spec.contains("arrayProperties") ? size : 1;
      EXPECT_EQ(text(status_of(job), "phase"), "SUCCEEDED") << status_of(job);
      EXPECT_EQ(text(status_of(job), "progress"), fmt::format("{0}/{0}", children)) << job.name;
      EXPECT_FALSE(is_set(element_with(at(status_of(job), "conditions"), "type", "Outdated"))) << job.name;
    }
    const auto last_pod = [this](int job, int index) { return last_pods_[{job, index}]; };
    EXPECT_GT(last_pod(0, 0), pods_before_rerun_);
    EXPECT_GT(last_pod(3, 0), last_pod(0, 0));
    for (int index = 0; index < size; ++index) {
      EXPECT_TRUE(
          std::ranges::is_sorted(std::array{last_pod(0, 0), last_pod(1, index), last_pod(2, index), last_pod(3, 0)}))
          << "child " << index << " did not run again in turn";
    }
  }

 private:
  void add(const char* spec) {
    Workload::Job job{.name = "j" + std::to_string(workload_.jobs.size()),
                      .children = std::vector<Workload::Child>(kLargestScatter),
                      .spec = test::yaml(spec),
                      .size_output = universe_.below(kLargestScatter + 1)};
    job.spec["containerProperties"]["image"] = "x";
    if (job.spec.contains("arrayProperties") && universe_.chance(40)) {
      job.spec["arrayProperties"]["packing"] = any_packing(universe_);
    }
    server_.create("batchjobs", {{"metadata", {{"name", job.name}}}, {"spec", job.spec}});
    workload_.jobs.push_back(std::move(job));
  }

  const Json& status_of(const Workload::Job& job) { return at(server_.find("batchjobs", job.name), "status"); }

  Universe universe_;
  Workload workload_{universe_};
  Faults faults_;
  ApiServer server_{universe_};
  Kubelets kubelets_{universe_, server_, faults_, workload_};
  CrashingOperator operator_{universe_, server_, faults_};
  int reruns_ = 0;
  // Pods are numbered in the order of their creation.
  int pods_ = 0;
  int pods_before_rerun_ = 0;
  std::map<std::pair<int, int>, int> last_pods_;
};

TEST(Resizing, NeverMixesTheResultsOfTwoSizes) {
  spdlog::set_level(spdlog::level::off);
  for (uint64_t seed = 0; seed < 120 && !HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    ResizedPipeline pipeline(seed);
    for (uint64_t reruns = 1 + (seed % 3); reruns > 0; --reruns) pipeline.rerun_with_any_size();
    pipeline.expect_only_results_of_the_last_size();
  }
}

}  // namespace
}  // namespace batchjob::sim
