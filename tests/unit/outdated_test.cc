// What reruns do to results that stand, and how the record says so.
#include "cli/job_table.h"
#include "client/pipeline.h"
#include "unit/job_objects.h"
#include "unit/world.h"

namespace batchjob::test {
namespace {

class TrueRecord : public World {
 protected:
  std::string outdated(const std::string& job) {
    return text(element_with(at(status(job), "conditions"), "type", "Outdated"), "message");
  }

  /// Child 1 of `a` has failed, and the report has run.
  void run_pipeline() {
    submit("a", "arrayProperties: {size: 2}");
    submit("b", "arrayProperties: {size: 2}, dependsOn: [{jobId: a, type: N_TO_N}]");
    submit("report", "dependsOn: [{jobId: b, condition: FINISHED}]");
    end("a:0");
    end("a:1", 1);
    end("b:0");
    end("report:0");
  }
};

TEST_F(TrueRecord, AGatherIsOutdatedByARerunUntilItRunsAgain) {
  run_pipeline();
  edit("a", "rerun: 1");
  end("a:1");
  end("b:1");
  restart();
  EXPECT_EQ(outdated("b"), "") << "its child 0 ran on a result that still stands";
  EXPECT_EQ(field("report", "statusReason"), "Outdated: it ran before b was rerun");
  edit("report", "rerun: 1, rerunIndexes: all");
  end("report:0");
  EXPECT_EQ(outdated("report"), "");
}

TEST_F(TrueRecord, AForcedChildOutdatesOnlyItsOwnSuccessor) {
  submit("a", "arrayProperties: {size: 3}");
  submit("b", "arrayProperties: {size: 3}, dependsOn: [{jobId: a, type: N_TO_N}]");
  for (const char* child : {"a:0", "a:1", "b:0"}) end(child);
  edit("a", "rerun: 1, rerunIndexes: 1");
  EXPECT_THAT(live(), ::testing::UnorderedElementsAre("a:1", "a:2", "b:1"));
  end("b:1");
  EXPECT_EQ(outdated("b"), "1 of 3 children ran before a was rerun");
}

TEST_F(TrueRecord, AForcedChildThatIsRunningRunsAgainWhenItEnds) {
  submit("a");
  submit("b", "dependsOn: [{jobId: a}]");
  start("a:0");
  edit("a", "rerun: 1, rerunIndexes: all");
  restart([&] { end("a:0"); });
  EXPECT_THAT(live(), ElementsAre("a:0"));
  end("a:0");
  EXPECT_THAT(live(), ElementsAre("b:0"));
}

TEST_F(TrueRecord, ANewCommandOutdatesASuccessButMoreMemoryDoesNot) {
  submit("a", "containerProperties: {command: [old]}");
  end("a:0");
  edit("a", "rerun: 1, containerOverrides: {resourceRequirements: [{type: MEMORY, value: 9}]}");
  EXPECT_EQ(outdated("a"), "");
  restart([&] { edit("a", "rerun: 2, containerProperties: {command: [new]}"); });
  EXPECT_EQ(outdated("a"), "it ran before its spec was changed");
  EXPECT_THAT(live(), IsEmpty());
  edit("a", "rerun: 3, rerunIndexes: all");
  EXPECT_EQ(outdated("a"), "");
}

TEST_F(TrueRecord, AMistypedPrerequisiteIsMendedInPlace) {
  submit("a");
  submit("b", "dependsOn: [{jobId: typo}]");
  submit("c", "dependsOn: [{jobId: a, condition: FAILED}]");
  submit("d", "dependsOn: [{jobId: d}, {jobId: typo}]");
  end("a:0");
  edit("b", "rerun: 1, dependsOn: null");
  edit("c", "rerun: 1, dependsOn: [{jobId: a}]");
  restart([&] { edit("d", "rerun: 1, dependsOn: [{jobId: a}]"); });
  EXPECT_THAT(live(), ElementsAre("b:0", "c:0", "d:0"));
}

TEST_F(TrueRecord, APodFromBeforeAMendDoesNotRunAheadOfTheNewPrerequisite) {
  submit("a");
  submit("b");
  edit("b", "rerun: 1, dependsOn: [{jobId: a}]");
  EXPECT_THAT(live(), ElementsAre("a:0"));
  end("a:0");
  EXPECT_THAT(live(), ElementsAre("b:0"));
}

TEST_F(TrueRecord, ANewCommandOutdatesASuccessThatToleratedFailures) {
  submit("a", "arrayProperties: {size: 2, toleratedFailures: 1}, containerProperties: {command: [old]}");
  end("a:0");
  end("a:1", 1);
  edit("a", "rerun: 1, containerProperties: {command: [new]}");
  EXPECT_EQ(outdated("a"), "1 of 2 children ran before its spec was changed");
}

TEST_F(TrueRecord, ARerunOfARunForcesWhatItWouldOutdate) {
  using Role = client::RerunCandidate::Role;
  run_pipeline();
  const std::array jobs = {children("report"), children("b"), children("a")};
  const auto steps_for = [&](const std::vector<client::RerunCandidate>& candidates) {
    std::vector<std::string> steps;
    for (const client::RerunStep& step : plan_rerun(candidates, client::Outdating::RunAgain)) {
      steps.push_back(candidates[step.candidate].children->job.id.name + ':' + step.indexes.to_string());
    }
    return steps;
  };
  const auto& [report, b, a] = jobs;
  EXPECT_THAT(steps_for({{&report, Role::Selected}, {&b, Role::Selected}, {&a, Role::Selected}}),
              ElementsAre("a:", "report:0"));
  EXPECT_THAT(steps_for({{&report, Role::Other}, {&b, Role::Other}, {&a, Role::Named, IndexSet::parse("0").value()}}),
              ElementsAre("a:0", "b:0", "report:0"));
}

TEST(JobTable, NamesTheJobThatFailedTheOthers) {
  const client::JobSummary a(batch_job("a", "runId: r", kFailed + ", statusReason: own"));
  const client::JobSummary b(batch_job("b", "runId: r", kFailed + ", failedBy: a"));
  const client::JobSummary c(batch_job("c", "runId: r", kFailed + ", failedBy: b"));
  const cli::JobSummaries jobs = {&a, &b, &c};
  const std::vector<cli::Row> rows = cli::job_table(jobs, jobs, {});
  EXPECT_EQ(rows.at(1).back().text, "own");
  EXPECT_EQ(rows.at(3).back().text, "Failed by a");
  EXPECT_EQ(cli::run_table(cli::runs_of(jobs), {}).at(1).back().text, "Failed: a");
}

TEST(JobTable, ASkippedJobHasNoFullGreenBar) {
  const client::JobSummary job(batch_job("a", "", kComplete + ", statusSummary: {SUCCEEDED: 0}"));
  const cli::Cell bar = cli::progress_bar(job, 3);
  EXPECT_EQ(bar.text, "···");
  EXPECT_EQ(bar.colour, cli::Colour::Faint);
  EXPECT_EQ(cli::mark_of(job).text, "skipped");
}

}  // namespace
}  // namespace batchjob::test
