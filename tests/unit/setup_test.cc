#include "unit/world.h"

namespace batchjob::test {
namespace {

using Stages = World;

// Whoever holds a Planner or one of its actions cannot change its state but by an observation.
static_assert(std::is_const_v<std::remove_reference_t<decltype(plan::StoreStatus::checkpoint)>>);
static_assert(std::is_const_v<std::remove_reference_t<decltype(plan::StoreStatus::spec)>>);

TEST_F(Stages, AJobWaitsForItsDefinitionThenItsQueueThenItsJob) {
  submit("a", "jobDefinition: d, jobQueue: q");
  EXPECT_EQ(field("a", "waitingFor"), "Definition");
  definition("d", "retryStrategy: {attempts: 2}");
  EXPECT_EQ(field("a", "waitingFor"), "Queue");
  EXPECT_EQ(field("a", "phase"), "SUBMITTED");
  EXPECT_THAT(jobs_of("a"), IsEmpty());
  queue("q", "");
  end("a:0", 1);
  EXPECT_EQ(launches.back().attempt, 2);
}

TEST_F(Stages, NothingIsCreatedUntilTheSetupIsStored) {
  unwritable = {"a"};
  submit("a");
  EXPECT_THAT(jobs_of("a"), IsEmpty());
  restart([&] { unwritable.clear(); });
  EXPECT_THAT(live(), ElementsAre("a:0"));
}

TEST_F(Stages, ARerunTakesTheDefinitionAfreshOrElseKeepsItsCopy) {
  definition("d", "");
  submit("a", "jobDefinition: d");
  definition("d", "retryStrategy: {attempts: 2}");
  end("a:0", 1);
  EXPECT_EQ(field("a", "phase"), "FAILED");
  edit("a", "rerun: 1");
  for (int attempt = 1; attempt <= 2; ++attempt) end("a:0", 1);
  definition("d", std::nullopt);
  edit("a", "rerun: 2");
  end("a:0", 1);
  EXPECT_THAT(live(), ElementsAre("a:0"));
}

TEST_F(Stages, ARevivedJobSaysAgainThatItsDefinitionIsMissing) {
  submit("a");
  submit("b", "jobDefinition: d, dependsOn: [{jobId: a}]");
  end("a:0", 1);
  edit("a", "rerun: 1");
  EXPECT_EQ(field("b", "statusReason"), "Waiting: job definition d does not exist yet");
}

TEST_F(Stages, AMisfitThatShowedWhileAJobHadEndedFailsItOnceItIsRevived) {
  submit("a");
  submit("b", "dependsOn: [{jobId: a}, {jobId: 'late:5'}]");
  end("a:0", 1);
  submit("late");
  edit("a", "rerun: 1");
  EXPECT_EQ(checkpoint("b").cause.value().kind, Cause::Kind::Misfit);
}

TEST_F(Stages, ASuspendedJobGetsNoPodsAndOneThatHasEndedIsReplaced) {
  submit("a", "arrayProperties: {size: 2, parallelism: 1}");
  change_job("a", [](ObservedJob& job) { job.activity.suspended = true; });
  end("a:0");
  EXPECT_EQ(field("a", "waitingFor"), "Job");
  EXPECT_THAT(live(), IsEmpty());
  change_job("a", [](ObservedJob& job) { job.state = ObservedJob::State::Ended; });
  EXPECT_EQ(launches.back().run, 1);
}

TEST_F(Stages, AnEarlierRunsJobEndsWithItsLastPod) {
  submit("a", "arrayProperties: {size: 2}");
  end("a:0", 1);
  edit("a", "rerun: 1");
  EXPECT_EQ(jobs_of("a").at(0).state, ObservedJob::State::Open);
  end("a:1");
  EXPECT_EQ(jobs_of("a").at(0).state, ObservedJob::State::Ended);
  EXPECT_EQ(jobs_of("a").at(1).state, ObservedJob::State::Open);
}

TEST_F(Stages, AJobThatIsSetAsideKeepsItsPodsResultForWhenItIsRepaired) {
  submit("a");
  observe(plan::BatchJobUnreadable{id("a"), {SetAsideReason::Kind::StatusDamaged, "a test"}});
  end("a:0");
  EXPECT_THAT(field("a", "statusReason"), HasSubstr("cannot be read (a test)"));
  EXPECT_THAT(releases, IsEmpty());
  restart();
  EXPECT_EQ(field("a", "phase"), "SUCCEEDED");
}

TEST_F(Stages, AJobWhoseStatusIsErasedIsNotStartedAfresh) {
  submit("a");
  end("a:0");
  observe(plan::BatchJobLoaded{id("a"), now, {}});
  run();
  EXPECT_THAT(field("a", "statusReason"), HasSubstr("it was erased"));
  EXPECT_EQ(launches.size(), 1);
}

TEST_F(Stages, AJobKeepsWhatItStoredOfAPrerequisiteWhoseStatusIsErased) {
  submit("prepare");
  submit("analyze", "arrayProperties: {size: 2, parallelism: 1}, dependsOn: [{jobId: prepare}]");
  end("prepare:0");
  restart([&] { erase_status("prepare"); });  // which loads the dependent first
  EXPECT_THAT(field("prepare", "statusReason"), HasSubstr("it was erased"));
  remove("prepare");
  end("analyze:0");
  EXPECT_THAT(live(), ElementsAre("analyze:1"));
}

}  // namespace
}  // namespace batchjob::test
