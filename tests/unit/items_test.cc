// How jobs get their items and their prerequisites' outputs.
#include "model/make_pod.h"
#include "model/pod_template.h"
#include "model/read_pod.h"
#include "support/pod_facts.h"
#include "unit/world.h"

namespace batchjob::test {
namespace {

const std::string kFromSheet = "arrayProperties: {items: {configMap: {name: s, key: sheet.csv}}}, ";
const std::string kScatter = "arrayProperties: {items: {jobId: list}}, dependsOn: [{jobId: list}]";

class JobsWithItems : public World {
 protected:
  /// Of the first child in the last pod.
  std::vector<std::string> last_values() { return launches.back().variables->own.rows.at(0); }
  std::string last_variable(const std::string& name) { return launches.back().variables->shared.at(name); }
};

TEST_F(JobsWithItems, WaitForTheirSheetAndKeepTheirCopy) {
  submit("a", "arrayProperties: {items: {configMap: {name: s, key: sheet.csv}}, parallelism: 1}");
  EXPECT_EQ(field("a", "waitingFor"), "Items");
  EXPECT_EQ(field("a", "progress"), "0/?");
  sheet("s", "name,path\nx,1\ny,2\n");
  EXPECT_THAT(last_values(), ElementsAre("x", "1"));
  sheet("s", "name,path\nother,0\n");
  restart([&] { end("a:0"); });
  EXPECT_THAT(last_values(), ElementsAre("y", "2"));
  EXPECT_EQ(at(status("a"), "size"), 2);
  EXPECT_EQ(children("a").name_of(1), "y");
}

TEST_F(JobsWithItems, FailOnABadSheetAndReadItAgainAtARerun) {
  sheet("s", "name,path\nx,1\ny\n");
  submit("a", kFromSheet);
  submit("b", "arrayProperties: {items: {jobId: a}}, dependsOn: [{jobId: a, type: N_TO_N}]");
  EXPECT_THAT(field("a", "statusReason"), StartsWith("arrayProperties.items: sheet.csv: line 3:"));
  EXPECT_EQ(field("b", "failedBy"), "a");
  EXPECT_FALSE(status("b").contains("failedIndexes"));
  sheet("s", "name,path\nx,1\ny,2\n");
  edit("a", "rerun: 1");
  end("a:1");
  EXPECT_THAT(live(), ElementsAre("a:0", "b:1"));
  EXPECT_THAT(last_values(), ElementsAre("y", "2"));
}

TEST_F(JobsWithItems, MayBePointedAtAnotherSheetUntilTheyHaveOne) {
  sheet("right", "name\nx\n");
  submit("a", kFromSheet);
  edit("a", "rerun: 1, arrayProperties: {items: {configMap: {name: right}}}");
  EXPECT_THAT(last_values(), ElementsAre("x"));
}

TEST_F(JobsWithItems, RunNothingWithoutTheirCopy) {
  sheet("s", "name\nx\ny\n");
  submit("a", kFromSheet + "suspend: true");
  restart([&] { pages.clear(); });
  edit("a", "suspend: false");
  EXPECT_THAT(live(), IsEmpty());
  EXPECT_EQ(field("a", "waitingFor"), "Items");
}

TEST_F(JobsWithItems, ReadThoseOfAPrerequisiteThatEndedBeforeARestart) {
  sheet("s", "name\nx\ny\n");
  submit("a", kFromSheet);
  end("a:0", 1);
  end("a:1");
  restart();
  submit("b", "arrayProperties: {items: {jobId: a}}, dependsOn: [{jobId: a, type: N_TO_N}]");
  EXPECT_THAT(last_values(), ElementsAre("y"));
  restart();
  submit("c", "dependsOn: [{jobId: 'a:y'}]");
  submit("d", "dependsOn: [{jobId: 'a:x'}]");
  submit("e", "dependsOn: [{jobId: 'a:z'}]");
  EXPECT_THAT(live(), ElementsAre("b:1", "c:0"));
  EXPECT_EQ(field("d", "failedBy"), "a");
  EXPECT_THAT(field("e", "statusReason"), HasSubstr("names \"z\" of a"));
}

TEST_F(JobsWithItems, LookANameUpAgainInNewItems) {
  sheet("s", "name\nx\ny\n");
  submit("a", kFromSheet + "cancel: {reason: wrong sheet, indexes: 0-1}");
  submit("b", "arrayProperties: {items: {jobId: a}}, dependsOn: [{jobId: a, type: N_TO_N}]");
  submit("c", "dependsOn: [{jobId: 'b:y'}]");
  remove("a");
  sheet("s", "name\ny\nx\n");
  submit("a", kFromSheet);
  edit("b", "rerun: 1");
  for (const char* child : {"a:0", "a:1", "b:1"}) end(child);
  EXPECT_THAT(live(), ElementsAre("b:0"));
  end("b:0");
  EXPECT_THAT(live(), ElementsAre("c:0"));
}

TEST_F(JobsWithItems, MustFitTheirNToNPrerequisites) {
  submit("a", kFromSheet);
  submit("b", "arrayProperties: {size: 3}, dependsOn: [{jobId: a, type: N_TO_N}]");
  EXPECT_EQ(field("b", "phase"), "PENDING");
  sheet("s", "name\nx\ny\n");
  EXPECT_THAT(field("b", "statusReason"), HasSubstr("this job's is 3 and that of a is 2"));
}

TEST_F(JobsWithItems, AreNotFailedWholeByAnOrderForOneChild) {
  submit("a", kFromSheet + "cancel: {reason: r, indexes: '0'}");
  sheet("s", "name\nx\ny\n");
  EXPECT_THAT(live(), ElementsAre("a:1"));
}

TEST_F(JobsWithItems, FillAPackOnlyAsFarAsOneVariableHoldsTheirValues) {
  std::string rows = "name\n";
  for (int row = 0; row < 10; ++row) rows += std::string(15'000, 'x') + '\n';
  sheet("s", rows);
  submit("a", "arrayProperties: {items: {configMap: {name: s, key: sheet.csv}}, packing: {childrenPerPod: 10}}");
  EXPECT_EQ(launches.front().pack->children.size(), 4);
  size_t children = 0;
  for (const Launch& launch : launches) children += launch.variables->own.rows.size();
  EXPECT_EQ(children, 10);
}

TEST_F(JobsWithItems, ScatterAsWidelyAsAnOutputSaysAndAnewAfterAForcedRerun) {
  submit("list");
  submit("scatter", kScatter);
  submit("gather", "dependsOn: [{jobId: scatter}]");
  end_with("list", {{"size", " 2"}});
  end("scatter:0");
  end("scatter:1");
  end("gather:0");

  for (const char* job : {"list", "scatter", "gather"}) edit(job, "rerun: 1, rerunIndexes: all");
  end_with("list", {{"size", "0"}});
  EXPECT_EQ(pick(status("scatter"), {"phase", "progress", "size", "succeededIndexes"}),
            yaml("{phase: SUCCEEDED, progress: 0/0, size: 0}"));
  EXPECT_THAT(live(), ElementsAre("gather:0"));

  for (const char* job : {"list", "scatter"}) edit(job, "rerun: 2");
  end_with("list", {{"size", "3"}});
  EXPECT_THAT(live(), ElementsAre("gather:0", "scatter:0", "scatter:1", "scatter:2"));
  EXPECT_EQ(launches.back().pod.attempt().ordinal, 1) << "no pod may take an earlier one's name";
}

TEST_F(JobsWithItems, DoNotMixResultsFromTwoSizes) {
  submit("list");
  submit("scatter", kScatter);
  end_with("list", {{"size", "2"}});
  end("scatter:0");
  end("scatter:1", 1);
  edit("list", "rerun: 1, rerunIndexes: all");
  end_with("list", {{"size", "3"}});
  edit("scatter", "rerun: 1");
  EXPECT_THAT(field("scatter", "statusReason"), HasSubstr("rerun with rerunIndexes: all"));
  edit("scatter", "rerun: 2, rerunIndexes: all");
  EXPECT_EQ(live().size(), 3);
}

TEST_F(JobsWithItems, WithNoneStillWaitForTheirOtherPrerequisites) {
  submit("list");
  submit("other");
  submit("scatter", "arrayProperties: {items: {jobId: list}}, dependsOn: [{jobId: list}, {jobId: other}]");
  end_with("list", {{"size", "0"}});
  EXPECT_EQ(field("scatter", "phase"), "PENDING");
  end("other:0");
  EXPECT_TRUE(announced("scatter"));
  EXPECT_THAT(jobs_of("scatter"), IsEmpty());
}

TEST_F(JobsWithItems, FailByNameForAnOutputThatIsMissingOrNoSize) {
  submit("list");
  submit("scatter", kScatter);
  submit("taker", "dependsOn: [{jobId: list, outputs: [manifest]}]");
  end_with("list", {{"size", "many"}});
  EXPECT_THAT(field("scatter", "statusReason"),
              HasSubstr("size of list must be a number from 0 to 100000, not \"many\""));
  EXPECT_EQ(field("taker", "statusReason"), "list has no output manifest; it has size");
  EXPECT_EQ(launches.size(), 1);
}

TEST_F(JobsWithItems, KeepTheOutputsOfAPrerequisiteThatIsDeleted) {
  submit("list", "runId: r");
  submit("taker", "runId: r, suspend: true, dependsOn: [{jobId: list, outputs: [manifest]}]");
  end_with("list", {{"manifest", "m.json"}, {"other", "x"}});
  EXPECT_EQ(at(status("list"), "outputs"), yaml("{manifest: m.json, other: x}"));
  remove("list");
  restart();
  edit("taker", "suspend: false");
  EXPECT_EQ(last_variable("BATCHJOB_INPUT_MANIFEST"), "m.json");
  EXPECT_EQ(last_variable("BATCHJOB_RUN_ID"), "r");
}

TEST_F(JobsWithItems, LearnWhichPrerequisitesFailed) {
  submit("a", "arrayProperties: {size: 2}");
  submit("b");
  submit("each", "arrayProperties: {size: 2}, dependsOn: [{jobId: a, type: N_TO_N, condition: FINISHED}]");
  submit("report", "dependsOn: [{jobId: a, condition: FINISHED}, {jobId: b, condition: FINISHED}]");
  end("a:0");
  EXPECT_THAT(last_values(), ElementsAre(""));
  end("a:1", 1);
  EXPECT_THAT(last_values(), ElementsAre("a:1"));
  end("b:0", 1);
  EXPECT_EQ(last_variable("BATCHJOB_FAILED_PREREQUISITES"), "a b");
}

TEST(LateParameters, ReferToVariablesAndOutrankTheSpecs) {
  const Json spec = yaml(R"({containerProperties: {command: ['Ref::path', 'Ref::list', 'Ref::plain']},
      parameters: {path: default, plain: p}, dependsOn: [{jobId: a, outputs: [list]}]})");
  EXPECT_EQ(at(at(build_pod_template(spec, {}, {"ITEM_PATH"}), "spec", "containers").at(0), "args"),
            Json({"$(ITEM_PATH)", "$(BATCHJOB_INPUT_LIST)", "p"}));
  EXPECT_THAT(error_of([&] { build_pod_template(spec, {}, {"ITEM_LIST"}); }), HasSubstr("takes the output list"));
}

TEST(Outputs, AreKeyValueLinesOfATerminationMessageThatWasNotCutShort) {
  Json pod = make_pod({.job = {"ns", "a", "uid"}}, "uid", yaml("{spec: {containers: [{name: main}]}}"), {}, "");
  const auto seen_with = [&](const std::string& message) {
    pod["status"] = main_container("Succeeded", "terminated", {{"exitCode", 0}, {"message", message}});
    return read_pod(pod, identify_pod(pod).value());
  };
  EXPECT_EQ(variable_of(pod, "BATCHJOB_OUTPUT"), "/dev/termination-log");
  EXPECT_EQ(seen_with("a=1\r\nsome words\nb=x=y \n\na=2").outputs, (Outputs{{"a", "2"}, {"b", "x=y "}}));
  EXPECT_FALSE(seen_with("a=" + std::string(4093, 'x')).exit->cause);
  EXPECT_THAT(to_text(seen_with(std::string(4096, 'x')).exit->cause.value()), HasSubstr("less than 4096 bytes"));
}

}  // namespace
}  // namespace batchjob::test
