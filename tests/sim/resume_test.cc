// Every release must pass this with tests/fixtures/mid-run-1.yaml as it is.
#include <fmt/format.h>

#include "control/controller.h"
#include "simulator/network.h"
#include "support/files.h"
#include "support/pod_facts.h"

namespace batchjob::sim {
namespace {

using namespace test;

TEST(StoredObjects, OfFormat1ResumeInMidRun) {
  Universe universe(0);
  ApiServer server(universe);
  const Json stored = yaml(read_file(REPO "/tests/fixtures/mid-run-1.yaml"));
  for (const Json& object : at(stored, "items")) {
    std::string plural = text(object, "kind") + 's';
    std::ranges::transform(plural, plural.begin(), [](unsigned char c) { return std::tolower(c); });
    server.create(plural, object);
  }
  std::vector<std::string> created;
  server.observers.emplace_back([&](const ApiServer::Change& change) {
    if (change.plural != "pods" || !change.before.is_null()) return;
    const Json& labels = at(change.after, "metadata", "labels");
    created.push_back(fmt::format("{}:{} {}", text(labels, label::kJobName), text(labels, label::kIndex),
                                  text(at(change.after, "spec", "containers").at(0), "image")));
  });

  Faults none;
  Network network(universe, server, none, [] {});
  VirtualLoop loop(universe);
  kube::Client client(loop, network, 16);
  const control::Controller controller(client, "ns", {});
  for (int round = 0; round < 10; ++round) {
    universe.run_for(5s);
    for (const auto& [name, pod] : std::map(server.all("pods"))) {
      const Json exit = {{"exitCode", 0}, {"finishedAt", format_time(universe.now())}};
      if (!is_terminal(pod)) server.patch("pods", name, {{"status", main_container("Succeeded", "terminated", exit)}});
    }
  }

  EXPECT_THAT(created, ::testing::UnorderedElementsAre("wide:7 first-revision", "wide:8 first-revision",
                                                       "chain:2 busybox", "paired:2 busybox", "paired:3 busybox",
                                                       "paired:4 busybox", "paired:5 busybox", "paired:6 busybox",
                                                       "paired:7 busybox", "paired:8 busybox"));
  const auto end_of = [&](const char* job) {
    const Json& status = at(server.find("batchjobs", job), "status");
    return fmt::format("{} [{}] [{}] [{}]", text(status, "phase"), text(status, "succeededIndexes"),
                       text(status, "failedIndexes"), text(status, "skippedIndexes"));
  };
  EXPECT_EQ(end_of("wide"), "FAILED [0,2-8] [1] []");
  EXPECT_EQ(end_of("paired"), "FAILED [0,2-8] [1] []");
  EXPECT_EQ(end_of("handler"), "SUCCEEDED [1] [] [0,2-8]");
  EXPECT_EQ(end_of("chain"), "SUCCEEDED [0-2] [] []");
  EXPECT_EQ(end_of("stopped"), "FAILED [] [0] []");
  const Json& failure = at(server.find("batchjobs", "wide"), "status", "failures").at(0);
  EXPECT_EQ(at(failure, "exitCode"), 3);
  EXPECT_EQ(at(failure, "sample", "log"), "last words");
  for (const auto& [name, pod] : server.all("pods")) EXPECT_THAT(at(pod, "metadata", "finalizers"), IsEmpty()) << name;
}

}  // namespace
}  // namespace batchjob::sim
