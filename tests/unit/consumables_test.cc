#include "unit/world.h"

namespace batchjob::test {
namespace {

/// `list` has entries such as `seats: 2`.
std::string taking(const std::string& list) {
  Json entries;
  const Json quantities = yaml("{" + list + "}");
  for (const auto& [name, quantity] : quantities.items()) {
    entries.push_back({{"consumableResource", name}, {"quantity", quantity}});
  }
  return fmt::format("consumableResourceProperties: {{consumableResourceList: {}}}, ", entries.dump());
}

using Consumables = World;

TEST_F(Consumables, AJobThatWaitsSaysSoAndHoldsUpOnlyThoseThatNeedTheSame) {
  environment("env", "computeResources: {maxvCpus: 3}");
  queue("q", "computeEnvironmentOrder: [{computeEnvironment: env}]");
  consumable("seats", "totalQuantity: 3");
  submit("first", taking("seats: 2") + "jobQueue: q");
  submit("large", taking("seats: 3") + "jobQueue: q");
  submit("small", taking("seats: 1") + "jobQueue: q");
  submit("other", "jobQueue: q");
  restart();
  EXPECT_THAT(live(), ElementsAre("first:0", "other:0"));
  EXPECT_EQ(field("large", "statusReason"), "Waiting for 3 of consumable resource seats (totalQuantity 3)");
  EXPECT_EQ(field("small", "waitingFor"), "ConsumableResource");
  EXPECT_EQ(consumption["seats"].in_use, 2);
  end("first:0");
  EXPECT_THAT(live(), ElementsAre("large:0", "other:0"));
}

TEST_F(Consumables, GoByTheQueuesPriority) {
  consumable("seats", "totalQuantity: 1");
  queue("low", "");
  queue("high", "priority: 9");
  for (const char* name : {"first", "second"}) submit(name, taking("seats: 1") + "jobQueue: low");
  submit("urgent", taking("seats: 1") + "jobQueue: high");
  end("first:0");
  EXPECT_THAT(live(), ElementsAre("urgent:0"));
}

TEST_F(Consumables, AJobThatNeedsTwoIsNotStarvedByThoseThatNeedOne) {
  consumable("x", "totalQuantity: 1");
  consumable("y", "totalQuantity: 1");
  submit("x1", taking("x: 1"));
  submit("y1", taking("y: 1"));
  submit("both", taking("x: 1, y: 1"));
  submit("x2", taking("x: 1"));
  submit("y2", taking("y: 1"));
  end("y1:0");
  end("x1:0");
  EXPECT_THAT(live(), ElementsAre("both:0"));
}

TEST_F(Consumables, OneThatIsMissingOrTooSmallBlocksNoOtherJob) {
  submit("large", taking("seats: 5"));
  EXPECT_EQ(field("large", "statusReason"), "Waiting: consumable resource seats does not exist yet");
  consumable("seats", "totalQuantity: 2");
  submit(
      "small",
      taking("seats: 9") +
          "consumableResourcePropertiesOverride: {consumableResourceList: [{consumableResource: seats, quantity: 1}]}");
  EXPECT_THAT(field("large", "statusReason"), HasSubstr("needs 5 of consumable resource seats, which has only 2"));
  EXPECT_THAT(live(), ElementsAre("small:0"));
  consumable("seats", "totalQuantity: 6");
  EXPECT_THAT(live(), ElementsAre("large:0", "small:0"));
}

TEST_F(Consumables, WhatIsUsedUpStaysSoThroughDeletionsAndRestarts) {
  consumable("credits", "totalQuantity: 3, resourceType: NON_REPLENISHABLE");
  submit("a", taking("credits: 2"));
  end("a:0");
  remove("a");
  restart();
  submit("b", taking("credits: 2"));
  submit("c", taking("credits: 1"));
  EXPECT_THAT(live(), ElementsAre("c:0"));
  EXPECT_THAT(field("b", "statusReason"), HasSubstr("raise its totalQuantity"));
}

TEST_F(Consumables, APodWaitsForItsChargeAndACrashBetweenThemCostsNothing) {
  consumable("credits", "totalQuantity: 2, resourceType: NON_REPLENISHABLE");
  unwritable.insert("credits");
  submit("a", taking("credits: 2"));
  EXPECT_THAT(live(), IsEmpty());
  ASSERT_EQ(consumption["credits"].ledger.value().spent, 2) << "the write landed, and its reply was lost";
  restart([this] { unwritable.clear(); });
  EXPECT_THAT(live(), ElementsAre("a:0"));
  EXPECT_EQ(consumption["credits"].in_use, 2);
}

TEST_F(Consumables, APodThatNeverStartsGivesItsChargeBack) {
  consumable("credits", "totalQuantity: 1, resourceType: NON_REPLENISHABLE");
  submit("a", taking("credits: 1"));
  submit("b", taking("credits: 1"));
  EXPECT_EQ(field("a", "waitingFor"), "Pods") << "it has all that it needs";
  edit("a", "cancel: {reason: no}");
  EXPECT_THAT(launches.back().job.name, "b");
}

TEST_F(Consumables, OneThatIsUsedUpIsNotForPacks) {
  consumable("credits", "totalQuantity: 9, resourceType: NON_REPLENISHABLE");
  submit("a", taking("credits: 1") + "arrayProperties: {size: 4, packing: {childrenPerPod: 4}}");
  EXPECT_THAT(live(), IsEmpty());
  EXPECT_THAT(field("a", "statusReason"), HasSubstr("remove packing"));
}

}  // namespace
}  // namespace batchjob::test
