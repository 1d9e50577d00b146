#include "plan/fair_share.h"
#include "unit/world.h"

namespace batchjob::test {
namespace {

class Scheduling : public World {
 protected:
  void cap(int vcpus) { environment("env", "computeResources: {maxvCpus: " + std::to_string(vcpus) + "}"); }
  void queue_on_env(const std::string& name, const std::string& more = "") {
    queue(name, "computeEnvironmentOrder: [{computeEnvironment: env}], " + more);
  }
};

TEST_F(Scheduling, TheHigherPriorityGoesFirstAndThenTheOlderJob) {
  cap(1);
  queue_on_env("low");
  queue_on_env("high", "priority: 2");
  for (const char* name : {"first", "second", "third"}) submit(name, "jobQueue: low");
  submit("urgent", "jobQueue: high");
  restart();
  for (const char* child : {"first:0", "urgent:0", "second:0", "third:0"}) {
    EXPECT_THAT(live(), ElementsAre(child));
    end(child);
  }
}

TEST_F(Scheduling, SmallJobsDoNotStarveALargeOne) {
  cap(2);
  queue_on_env("q");
  queue_on_env("lower", "priority: 0");
  submit("early", "jobQueue: q");
  submit("large", "jobQueue: q", 2000);
  submit("small", "jobQueue: q");
  submit("elsewhere", "jobQueue: lower");
  EXPECT_THAT(live(), ElementsAre("early:0"));
  end("early:0");
  EXPECT_THAT(live(), ElementsAre("large:0"));
}

TEST_F(Scheduling, AJobThatCanNeverFitBlocksNoOther) {
  cap(2);
  queue_on_env("q");
  submit("huge", "jobQueue: q", 2500);
  submit("small", "jobQueue: q");
  EXPECT_THAT(live(), ElementsAre("small:0"));
  EXPECT_THAT(field("huge", "statusReason"), HasSubstr("needs 2.5 vCPUs and can never fit"));
  cap(4);
  EXPECT_THAT(live(), ElementsAre("huge:0", "small:0"));
}

TEST_F(Scheduling, ADeletedJobsPodsHoldTheirVcpusUntilTheyEnd) {
  cap(1);
  queue_on_env("q");
  submit("a", "jobQueue: q");
  submit("b", "jobQueue: q");
  remove("a");
  restart();
  EXPECT_THAT(live(), ElementsAre("a:0"));
  end("a:0");
  EXPECT_THAT(live(), ElementsAre("b:0"));
}

TEST_F(Scheduling, SharesGetTimeByWeightWhateverTheLimit) {
  queue_on_env("q", "fairsharePolicy: {shareDistribution: [{shareIdentifier: 'fa*', weightFactor: 0.25}]}");
  submit("slow", "jobQueue: q, shareIdentifier: slow, arrayProperties: {size: 2000}");
  submit("fast", "jobQueue: q, shareIdentifier: fast, arrayProperties: {size: 2000}");
  for (const int limit : {1, 4, 7}) {
    const auto before = static_cast<ptrdiff_t>(launches.size());
    cap(limit);
    for (int round = 0; round < 100; ++round) {
      pass(5s);
      for (const std::string& child : live()) end(child);
    }
    const auto slow = std::count_if(launches.begin() + before, launches.end(),
                                    [](const Launch& each) { return each.job.name == "slow"; });
    EXPECT_NEAR(static_cast<double>(slow) / (100.0 * limit), 0.2, 0.02) << limit;
  }
}

TEST_F(Scheduling, FairShareSurvivesARestart) {
  cap(1);
  queue_on_env("q", "fairsharePolicy: {}");
  submit("yesterday", "jobQueue: q, shareIdentifier: greedy");
  pass(5min);
  end("yesterday:0");
  ASSERT_EQ(shares["q"].size(), 1);
  EXPECT_NEAR(shares["q"][0].vcpu_seconds, 236, 1) << "300 s, of which the earlier have faded";

  cap(0);
  submit("older", "jobQueue: q, shareIdentifier: greedy");
  submit("newer", "jobQueue: q, shareIdentifier: modest");
  restart();
  cap(1);
  EXPECT_THAT(live(), ElementsAre("newer:0"));
}

TEST_F(Scheduling, PriorityCountsOnlyWithinAShare) {
  queue_on_env("q", "fairsharePolicy: {}");
  submit("other", "jobQueue: q, shareIdentifier: y");
  submit("plain", "jobQueue: q, shareIdentifier: x");
  submit("urgent", "jobQueue: q, shareIdentifier: x, schedulingPriorityOverride: 9");
  cap(1);
  end("other:0");
  EXPECT_THAT(live(), ElementsAre("urgent:0"));
}

TEST_F(Scheduling, AReservationKeepsRoomForSharesToCome) {
  cap(8);
  queue_on_env("q", "fairsharePolicy: {computeReservation: 50}");
  submit("a", "jobQueue: q, shareIdentifier: a, arrayProperties: {size: 9}");
  EXPECT_EQ(live().size(), 4);
  submit("b", "jobQueue: q, shareIdentifier: b, arrayProperties: {size: 9}");
  EXPECT_THAT(live(), ElementsAre("a:0", "a:1", "a:2", "a:3", "b:0", "b:1"));
}

TEST(ShareUsage, PastUseFades) {
  plan::ShareUsage usage;
  usage.add(1000, 600s, Time());
  usage.add(-1000, 600s, Time(1s));
  EXPECT_NEAR(usage.charged(600s, 1s, Time(1s)), 1000, 1);
  EXPECT_NEAR(usage.charged(600s, 1s, Time(601s)), 368, 1);
}

}  // namespace
}  // namespace batchjob::test
