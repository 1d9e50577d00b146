#include "model/node_templates.h"
#include "model/pod_template.h"
#include "unit/world.h"

namespace batchjob::test {
namespace {

std::string nodes(int count, int main = 0) {
  return fmt::format("nodeProperties: {{numNodes: {}, mainNode: {}, nodeRangeProperties: [{{targetNodes: ':'}}]}}, ",
                     count, main);
}

class Nodes : public World {
 protected:
  void start_all(const std::vector<std::string>& pods) {
    for (const std::string& pod : pods) start(pod);
  }
  /// Each pod that has been told to stop obeys.
  void obey_stops() {
    for (const std::string& pod : live()) {
      report(pod, [](ObservedPod& seen) { seen.terminal = seen.stop.has_value(); });
    }
  }
  Phase phase_of_node(const std::string& job, Index node) { return children(job).node_at(node, {}, nullptr).phase; }
};

TEST_F(Nodes, TheMainOneStartsFirstAndAloneDecides) {
  submit("a", nodes(3, 1));
  EXPECT_THAT(live(), ElementsAre("a:0"));
  start("a:0");
  EXPECT_THAT(live(), ElementsAre("a#0", "a#2", "a:0"));
  EXPECT_EQ(launches.back().node->main_address, "10.0.0.1");
  start_all({"a#0", "a#2"});
  end("a#0", 9);
  restart();
  EXPECT_THAT(live(), ElementsAre("a#2", "a:0")) << "a node that has ended is not created again";
  end("a:0");
  EXPECT_EQ(field("a", "phase"), "SUCCEEDED");
  obey_stops();
  EXPECT_THAT(live(), IsEmpty());
  EXPECT_EQ(phase_of_node("a", 0), Phase::Failed);
  EXPECT_EQ(phase_of_node("a", 2), Phase::Succeeded);
}

TEST_F(Nodes, ARetryWaitsUntilAllHaveStoppedAndCostsCountEach) {
  submit("a", nodes(2) + "retryStrategy: {attempts: 2}");
  start_all({"a:0", "a#1"});
  pass(10s);
  end("a:0", 1);
  EXPECT_THAT(live(), ElementsAre("a#1"));
  obey_stops();
  EXPECT_EQ(at(status("a"), "usage", "vcpuSeconds"), 20);
  start("a:0");
  EXPECT_THAT(live(), ElementsAre("a#1", "a:0"));
  EXPECT_EQ(launches.back().attempt, 2);
}

TEST_F(Nodes, VcpusAreClaimedForAllOrNoneThroughARestart) {
  environment("env", "computeResources: {maxvCpus: 4}");
  queue("q", "computeEnvironmentOrder: [{computeEnvironment: env}]");
  submit("a", nodes(3) + "jobQueue: q");
  submit("b", nodes(2) + "jobQueue: q");
  submit("huge", nodes(5) + "jobQueue: q");
  restart();
  EXPECT_THAT(live(), ElementsAre("a:0"));
  EXPECT_THAT(field("huge", "statusReason"), HasSubstr("needs 5 vCPUs and can never fit"));
  start("a:0");
  EXPECT_THAT(live(), ElementsAre("a#1", "a#2", "a:0"));
}

TEST_F(Nodes, ThatCannotAllBePlacedGoWithNoAttemptUsed) {
  submit("a", nodes(3));
  start_all({"a:0", "a#1"});
  report("a#2",
         [](ObservedPod& pod) { pod.obstacle = {Obstacle::Kind::NoNode, {Cause::Kind::Unschedulable, "full"}}; });
  pass(limits.start_timeout - 1s);
  EXPECT_THAT(stops, IsEmpty());
  notes_stick = false;
  pass(1s);
  EXPECT_EQ(stops.size(), 3);
  for (const std::string& pod : live()) end(pod, 143);
  EXPECT_EQ(field("a", "statusReason"),
            "Waiting to try again, with no attempt used: its 3 nodes could not all be placed: full");
  EXPECT_THAT(live(), IsEmpty());
  pass(limits.start_timeout);
  EXPECT_THAT(live(), ElementsAre("a:0"));
  EXPECT_EQ(launches.back().attempt, 1);
}

TEST_F(Nodes, OneThatIsInvalidFailsTheJobAtOnce) {
  submit("a", nodes(2));
  create_result = {plan::PodNotCreated::Why::Invalid, "a bad image"};
  start("a:0");
  obey_stops();
  EXPECT_EQ(field("a", "phase"), "FAILED");
  EXPECT_THAT(field("a", "statusReason"), HasSubstr("a bad image"));
}

TEST_F(Nodes, ARestoreStartsThemAllAgain) {
  submit("a", nodes(2));
  start("a:0");
  end("a#1");
  restart([this] { restore("a"); });
  start("a:0");
  EXPECT_THAT(live(), ElementsAre("a#1", "a:0"));
}

Json template_of(const std::string& spec) { return build_pod_template(yaml("{" + spec + "}"), {}); }

TEST(NodeTemplates, FollowTheInnerRangeAndItsOverride) {
  Json main = template_of(R"(nodeProperties: {numNodes: 2, mainNode: 0, nodeRangeProperties: [
      {targetNodes: 1, container: {image: inner}}, {targetNodes: '0:', container: {image: outer, command: [a]}}]},
    nodeOverrides: {numNodes: 5, nodePropertyOverrides: [{targetNodes: '3:', containerOverrides: {command: [b]}}]})");
  main["spec"]["nodeSelector"]["flavor"] = "spot";
  const NodeTemplates others = take_node_templates(main).value();
  EXPECT_THAT(main.dump(), Not(HasSubstr("NODE_TEMPLATES")));
  std::vector<std::string> groups;
  for (const auto& [which, pod] : others.groups) {
    const Json& container = at(pod, "spec", "containers").at(0);
    groups.push_back(
        fmt::format("{} {} {}", which.to_string(), text(container, "image"), at(container, "args").dump()));
    EXPECT_EQ(text(pod, "spec", "nodeSelector", "flavor"), "spot");
  }
  EXPECT_THAT(groups, ElementsAre("1 inner null", R"(2 outer ["a"])", R"(3-4 outer ["b"])"));
}

