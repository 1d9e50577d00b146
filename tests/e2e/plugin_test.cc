#include "support/scenario.h"

namespace batchjob::test {
namespace {

using ::testing::ContainsRegex;

class Plugin : public Scenario {
 protected:
  void submit_by_flags(const std::string& name, std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"submit", name, "--image=stand-in"});
    EXPECT_EQ(plugin(flags), "batchjob.batchjob.dev/" + name + " created\n");
  }
};

TEST_F(Plugin, SubmitsAwsRequestsAndAnswersAsAwsDoes) {
  const auto submit_file = [&](const char* name) {
    return parse_json(plugin({"submit", "-f", fmt::format(REPO "/examples/aws/{}.json", name), "-o", "json"}));
  };
  EXPECT_EQ(at(submit_file("queue"), "jobQueueName"), "ProdQueue");
  EXPECT_THAT(try_plugin({"submit", "-f", REPO "/examples/aws/queue.json"}).errors,
              HasSubstr("ProdQueue already exists"));
  EXPECT_EQ(at(submit_file("definition"), "revision"), 1);
  EXPECT_THAT(text(submit_file("definition"), "jobDefinitionArn"), ::testing::EndsWith(":job-definition/Greet:2"));
  const Json first = submit_file("job");
  EXPECT_EQ(at(first, "jobName"), "Greeting");
  EXPECT_NE(at(submit_file("job"), "jobId"), at(first, "jobId"));
  EXPECT_THAT(plugin({"wait", "--all"}), HasSubstr(text(first, "jobId") + " SUCCEEDED 2/2\n"));
  EXPECT_EQ(at(status(text(first, "jobId")), "jobDefinition"), "Greet:2");
}

TEST_F(Plugin, ADryRunOrAMistakeInAnyDocumentChangesNothing) {
  const std::string two = cluster().files.write(
      "two.yaml", "jobName: a\njobDefinition: d\n---\njobName: b\njobDefinition: d\narrayProperties: {size: 0}");
  EXPECT_THAT(try_plugin({"submit", "-f", two}).errors, HasSubstr("must be from 1 to 100000"));
  EXPECT_THAT(plugin({"submit", "a", "--image=x", "--dry-run=server"}), HasSubstr("(server dry run)"));
  const Json shown = yaml(plugin({"submit", "a", "--image=x", "--memory=2Gi", "--depends-on=b:N_TO_N:FINISHED",
                                  "--array-size=2", "--dry-run", "-o", "yaml", "--", "echo", "-n", "007"}));
  EXPECT_EQ(at(shown, "spec"),
            yaml(R"({arrayProperties: {size: 2}, dependsOn: [{jobId: b, type: N_TO_N, condition: FINISHED}],
      containerProperties: {image: x, command: [echo, -n, "007"], resourceRequirements: [{type: MEMORY, value: "2048"}]}})"));
  EXPECT_THAT(get("batchjobs"), IsEmpty());
}

TEST_F(Plugin, ConvertedFilesApplyAndRun) {
  Command convert = cluster().command({"kubectl", "batchjob", "convert", REPO "/examples/aws/job.json",
                                       REPO "/examples/aws/queue.json", REPO "/examples/aws/definition.json"});
  convert.environment["KUBECONFIG"] = "/nowhere";
  kubectl({"apply", "-f", cluster().files.write("converted.yaml", output_of(convert))});
  EXPECT_EQ(try_plugin({"wait", "--all"}).exit_code, 0);
}

TEST_F(Plugin, NamesEachRequestThatItCannotConvertAndCanTakeTheRest) {
  const std::string file = cluster().files.write("export.json", R"({"jobDefinitions": [
      {"jobDefinitionName": "peel", "containerProperties": {"image": "x"}},
      {"jobDefinitionName": "swarm", "nodeProperties": {"numNodes": 2}},
      {"jobDefinitionName": "pair", "ecsProperties": {"taskProperties": [{"pidMode": "task"}]}},
      {"jobDefinitionName": "core", "containerProperties": {"image": "x"}}]})");
  const auto names_both = AllOf(HasSubstr("export.json:3: swarm: "), HasSubstr("export.json:4: pair: "));
  const CommandResult refused = try_plugin({"convert", file});
  EXPECT_EQ(refused.exit_code, 1);
  EXPECT_EQ(refused.output, "");
  EXPECT_THAT(refused.errors, AllOf(names_both, HasSubstr("--skip-invalid")));
  const CommandResult rest = try_plugin({"convert", file, "--skip-invalid", "-o", "json"});
  EXPECT_THAT(rest.errors, names_both);
  EXPECT_EQ(rest.output, parse_json(rest.output).dump(2) + '\n');
  kubectl({"apply", "-f", cluster().files.write("rest.json", rest.output)});
  EXPECT_EQ(get("batchjobdefinitions").size(), 2);
}

