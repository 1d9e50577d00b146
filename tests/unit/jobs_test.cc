#include "unit/job_objects.h"

namespace batchjob::test {
namespace {

TEST(Jobs, AReplyThatWasOvertakenChangesNothing) {
  client::Jobs jobs;
  const Json older = batch_job("a", "", "phase: PENDING");
  jobs.put(batch_job("a", "", "phase: RUNNING"));
  jobs.put(older);
  EXPECT_EQ(jobs.find("ns", "a")->summary.phase, Phase::Running);
  jobs.erase({"ns", "a", "a"});
  jobs.put(batch_job("a"));
  EXPECT_EQ(jobs.find("ns", "a"), nullptr);
}

TEST(Jobs, TheDeletionOfAnEarlierNamesakeLeavesTheJob) {
  client::Jobs jobs;
  jobs.put(batch_job("a"));
  jobs.erase({"ns", "a", "an earlier UID"});
  EXPECT_NE(jobs.find("ns", "a"), nullptr);
}

TEST(Jobs, APrerequisiteIsTheJobThatTheEntryIsBoundTo) {
  client::Jobs jobs;
  jobs.put(batch_job("a"));
  const client::JobSummary dependent(
      batch_job("b", "dependsOn: [{jobId: a}, {jobId: a}]", "dependencies: [{uid: a}, {uid: deleted}]"));
  EXPECT_EQ(jobs.prerequisite(dependent, 0), jobs.find("ns", "a"));
  EXPECT_EQ(jobs.prerequisite(dependent, 1), nullptr);
}

}  // namespace
}  // namespace batchjob::test
