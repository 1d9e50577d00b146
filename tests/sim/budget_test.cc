// What the operator has etcd store, on virtual time.
#include "sim/undisturbed_operator.h"
#include "support/files.h"
#include "support/pod_facts.h"

namespace batchjob::sim {
namespace {

using namespace test;

/// Each pod succeeds as soon as it exists.
class Budget : public ::testing::Test {
 protected:
  Budget() {
    server.observers.emplace_back([this](const ApiServer::Change& change) {
      const bool is_pod = change.plural == "pods";
      const bool is_kubelets = is_pod && !change.before.is_null() && !is_terminal(change.before);
      const bool is_users = change.plural == "batchjobs" && change.before.is_null();
      if (!is_kubelets && !is_users) (is_pod ? pod_bytes : other_bytes) += change.after.dump().size();
      if (!is_pod || !change.before.is_null()) return;
      universe.after(1ms, [this, name = text(change.after, "metadata", "name")] {
        server.patch("pods", name, {{"status", main_container("Succeeded", "terminated", {{"exitCode", 0}})}});
      });
    });
  }

  /// A sequence, whose every result is awaited. The annotation is in each write of its status.
  void submit_chain(const std::string& name, int size, size_t annotation_bytes = 0) {
    Json job = yaml("{spec: {containerProperties: {image: x}, dependsOn: [{type: SEQUENTIAL}]}}");
    job["spec"]["arrayProperties"]["size"] = size;
    job["metadata"] = {{"name", name}, {"annotations", {{"note", std::string(annotation_bytes, 'x')}}}};
    server.create("batchjobs", job);
  }

  int64_t succeeded(const std::string& job) {
    return integer(server.find("batchjobs", job), "status", "statusSummary", "SUCCEEDED").value_or(0);
  }

  Universe universe{0};
  ApiServer server{universe};
  size_t pod_bytes = 0;
  size_t other_bytes = 0;
};

TEST_F(Budget, AJobWritesItsBurstAndThen50KilobytesASecond) {
  const UndisturbedOperator running(universe, server);
  submit_chain("large", 1000, 100'000);
  universe.run_for(1min);
  EXPECT_LT(other_bytes, 3'000'000 + (60 * 50'000) + 100'000);
  const size_t bytes_at_first = std::exchange(other_bytes, 0);
  EXPECT_GT(bytes_at_first, 5'000'000);
  universe.run_for(1min);
  EXPECT_NEAR(other_bytes, 60 * 50'000, 300'000);
}

TEST_F(Budget, AStatusThatLandsUnansweredDoesNotPassForALaterOneThatMustWait) {
  UndisturbedOperator running(universe, server);
  running.faults = {.lost_reply = 20, .late_watch = 100};
  submit_chain("a", 300, 200'000);
  // With no sequence, the next result comes while a status is still on its way.
  server.patch("batchjobs", "a", yaml("{spec: {dependsOn: null, arrayProperties: {parallelism: 1}}}"));
  int released = 0;
  server.observers.emplace_back([&](const ApiServer::Change& change) {
    if (change.plural != "pods" || !at(change.after, "metadata", "finalizers").empty()) return;
    EXPECT_LE(++released, succeeded("a")) << "a pod was released before its result was stored";
  });
  universe.run_for(30min);
  EXPECT_EQ(succeeded("a"), 300);
}

TEST_F(Budget, TheOperatorKeepsToItsRateWhileEachJobGoesOnAndASmallOneIsNotHeldUp) {
  const UndisturbedOperator running(universe, server, control::WriteBudget(800'000));
  for (int i = 0; i < 20; ++i) submit_chain("large-" + std::to_string(i), 1000, 50'000);
  universe.run_for(30s);
  other_bytes = 0;
  const int64_t last_before = succeeded("large-19");
  universe.run_for(1min);
  EXPECT_NEAR(other_bytes, 60 * 800'000 * 0.25, 2'000'000);
  EXPECT_GT(succeeded("large-19"), last_before + 5);

  submit_chain("small", 10);
  universe.run_for(2s);
  EXPECT_EQ(succeeded("small"), 10);
}

TEST_F(Budget, TheFirstWritesOfManyNewJobsWaitTheirTurnToo) {
  const UndisturbedOperator running(universe, server, control::WriteBudget(200'000));
  for (int i = 0; i < 100; ++i) submit_chain("large-" + std::to_string(i), 1, 100'000);
  universe.run_for(10s);
  EXPECT_LT(other_bytes, ((60 + 10) * 200'000 / 4) + 200'000);
  universe.run_for(20min);
  EXPECT_EQ(succeeded("large-99"), 1);
}

TEST(PodTurn, IsNotLostToAControllerThatAsksFirst) {
  control::WriteBudget budget(200'000);
  control::PodTurn busy(budget);
  control::PodTurn quiet(budget);
  while (busy.take(0s)) budget.charge_pod(50'000, 0s);
  ASSERT_FALSE(quiet.take(0s));
  const Duration due = quiet.due().value();
  while (busy.take(due)) budget.charge_pod(50'000, due);
  EXPECT_TRUE(quiet.take(due));
  EXPECT_FALSE(quiet.take(due));
}

TEST_F(Budget, LargePodsCountToo) {
  const UndisturbedOperator running(universe, server, control::WriteBudget(200'000));
  Json job = yaml("{metadata: {name: a}, spec: {containerProperties: {image: x}, arrayProperties: {size: 1000}}}");
  job["spec"]["containerProperties"]["command"] = {std::string(50'000, 'x')};
  server.create("batchjobs", job);
  universe.run_for(15s);
  EXPECT_NEAR(pod_bytes, (50 + 15) * 200'000 * 0.75, 1'000'000);
}

}  // namespace
}  // namespace batchjob::sim