/// Child 1 of a fails unless it has 2 vCPUs, and takes its successors in b and c with it.
class PluginAfterAFailure : public Plugin {
 protected:
  void SetUp() override {
    Plugin::SetUp();
    script([](const PodLife& pod) {
      return Fate{.exit_code = pod.job == "a" && pod.index == 1 && pod.vcpus < 2 ? 3 : 0};
    });
    submit_by_flags("a", {"--array-size=3"});
    submit_by_flags("b", {"--array-size=3", "--depends-on=a:N_TO_N"});
    submit_by_flags("c", {"--depends-on=b"});
    failed = try_plugin({"wait", "a", "b", "c"});
  }

  CommandResult failed;
};

TEST_F(PluginAfterAFailure, WaitSaysSoAndExitsWith1) {
  EXPECT_EQ(failed.exit_code, 1);
  EXPECT_THAT(failed.output,
              AllOf(HasSubstr("a FAILED 2/3, 1 failed: Array Child Job failed\n"), Not(HasSubstr("\x1B"))));
}

TEST_F(PluginAfterAFailure, DescribeShowsTheCauseAndWhatToDo) {
  EXPECT_THAT(plugin({"describe", "a"}),
              AllOf(ContainsRegex("SUCCEEDED +2 +children 0,2\n"), HasSubstr("(exit code 3)"),
                    HasSubstr("on node stand-in"), HasSubstr("kubectl batchjob rerun a -n " + ns)));
  EXPECT_THAT(plugin({"describe", "b"}),
              AllOf(ContainsRegex("a \\(N_TO_N\\) +FAILED +2/3"), HasSubstr("kubectl batchjob describe a")));
  EXPECT_THAT(plugin({"describe", "a:1"}),
              AllOf(ContainsRegex("attempt 1 +FAILED +exit code 3"), HasSubstr("-1-0 on node stand-in")));
}

TEST_F(PluginAfterAFailure, ListShowsEachJob) {
  EXPECT_THAT(plugin({"list"}), ContainsRegex("\nb +FAILED +2/3 +0 +1 "));
  EXPECT_EQ(at(parse_json(plugin({"list", "-o", "json", "--phase=failed"})), "items").size(), 3);
  EXPECT_THAT(plugin({"list", "-A"}), HasSubstr(ns));
}

TEST_F(PluginAfterAFailure, GraphDrawsThePipelineInEachFormat) {
  EXPECT_THAT(plugin({"graph"}), ContainsRegex("^a .*\n└─ b .*← a \\(N_TO_N\\)\n   └─ c "));
  EXPECT_THAT(plugin({"graph", "b", "-o", "mermaid"}),
              AllOf(HasSubstr("n1 -->|\"N_TO_N\"| n2"), HasSubstr("n2 --> n3")));
  EXPECT_THAT(plugin({"graph", "-o", "dot"}), HasSubstr("n1 -> n2 [label=\"N_TO_N\"]"));
}

TEST_F(PluginAfterAFailure, RerunRunsOnlyTheFailedChild) {
  // With the operator away, c's failure still stands, and must not be taken for its end.
  running_operator.reset();
  plugin({"rerun", "a", "--vcpus=2"});
  EXPECT_THAT(try_plugin({"wait", "c", "--timeout=1s"}).errors, HasSubstr("timed out"));
  start_operator();
  EXPECT_THAT(plugin({"wait", "c"}), HasSubstr("c SUCCEEDED 1/1"));
  EXPECT_THAT(history().indexes_of("a"), ElementsAre(0, 1, 1, 2));
  EXPECT_THAT(plugin({"terminate", "a"}), HasSubstr("unchanged"));
  EXPECT_THAT(try_plugin({"rerun", "a"}).errors, HasSubstr("has succeeded"));
}

