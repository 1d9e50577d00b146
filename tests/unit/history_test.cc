// The records of attempts, from a pod's result to what a client reads.
#include <random>

#include "cli/digest.h"
#include "cli/listing.h"
#include "model/attempt_codec.h"
#include "model/compression.h"
#include "model/pod_resources.h"
#include "unit/world.h"

namespace batchjob::test {
namespace {

class JobHistory : public World {
 protected:
  void run_child(const std::string& child, Duration time, int exit_code = 0, const std::string& log = "") {
    start(child);
    pass(time);
    report(child, [&](ObservedPod& pod) {
      pod.terminal = pod.containers_done = true;
      pod.exit = Exit{.code = exit_code, .log = log, .at = now};
    });
  }

  void run_children(const std::string& job, int first, int end) {
    for (int index = first; index < end; ++index) run_child(fmt::format("{}:{}", job, index), 1s);
  }

  size_t records_of(const std::string& job) {
    const client::Children read = children(job);
    size_t count = 0;
    for (Index index = 0; index < read.job.spec.size; ++index) count += read.records_of(index).size();
    return count;
  }
};

TEST_F(JobHistory, CoversEveryAttemptOfEveryRun) {
  submit("a", "retryStrategy: {attempts: 2}", 250);
  const Time began = now;
  run_child("a:0", 3s, 7, "first\n  no such file \n\n");
  run_child("a:0", 5s, 8);
  edit("a", "rerun: 1");
  restart();
  run_child("a:0", 1s);

  const client::Child child = children("a").at(0, {}, nullptr);
  ASSERT_EQ(child.attempts.size(), 3);
  const AttemptRecord first{
      .node = "node",
      .resources = {.millicpus = 250},
      .started = began,
      .result = {AttemptResult::Kind::Failed, {}, {.code = 7, .log = "no such file", .at = began + 3s}}};
  EXPECT_TRUE(first == child.attempts[0]);
  EXPECT_EQ(child.attempts[1].number, 2);
  EXPECT_EQ(std::pair(child.attempts[2].run, child.attempts[2].number), std::pair(int64_t{1}, 1U));
  EXPECT_EQ(at(status("a"), "usage"), yaml("{vcpuSeconds: 2.25, gpuSeconds: 0}"));
  EXPECT_THAT(pages, IsEmpty());
}

TEST_F(JobHistory, CountsCostAndEndedJobsByQueueOnce) {
  queue("q", "");
  submit("a", "jobQueue: q", 2000);
  run_child("a:0", 3s, 1);
  const plan::Totals totals = planner->census().totals.at({"ns", "q"});
  EXPECT_EQ(totals.cost.vcpu_seconds(), 6);
  EXPECT_EQ(totals.failed_jobs, 1);
  restart();
  EXPECT_EQ(planner->census().totals.at({"ns", "q"}).failed_jobs, 0);
}

TEST_F(JobHistory, SpillsIntoPagesAndAPageThatIsStoredTwiceCountsOnce) {
  limits.page_bytes = 200;
  restart();
  submit("a", "arrayProperties: {size: 12}");
  run_children("a", 0, 2);
  unwritable.insert("a");
  run_children("a", 2, 7);
  EXPECT_EQ(pages.size(), 2);
  EXPECT_EQ(records_of("a"), 2) << "only a stored result counts";
  EXPECT_EQ(releases.size(), 2);

  restart([&] { unwritable.clear(); });
  run_children("a", 7, 12);
  EXPECT_EQ(records_of("a"), 12);
  EXPECT_EQ(at(status("a"), "usage", "vcpuSeconds"), 12);
  EXPECT_EQ(children("a").gap_in_history(), "");

  pages.erase(std::next(pages.begin(), 2));
  EXPECT_THAT(children("a").gap_in_history(), HasSubstr("are missing or damaged"));
  EXPECT_EQ(children("a").at(6, {}, nullptr).phase, Phase::Succeeded);
}

TEST_F(JobHistory, AJobWhosePagesAreRefusedSaysSoAndLosesNothing) {
  limits.page_bytes = 20;
  restart();
  page_refusal = "exceeded quota";
  submit("a", "arrayProperties: {size: 9, parallelism: 2}");
  run_children("a", 0, 3);
  run_child("a:3", 1s, 1);
  EXPECT_THAT(live(), IsEmpty());
  EXPECT_EQ(releases.size(), 3);
  EXPECT_EQ(field("a", "waitingFor"), "History");
  EXPECT_THAT(field("a", "statusReason"), HasSubstr("exceeded quota"));

  edit("a", "rerun: 1");
  page_refusal.clear();
  for (const plan::RequestEnded& ended : refused_pages) observe(ended);
  run();
  EXPECT_THAT(live(), ElementsAre("a:3", "a:4")) << "the rerun came after the failure";
  run_children("a", 3, 9);
  EXPECT_EQ(records_of("a"), 10);
}

TEST_F(JobHistory, AResultThatWaitsForRoomDoesNotKeepItsPodFromBeingStopped) {
  limits.page_bytes = 1;
  restart();
  page_refusal = "exceeded quota";
  submit("a", "arrayProperties: {size: 2}");
  run_children("a", 0, 1);
  start("a:1");
  report("a:1", [&](ObservedPod& pod) { pod.exit = Exit{.code = 1, .at = now}; });
  EXPECT_THAT(stops, IsEmpty());
  edit("a", "terminate: {reason: enough}");
  EXPECT_EQ(stops.size(), 1);
}

TEST_F(JobHistory, ARestoredJobOwnsItsPagesBeforeItsTtlDeletesIt) {
  limits.page_bytes = 50;
  restart();
  submit("a", "arrayProperties: {size: 9}, ttlSecondsAfterFinished: 60, deleteAfterTTL: true");
  run_children("a", 0, 9);
  std::string uid;
  restart([&] {
    now += 1h;
    restore("a");
    uid = id("a").uid;
  });
  EXPECT_FALSE(exists("a"));
  ASSERT_GT(pages.size(), 4);
  for (const auto& [name, page] : pages) EXPECT_EQ(text(at(page, "metadata", "ownerReferences").at(0), "uid"), uid);
}

TEST_F(JobHistory, EachChildKeepsItsCausePastTheGroupsOfTheStatus) {
  submit("a",
         "arrayProperties: {size: 42, parallelism: 1}, retryStrategy: {attempts: 2, evaluateOnExit: [{onExitCode: 99, "
         "action: RETRY}, {onReason: '*', action: EXIT}]}");
  for (int index = 0; index < 40; ++index) run_child(fmt::format("a:{}", index), 1s, index + 1);
  edit("a", "suspend: true");
  run_child("a:40", 1s, 99);
  edit("a", "cancel: {reason: enough}");

  const client::Children read = children("a");
  EXPECT_EQ(std::get<AttemptResult>(read.at(39, {}, nullptr).end).exit.code, 40);
  for (const Index cancelled : {40, 41}) EXPECT_EQ(client::to_text(read.at(cancelled, {}, nullptr).end), "enough");
  EXPECT_EQ(read.at(40, {}, nullptr).attempts.size(), 1);
}

TEST_F(JobHistory, TellsStragglersAndFailuresWithOneExitCodeApart) {
  submit("a", "arrayProperties: {size: 40, parallelism: 1}");
  for (int index = 0; index < 40; ++index) {
    run_child(fmt::format("a:{}", index), (index + 1) * 1s, index < 3 ? 1 : 0, index == 0 ? "disk full" : "no input");
  }
  const cli::Digest digest = cli::digest_of(children("a"));
  EXPECT_EQ(digest.durations.value().median, 20s);
  EXPECT_EQ(digest.durations.value().percentile_95, 38s);
  EXPECT_EQ(digest.durations.value().slowest.front().second, 39);
  ASSERT_EQ(digest.failures.size(), 1);
  const auto& lines = digest.failures[0].last_lines;
  ASSERT_EQ(lines.size(), 2);
  EXPECT_EQ(lines[0].text + ' ' + lines[0].indexes.to_string(), "no input 1-2");
  EXPECT_EQ(lines[1].text + ' ' + lines[1].indexes.to_string(), "disk full 0");
}

TEST_F(JobHistory, SurvivesTwoRestoresAndSoDoesAPipeline) {
  limits.page_bytes = 100;
  restart();
  submit("a", "arrayProperties: {size: 5}");
  submit("b", "dependsOn: [{jobId: a}]");
  run_children("a", 0, 3);
  const std::string first_pod = children("a").pod_of(children("a").records_of(0).at(0));
  for (const int next : {3, 4}) {
    restart([&] {
      restore("a");
      restore("b");
    });
    run_children("a", next, next + 1);
  }
  EXPECT_THAT(live(), ElementsAre("b:0"));
  EXPECT_EQ(records_of("a"), 5);
  EXPECT_EQ(children("a").pod_of(children("a").records_of(0).at(0)), first_pod);
  EXPECT_EQ(text(at(status("b"), "dependencies").at(0), "uid"), id("a").uid);
  for (const auto& [name, page] : pages) {
    EXPECT_EQ(text(at(page, "metadata", "ownerReferences").at(0), "uid"), id("a").uid);
  }
}

TEST_F(JobHistory, ARestoredJobOwnsAPageThatItsStatusDidNotCountYet) {
  limits.page_bytes = 100;
  restart();
  submit("a", "arrayProperties: {size: 5}");
  unwritable.insert("a");
  run_children("a", 0, 2);
  restart([&] {
    unwritable.clear();
    restore("a");
  });
  ASSERT_EQ(pages.size(), 1);
  EXPECT_EQ(text(at(pages.begin()->second, "metadata", "ownerReferences").at(0), "uid"), id("a").uid);
}

TEST_F(JobHistory, ARestoredJobTakesNoOtherForItsPrerequisiteUntilItIsRerun) {
  submit("a");
  submit("b", "dependsOn: [{jobId: a}]");
  restart([&] {
    remove("a");
    restore("b");
  });
  submit("a");
  EXPECT_THAT(field("b", "statusReason"), HasSubstr("has not been restored"));
  edit("b", "rerun: 1");
  EXPECT_EQ(text(at(status("b"), "dependencies").at(0), "uid"), id("a").uid);
}

TEST(PackedAttempts, DamageIsNeverTakenForARecord) {
  const auto read = [](const char* columns) {
    return decompress_attempts(compress_to_text(yaml(columns).dump(), Bytes::Text));
  };
  EXPECT_EQ(read("{count: 2, index: 1, code: [0, 3]}").value().at(1).result.exit.code, 3);
  for (const char* columns : {"{}", "{count: 2, code: [0]}", "{count: 1, result: 9}", "{count: 1, cause: Magic}",
                              "{count: 99999999}", "{count: 1, end: 9000000000000000000}", "{count: 1, code: x}"}) {
    EXPECT_EQ(read(columns), std::nullopt) << columns;
  }
  EXPECT_EQ(decompress_attempts(
                compress_to_text(Json{{"count", 4000}, {"line", std::string(9000, 'x')}}.dump(), Bytes::Text)),
            std::nullopt);
  EXPECT_EQ(decompress_attempts(compress_to_text(std::string(size_t{8} << 20U, ' ') + R"({"count": 1})", Bytes::Text)),
            std::nullopt);
}

TEST(PackedAttempts, ASuccessOnANodeOfItsOwnTakesUnder40Bytes) {
  std::mt19937 random(1);
  std::vector<AttemptRecord> attempts;
  for (Index index = 0; index < 150; ++index) {
    const Time end = Time(500'000h) + (random() % 600 * 1s);
    attempts.push_back(
        {.id = {static_cast<Index>(random() % 100'000), 0},
         .node = fmt::format("ip-10-{}-{}-{}.eu-west-1.compute.internal", random() % 4, random() % 256, random() % 256),
         .resources = {2000, 4096},
         .started = end - (random() % 3600 * 1s),
         .result = {.exit = {.code = 0, .at = end}}});
  }
  EXPECT_LT(make_page({"ns", "a", "uid"}, "stem", 0, attempts).dump().size(), 40 * attempts.size());
}

TEST(CostOfAttempt, CountsOnlyThePartAfterAGivenTime) {
  const AttemptRecord attempt{.resources = {500, 0, 2}, .started = Time(100s), .result = {.exit = {.at = Time(160s)}}};
  EXPECT_EQ(cost_of(attempt), (Cost{30'000, 120}));
  EXPECT_EQ(cost_of(attempt, Time(150s)), (Cost{5000, 20}));
  EXPECT_EQ(cost_of(attempt, Time(170s)), Cost{});
}

TEST(RequestedResources, AreThoseOfAllContainersAtTheirPeak) {
  EXPECT_EQ(requested_resources(yaml(R"({
      initContainers: [{resources: {requests: {memory: 3Gi}}}],
      containers: [{resources: {requests: {cpu: 250m, memory: 1Gi}, limits: {cpu: 2, nvidia.com/gpu: 2}}},
                   {resources: {limits: {cpu: '1', memory: 512Mi, amd.com/gpu: '1'}}}],
      overhead: {memory: 1048576}})")),
            (Resources{1250, 3073, 3}));
}

TEST(Csv, UsersTextStaysText) {
  EXPECT_EQ(cli::csv_field("=1+1"), "'=1+1");
  EXPECT_EQ(cli::csv_field(" @SUM(A1,\"x\")"), "\"' @SUM(A1,\"\"x\"\")\"");
  EXPECT_EQ(cli::csv_field("\r-2"), "' -2");
  EXPECT_EQ(cli::csv_field("a;b"), "\"a;b\"");
  EXPECT_EQ(cli::csv_field(-1), "-1");
  EXPECT_EQ(cli::csv_field(Json()), "");
}

}  // namespace
}  // namespace batchjob::test
