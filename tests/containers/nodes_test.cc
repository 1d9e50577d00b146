#include "containers/real_node.h"

namespace batchjob::test {
namespace {

class Nodes : public RealNode {
 protected:
  /// Each other node sends its index to the main one, which waits for them all and then runs `then`.
  static std::string gathering(int nodes, const std::string& then, const std::string& more = "") {
    const std::string script = R"sh(trap 'exit 1' TERM
      address=$AWS_BATCH_JOB_MAIN_NODE_PRIVATE_IPV4_ADDRESS
      if [ -n "$address" ]; then
        until [ "$(echo $AWS_BATCH_JOB_NODE_INDEX | nc $address 5000)" = welcome ]; do sleep 0.1; done
        echo "$AWS_BATCH_JOB_ID is connected"; sleep 600 & wait
      fi
      mkdir /tmp/nodes
      nc -ll -p 5000 -e sh -c 'read node; touch /tmp/nodes/$node; echo welcome' &
      until [ $(ls /tmp/nodes | wc -l) = $((AWS_BATCH_JOB_NUM_NODES - 1)) ]; do sleep 0.1; done
      echo $(ls /tmp/nodes) came to $AWS_BATCH_JOB_MAIN_NODE_INDEX in attempt $AWS_BATCH_JOB_ATTEMPT; sleep 1
      )sh" + then;
    return fmt::format(
        "nodeProperties: {{numNodes: {}, mainNode: 1, nodeRangeProperties: [{{targetNodes: ':', container: "
        "{{image: 'busybox:stable', command: [sh, -c, {}], vcpus: 0, {}}}}}]}}, ",
        nodes, Json(script).dump(), more);
  }

  void await_no_live_pod() {
    ASSERT_TRUE(eventually([&] {
      return std::ranges::none_of(history().of(), [](const PodLife& pod) { return pod.ended == PodLife::kNever; });
    }));
  }
};

TEST_F(Nodes, ConnectToTheMainOneAndAllRunAgainWhenItFails) {
  submit("a", gathering(3, "[ $AWS_BATCH_JOB_ATTEMPT = 2 ]") + "retryStrategy: {attempts: 2}");
  await_end("a", "Complete");
  await_no_live_pod();
  EXPECT_EQ(history().of("a").size(), 6);
  EXPECT_EQ(plugin({"logs", "a"}), "0 2 came to 1 in attempt 2\n");
  EXPECT_EQ(plugin({"logs", "a#1", "--attempt=1"}), "0 2 came to 1 in attempt 1\n");
  EXPECT_EQ(plugin({"logs", "a#2"}), "a#2 is connected\n");
  EXPECT_THAT(plugin({"describe", "a"}), HasSubstr("Nodes (3; the main one is 1)"));
  EXPECT_TRUE(
      eventually([&] { return at(parse_json(plugin({"describe", "a#0", "-o", "json"})), "attempts").size() == 2; }));
  EXPECT_THAT(plugin({"describe", "a#0"}), AllOf(HasSubstr("SUCCEEDED"), HasSubstr("Its main node has ended")));
  EXPECT_THAT(try_plugin({"logs", "a#0", "--failed"}).errors, HasSubstr("no child has failed"));
  EXPECT_THAT(try_plugin({"logs", "a#3"}).errors, HasSubstr("its numNodes is 3"));
  EXPECT_THAT(try_plugin({"terminate", "a#0"}).errors, HasSubstr("only logs and describe take a node"));
}

TEST_F(Nodes, OfTwoJobsThatFitOnlyOneAtATimeAllFinish) {
  start_operator({"--start-timeout=6s"});
  // The node has room for three such pods, so the two main nodes leave room for one more.
  const int64_t kibibytes =
      std::stoll(kubectl({"get", "nodes", "-o", "jsonpath={.items[0].status.allocatable.memory}"}));
  const std::string job =
      gathering(3, "", fmt::format("memory: {}", kibibytes / 1024 * 3 / 10)) + "dependsOn: [{jobId: gate}]";
  submit("a", job);
  submit("b", job);
  submit("gate", shell("true"));
  for (const char* name : {"a", "b"}) {
    await_end(name, "Complete", 300s);
    EXPECT_EQ(plugin({"logs", name}), "0 2 came to 1 in attempt 1\n");
  }
  EXPECT_GT(history().of().size(), 7) << "they did get in each other's way";
  await_no_live_pod();
}

using Task = RealNode;

TEST_F(Task, EndsWithItsFirstEssentialContainer) {
  submit("a", R"(ecsProperties: {taskProperties: [{volumes: [{name: data}], containers: [
    {name: work, image: 'busybox:stable', command: [sh, -c, 'sleep 2; cat /data/input; echo $AWS_EXECUTION_ENV'],
     mountPoints: [{sourceVolume: data, containerPath: /data}], dependsOn: [{containerName: fetch, condition: SUCCESS}]},
    {name: fetch, image: 'busybox:stable', essential: false, command: [sh, -c, 'echo fetched >/data/input'],
     mountPoints: [{sourceVolume: data, containerPath: /data}]},
    {name: crashes, image: 'busybox:stable', essential: false, command: ['false']},
    {name: server, image: 'busybox:stable', command: [sleep, '600'], stopTimeout: 1}]}]})");
  await_end("a", "Complete");
  EXPECT_EQ(plugin({"logs", "a"}), "fetched\nAWS_ECS_EC2\n");
  EXPECT_TRUE(eventually([&] { return history().of("a").back().ended != PodLife::kNever; })) << "the server is stopped";
}

}  // namespace
}  // namespace batchjob::test