TEST(NodeTemplates, TakeAnOpenEndForTheLastNode) {
  Json main = template_of(R"(nodeProperties: {numNodes: 4, mainNode: 0, nodeRangeProperties: [
      {targetNodes: '2:', container: {image: inner}}, {targetNodes: '0:3', container: {image: outer}}]})");
  const NodeTemplate last = take_node_templates(main).value().groups.back();
  EXPECT_EQ(last.nodes.to_string(), "2-3");
  EXPECT_EQ(text(at(last.pod_template, "spec", "containers").at(0), "image"), "inner");
}

TEST(NodeTemplates, NameWhatDoesNotFit) {
  const auto ranges = [](const char* list) {
    return fmt::format("nodeProperties: {{numNodes: 4, mainNode: 0, nodeRangeProperties: [{}]}}", list);
  };
  for (const auto& [spec, words] : std::map<std::string, std::string>{
           {ranges("{targetNodes: '0:2'}"), "node 3 is in no targetNodes"},
           {ranges("{targetNodes: '0:2'}, {targetNodes: '2:3'}"), "0:2 and 2:3 overlap"},
           {ranges("{targetNodes: ':'}, {targetNodes: '4:'}"), "4: has none of the 4 nodes"},
           {nodes(2, 2), "mainNode is 2"},
           {nodes(2) + "arrayProperties: {size: 2}", "an array cannot be"},
           {nodes(2) + "containerOverrides: {command: [a]}", "use nodeOverrides"},
           {"containerProperties: {image: x}, nodeOverrides: {numNodes: 2}", "applies only to nodeProperties"}}) {
    const auto build = [&given = spec] { template_of(given); };
    EXPECT_THAT(build, ::testing::ThrowsMessage<InputError>(HasSubstr(words))) << spec;
  }
}

}  // namespace
}  // namespace batchjob::test