TEST_F(Plugin, SuspendsCancelsAndTerminates) {
  script(hold);
  submit_by_flags("a", {"--array-size=6", "--parallelism=1"});
  await("a", "phase: RUNNING");
  plugin({"suspend", "bj/a"});
  await_reason("a", "Suspended");
  EXPECT_THAT(plugin({"describe", "a"}), HasSubstr("kubectl batchjob resume a"));
  EXPECT_THAT(try_plugin({"cancel", "a:2"}).errors, HasSubstr("have a node go on"));
  plugin({"cancel", "a:4-5", "--reason=too \x1B[31mslow"});
  await("a", "failedIndexes: '2,4-5'");
  EXPECT_THAT(plugin({"describe", "a"}), AllOf(HasSubstr("slow"), Not(HasSubstr("\x1B"))));
  EXPECT_THAT(try_plugin({"terminate", "a", "a:6"}).errors, HasSubstr("has no child 6"));
  plugin({"terminate", "a", "--dry-run"});
  EXPECT_FALSE(at(get("batchjobs", "a"), "spec").contains("terminate"));
  plugin({"resume", "a"});
  plugin({"terminate", "a"});
  EXPECT_THAT(try_plugin({"wait", "a"}).output, HasSubstr("a FAILED 0/6, 6 failed: Terminated by a user"));
  script(succeed);
  plugin({"rerun", "a"});
  EXPECT_EQ(try_plugin({"wait", "a"}).exit_code, 0);
}

TEST_F(Plugin, DescribeAdvisesByWhatAJobWaitsFor) {
  plugin({"submit", "undefined", "--job-definition=d"});
  submit_by_flags("unqueued", {"--queue=q"});
  submit_by_flags("patient", {"--depends-on=node"});
  for (const char* name : {"undefined", "unqueued", "patient"}) await_reason(name, "does not exist yet");
  EXPECT_THAT(plugin({"describe", "undefined"}), HasSubstr("kubectl get batchjobdefinitions"));
  EXPECT_THAT(plugin({"describe", "unqueued"}), HasSubstr("kubectl get bjq,bce"));
  EXPECT_THAT(plugin({"describe", "patient"}), Not(HasSubstr("describe pods")))
      << "whatever its prerequisite is called";
}

TEST_F(Plugin, DrawsBarsInColourOnATerminal) {
  script([](const PodLife&) { return Fate{.runs_for = 400ms}; });
  submit_by_flags("a", {"--array-size=8", "--parallelism=1"});
  Command on_terminal = cluster().command({"/usr/bin/script", "-qec", "kubectl batchjob wait a -n " + ns, "/dev/null"});
  on_terminal.environment.insert({{"TERM", "xterm"}, {"NO_COLOR", ""}});
  EXPECT_THAT(output_of(on_terminal),
              AllOf(HasSubstr("█░"), HasSubstr(" left"), HasSubstr("\x1B[32mSUCCEEDED"), HasSubstr("\x1B[1A")));
}

TEST_F(Plugin, NamesStayTextAndMistakesGetAHint) {
  submit_by_flags("alpha", {});
  for (const char* name : {"..", "alpha/status", "alpha?x=y", "a,b"}) {
    EXPECT_THAT(try_plugin({"logs", name}).errors, HasSubstr("there is no job"));
  }
  EXPECT_THAT(try_plugin({"describe", "alhpa"}).errors, HasSubstr("did you mean alpha?"));
  EXPECT_THAT(try_plugin({"submit", "c", "--image=x", "--queue=q"}).errors, HasSubstr("there is no jobQueue q yet"));
  EXPECT_THAT(try_plugin({"lst"}).errors, HasSubstr("did you mean list?"));
  EXPECT_THAT(try_plugin({"wait", "alpha", "--timout=1"}).errors, HasSubstr("did you mean --timeout?"));
  EXPECT_THAT(try_plugin({"submit", "b", "--image=x", "--depends-on=alpah"}).errors,
              HasSubstr("there is no job alpah yet"));
}

TEST_F(Plugin, CompletesThroughKubectl) {
  submit_by_flags("alpha", {});
  const auto offered = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"kubectl", "__complete", "batchjob"});
    return output_of(cluster().command(words));
  };
  EXPECT_THAT(offered({"re"}), AllOf(HasSubstr("rerun\t"), HasSubstr("resume\t"), Not(HasSubstr("list"))));
  EXPECT_THAT(offered({"wait", "-n", ns, "a"}), StartsWith("alpha\n"));
  EXPECT_THAT(offered({"graph", "-o", "m"}), StartsWith("mermaid\n"));
  EXPECT_THAT(offered({"logs", "--fa"}), StartsWith("--failed\t"));
}

}  // namespace
}  // namespace batchjob::test
