#include "support/scenario.h"

namespace batchjob::test {
namespace {

using Consumables = Scenario;

std::string taking(int quantity, int children) {
  return fmt::format(
      "consumableResourceProperties: {{consumableResourceList: [{{consumableResource: licences, quantity: {}}}]}}, "
      "arrayProperties: {{size: {}}}, ",
      quantity, children);
}

TEST_F(Consumables, TwoSharesOnFiveLicencesNeverHoldMoreThroughKills) {
  script([](const PodLife& pod) { return Fate{.runs_for = 100ms + ((pod.index % 5) * 20ms)}; });
  apply("BatchSchedulingPolicy", "even", "");
  apply("BatchJobQueue", "q", "schedulingPolicyArn: 'arn:aws:batch:eu-west-1:123456789012:scheduling-policy/even'");
  submit("a", taking(1, 120) + "jobQueue: q, shareIdentifier: a");
  submit("b", taking(2, 60) + "jobQueue: q, shareIdentifier: b");
  for (const char* job : {"a", "b"}) await_reason(job, "consumable resource licences does not exist yet");
  apply("BatchConsumableResource", "licences", "totalQuantity: 5");
  for (size_t pods = 15; pods < 170; pods += 15) {
    ASSERT_TRUE(eventually([&] { return history().of().size() >= pods; }));
    start_operator();
  }
  for (const char* job : {"a", "b"}) await_end(job, "Complete");
  const PodHistory pods = history();
  EXPECT_EQ(pods.peak_licences(), 5);
  EXPECT_LT(pods.of("b").at(20).created, pods.of("a").back().created) << "the later job has its share";
  await("licences", "inUseQuantity: 0, availableQuantity: 5", "batchconsumableresources");
}

TEST_F(Consumables, WhatIsUsedUpIsCountedOnceThroughKills) {
  script([](const PodLife&) { return Fate{.runs_for = 50ms}; });
  apply("BatchConsumableResource", "licences", "totalQuantity: 120, resourceType: NON_REPLENISHABLE");
  submit("a", taking(2, 100));
  for (size_t pods = 1; pods < 60; pods += 20) {
    ASSERT_TRUE(eventually([&] { return history().of().size() >= pods; }));
    start_operator();
  }
  await("a", "statusSummary: {SUCCEEDED: 60}, waitingFor: ConsumableResource");
  await_operator();
  EXPECT_EQ(history().of("a").size(), 60);
  edit("licences", "totalQuantity: 200", "bcr");
  await_end("a", "Complete");
  await("licences", "inUseQuantity: 200, availableQuantity: 0", "batchconsumableresources");
}

}  // namespace
}  // namespace batchjob::test
