// Every release must pass these with the files in tests/fixtures as they are.
#include <fmt/format.h>

#include "client/children.h"
#include "sim/undisturbed_operator.h"
#include "support/files.h"
#include "support/pod_facts.h"

namespace batchjob::sim {
namespace {

using namespace test;

class StoredObjects : public ::testing::Test {
 protected:
  /// `change` may edit each object first.
  void load(const std::string& fixture, const std::function<void(Json&)>& change = [](Json&) {}) {
    Json stored = yaml(read_file(REPO "/tests/fixtures/" + fixture));
    for (Json& object : stored["items"]) {
      std::string plural = text(object, "kind") + 's';
      std::ranges::transform(plural, plural.begin(), [](unsigned char c) { return std::tolower(c); });
      change(object);
      if (!object.is_null()) server.create(plural, object);
    }
    server.observers.emplace_back([this](const ApiServer::Change& seen) {
      if (seen.plural != "pods" || !seen.before.is_null()) return;
      const Json& labels = at(seen.after, "metadata", "labels");
      created.push_back(fmt::format("{}:{} {}", text(labels, label::kJobName), text(labels, label::kIndex),
                                    text(at(seen.after, "spec", "containers").at(0), "image")));
    });
  }

  /// Every pod succeeds.
  void run_to_the_end() {
    const UndisturbedOperator running(universe, server);
    for (int round = 0; round < 10; ++round) {
      universe.run_for(5s);
      for (const auto& [name, pod] : std::map(server.all("pods"))) {
        const Json exit = {{"exitCode", 0}, {"finishedAt", format_time(universe.now())}};
        if (!is_terminal(pod)) {
          server.patch("pods", name, {{"status", main_container("Succeeded", "terminated", exit)}});
        }
      }
    }
  }

  std::string end_of(const char* job) {
    const Json& status = at(server.find("batchjobs", job), "status");
    return fmt::format("{} [{}] [{}] [{}]", text(status, "phase"), text(status, "succeededIndexes"),
                       text(status, "failedIndexes"), text(status, "skippedIndexes"));
  }

  client::Children children(const char* job) {
    return {server.find("batchjobs", job), [this](const std::string& /*stem*/, int64_t /*count*/) {
              client::Pages pages;
              for (const auto& [name, object] : server.all("batchjobpages")) {
                const auto page = std::make_shared<const HistoryPage>(object);
                pages[page->number] = page;
              }
              return pages;
            }};
  }

  Universe universe{0};
  ApiServer server{universe};
  std::vector<std::string> created;
};

TEST_F(StoredObjects, OfFormat1ResumeInMidRun) {
  load("mid-run-1.yaml");
  run_to_the_end();
  EXPECT_THAT(created, ::testing::UnorderedElementsAre("wide:7 first-revision", "wide:8 first-revision",
                                                       "chain:2 busybox", "paired:2 busybox", "paired:3 busybox",
                                                       "paired:4 busybox", "paired:5 busybox", "paired:6 busybox",
                                                       "paired:7 busybox", "paired:8 busybox"));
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

TEST_F(StoredObjects, OfFormat2ResumeInMidRunWithTheirHistory) {
  load("mid-run-2.yaml");
  run_to_the_end();
  EXPECT_THAT(created, ElementsAre("after:0 busybox"));
  EXPECT_EQ(end_of("after"), "SUCCEEDED [0] [] []");
  EXPECT_EQ(at(server.find("batchjobs", "wide"), "status", "usage", "vcpuSeconds"), 4'126'666);

  const client::Children wide = children("wide");
  EXPECT_EQ(wide.gap_in_history(), "");
  EXPECT_EQ(wide.job.count(Phase::Failed), 59);
  int attempts = 0;
  int exit_codes = 0;
  for (Index index = 0; index < wide.job.spec.size; ++index) {
    for (const AttemptRecord& attempt : wide.records_of(index)) {
      ++attempts;
      exit_codes += attempt.result.exit.code.value();
    }
  }
  EXPECT_EQ(std::pair(attempts, exit_codes), std::pair(1140, 3448));

  const Exit exit{.code = 1, .log = "error in row 21", .at = parse_time("2027-01-04T17:25:19Z")};
  const AttemptRecord second{.id = {21, 1},
                             .number = 2,
                             .queue = "q",
                             .node = "stand-in",
                             .resources = {2000, 512},
                             .started = parse_time("2027-01-04T16:29:14Z"),
                             .result = {AttemptResult::Kind::Failed, {}, exit},
                             .ended_child = true};
  EXPECT_TRUE(second == wide.records_of(21).at(1));
  EXPECT_EQ(children("again").records_of(0).at(1).run, 1);
}

TEST_F(StoredObjects, OfFormat1CarryOnUnderNewUids) {
  load("mid-run-1.yaml", [](Json& object) {
    object["metadata"] = {{"name", at(object, "metadata", "name")}, {"creationTimestamp", "2030-01-01T00:00:00Z"}};
    if (!text(object, "kind").starts_with("Batch")) object = nullptr;
  });
  run_to_the_end();
  EXPECT_EQ(end_of("paired"), "FAILED [0,2-8] [1] []");
  EXPECT_THAT(created, Not(Contains("wide:0 first-revision")));
}

TEST_F(StoredObjects, OfALaterFormatAreLeftExactlyAsTheyAre) {
  load("mid-run-1.yaml", [](Json& object) {
    if (text(object, "kind") == "BatchJob") object["status"]["checkpoint"]["format"] = 3;
  });
  for (const auto& [name, pod] : std::map(server.all("pods"))) server.remove("pods", name);
  const auto all = [this] { return Json{server.all("batchjobs"), server.all("jobs"), server.all("pods")}; };
  const Json before = all();
  std::vector<std::string> messages;
  server.admit = [&](const std::string& /*method*/, const std::string& plural, Json& body) {
    if (plural == "events") messages.push_back(text(body, "message"));
    return std::optional<kube::Response>();
  };
  const UndisturbedOperator running(universe, server);
  universe.run_for(5min);
  EXPECT_EQ(Json::diff(before, all()), Json::array());
  EXPECT_EQ(messages.size(), server.all("batchjobs").size());
  EXPECT_THAT(messages, ::testing::Each(HasSubstr("a later release stored its status in format 3")));
}

TEST_F(StoredObjects, ThatAreRestoredWithNoStatusStartAfreshInTheEnd) {
  server.create(
      "batchjobs",
      yaml("{metadata: {name: a, labels: {velero.io/restore-name: r}}, spec: {containerProperties: {image: x}}}"));
  const UndisturbedOperator running(universe, server);
  universe.run_for(25s);
  EXPECT_THAT(server.all("pods"), IsEmpty());
  universe.run_for(10s);
  EXPECT_EQ(server.all("pods").size(), 1);
}

}  // namespace
}  // namespace batchjob::sim
