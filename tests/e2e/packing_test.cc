#include "support/scenario.h"

namespace batchjob::test {
namespace {

using Packs = Scenario;

std::string packed(int size, int per_pod) {
  return fmt::format("arrayProperties: {{size: {}, packing: {{childrenPerPod: {}, entrypoint: [x]}}}}, ", size,
                     per_pod);
}

TEST_F(Packs, APipelineEndsRightThroughKillsAndEachAttemptHasItsRecord) {
  script([](const PodLife& child) {
    const bool fails = child.job == "a" && (child.index == 1234 || (child.index % 10 == 0 && child.attempt == 1));
    return Fate{.exit_code = fails ? 3 : 0, .runs_for = 200ms, .output = fmt::format("row {}", child.index)};
  });
  submit("a", packed(3000, 100) + "retryStrategy: {attempts: 2}");
  submit("b", packed(3000, 250) + "dependsOn: [{jobId: a, type: N_TO_N}]");
  submit("c", packed(500, 40) + "dependsOn: [{jobId: 'b:0'}, {type: SEQUENTIAL}]");
  for (int kill = 0; kill < 8; ++kill) {
    std::this_thread::sleep_for(100ms * kill);
    start_operator();
  }
  EXPECT_EQ(text(await_end("a", "Failed"), "failedIndexes"), "1234");
  EXPECT_EQ(text(await_end("b", "Failed"), "failedIndexes"), "1234");
  await_end("c", "Complete");

  const Json attempts = parse_json(plugin({"children", "a", "--attempts", "-o", "json"}));
  EXPECT_EQ(attempts.size(), 3301);
  const Json child = parse_json(plugin({"describe", "a:1234", "-o", "json"}));
  EXPECT_EQ(pick(child, {"state", "exitCode", "lastLine"}), yaml("{state: FAILED, exitCode: 3, lastLine: row 1234}"));
  EXPECT_THAT(text(at(child, "attempts").at(1), "pod"), HasSubstr("-pack-"));

  script(succeed);
  plugin({"rerun", "a"});
  await_end("b", "Complete");
}

TEST_F(Packs, TheChildrenOfALivePackShowAsRunning) {
  script(hold);
  submit("a", packed(6, 3));
  await("a", "statusSummary: {RUNNING: 6}");
  EXPECT_EQ(get("pods").size(), 2);
  EXPECT_EQ(parse_json(plugin({"children", "a", "--state=RUNNING", "-o", "json"})).size(), 6);
  const Json child = parse_json(plugin({"describe", "a:4", "-o", "json"}));
  EXPECT_THAT(text(at(child, "attempts").at(0), "pod"), ::testing::EndsWith("-pack-1"));
}

TEST_F(Packs, WithNoEntrypointAJobFailsBeforeAnyPodAndARerunMendsIt) {
  submit("a", "arrayProperties: {size: 4, packing: {childrenPerPod: 4}}");
  EXPECT_THAT(text(await_end("a", "Failed"), "statusReason"), HasSubstr("state the image's ENTRYPOINT"));
  EXPECT_THAT(history().of("a"), IsEmpty());

  const std::string mended = "arrayProperties: {packing: {entrypoint: [tool]}}";
  EXPECT_THAT([&] { edit("a", mended); },
              ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("unless rerun rises")));
  edit("a", "rerun: 1, " + mended);
  await_end("a", "Complete");
}

TEST_F(Packs, SubmitTakesTheEntrypointInEachForm) {
  const auto submit_with = [&](const std::string& flag) {
    return try_plugin({"submit", "a", "--image=x", "--array-size=9", "--children-per-pod=3", flag, "--dry-run=server",
                       "-o", "yaml", "--", "in"});
  };
  const auto entrypoint = [&](const std::string& flag) {
    return at(yaml(submit_with(flag).output), "spec", "arrayProperties", "packing", "entrypoint");
  };
  EXPECT_EQ(entrypoint("--entrypoint=tool"), yaml("[tool]"));
  EXPECT_EQ(entrypoint(R"(--entrypoint=["python", "a b.py"])"), yaml("[python, a b.py]"));
  EXPECT_EQ(entrypoint("--entrypoint=[]"), Json::array());
  EXPECT_THAT(submit_with("--entrypoint=python tool.py").errors, HasSubstr("a JSON list"));
  EXPECT_THAT(submit_with("--attempts=1").errors, HasSubstr("needs --entrypoint"));
}

TEST_F(Packs, DescribeSuggestsThemOnlyForManyShortChildren) {
  script([](const PodLife& pod) { return Fate{.claims_to_take = pod.job == "long" ? 60s : 1s}; });
  submit("short", "arrayProperties: {size: 20}");
  submit("long", "arrayProperties: {size: 20}");
  submit("packed", packed(20, 20));
  for (const std::string job : {"short", "long", "packed"}) {
    await_end(job, "Complete");
    EXPECT_EQ(plugin({"describe", job}).find("arrayProperties.packing") != std::string::npos, job == "short") << job;
  }
}

}  // namespace
}  // namespace batchjob::test
