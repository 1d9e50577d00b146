#include "containers/real_node.h"
#include "support/pod_facts.h"

namespace batchjob::test {
namespace {

using Logs = RealNode;

TEST_F(Logs, ArePickedByChildAttemptAndFailureAndFollowedThroughRetries) {
  submit(
      "a",
      shell(
          R"(echo "$AWS_BATCH_JOB_ARRAY_INDEX try $AWS_BATCH_JOB_ATTEMPT"; printf end; [ $AWS_BATCH_JOB_ARRAY_INDEX = 0 ])") +
          "arrayProperties: {size: 2}, retryStrategy: {attempts: 2}, suspend: true");
  await_reason("a", "Suspended");
  EXPECT_THAT(try_plugin({"logs", "a"}).errors, HasSubstr("has not started: RUNNABLE: Suspended"));
  auto followed = std::async(std::launch::async, [&] { return plugin({"logs", "a:1", "-f"}); });
  plugin({"resume", "a"});
  EXPECT_EQ(followed.get(), "1 try 1\nend1 try 2\nend");
  await_end("a", "Failed");
  EXPECT_EQ(plugin({"logs", "a"}), "[0] 0 try 1\n[0] end\n[1] 1 try 2\n[1] end\n");
  EXPECT_EQ(plugin({"logs", "a", "--failed"}), "[1] 1 try 2\n[1] end\n");
  EXPECT_EQ(plugin({"logs", "a:1", "--attempt=1"}), "1 try 1\nend");
  EXPECT_THAT(try_plugin({"logs", "a:0", "--attempt=2"}).errors, HasSubstr("attempt 2"));
  const CommandResult full =
      run_command(cluster().command({"/bin/sh", "-c", "kubectl batchjob logs a >/dev/full -n " + ns}));
  EXPECT_EQ(full.exit_code, 1);
  EXPECT_THAT(full.errors, StartsWith("error: cannot write the output"));
  EXPECT_THAT(plugin({"describe", "a"}), HasSubstr("│ 1 try 2"));

  const Json pod = get("pods", history().of("a").back().name);
  delete_pods();
  EXPECT_EQ(plugin({"logs", "a", "--failed"}), "[1] end\n");
  const Json child = parse_json(plugin({"children", "a:1", "-o", "json"})).at(0);
  const Json& exit = main_state(pod, "terminated");
  EXPECT_EQ(at(child, "startedAt"), at(exit, "startedAt"));
  EXPECT_EQ(at(child, "stoppedAt"), at(exit, "finishedAt"));
  EXPECT_EQ(at(child, "node"), at(pod, "spec", "nodeName"));
  EXPECT_EQ(pick(child, {"attempts", "exitCode", "lastLine"}), yaml("{attempts: 2, exitCode: 1, lastLine: end}"));
}

}  // namespace
}  // namespace batchjob::test
