#include "unit/world.h"

namespace batchjob::test {
namespace {

using Graphs = World;

TEST_F(Graphs, AJobShowsItsEndOnlyOnceItsDependentsHaveStoredIt) {
  submit("a");
  submit("b", "dependsOn: [{jobId: a}]");
  unwritable = {"b"};
  end("a:0");
  EXPECT_FALSE(announced("a"));
  restart([&] { unwritable.clear(); });
  EXPECT_TRUE(announced("a"));
}

TEST_F(Graphs, ADependentWhoseStatusIsRefusedDoesNotKeepAJobFromShowingItsEnd) {
  submit("a");
  submit("b", "dependsOn: [{jobId: a}]");
  unwritable = {"b"};
  end("a:0");
  observe(plan::StatusNotStored{id("b"), plan::Failed::ByRefusal});
  run();
  EXPECT_TRUE(announced("a"));
}

TEST_F(Graphs, DeletingAnUnfinishedJobFailsOnlyTheChildrenThatStillWait) {
  submit("a", "arrayProperties: {size: 2}");
  submit("b", "suspend: true, arrayProperties: {size: 2}, dependsOn: [{jobId: a, type: N_TO_N}]");
  end("a:0");
  remove("a");
  EXPECT_EQ(releases.back().kind, plan::ReleasePod::Kind::StillRunning);
  restart();
  submit("a", "suspend: true, arrayProperties: {size: 2}");
  edit("b", "suspend: false");
  end("b:0");
  EXPECT_EQ(field("b", "succeededIndexes"), "0");
  EXPECT_EQ(field("b", "failedIndexes"), "1");
}

TEST_F(Graphs, EachMemberSpellsOutItsCycleAndOutsidersJustFail) {
  submit("outsider", "dependsOn: [{jobId: a}]");
  submit("a", "dependsOn: [{jobId: b}]");
  submit("b", "dependsOn: [{jobId: a, condition: FINISHED}]");
  submit("self", "dependsOn: [{jobId: self}]");
  EXPECT_EQ(field("b", "statusReason"), "Dependency cycle: b -> a -> b");
  EXPECT_EQ(field("self", "statusReason"), "Dependency cycle: self -> self");
  EXPECT_EQ(field("outsider", "statusReason"), "Dependent Job failed");
  edit("a", "rerun: 1");
  EXPECT_EQ(field("a", "statusReason"), "Dependency cycle: a -> b -> a");
  EXPECT_TRUE(announced("a") && announced("b") && announced("self"));
  EXPECT_THAT(launches, IsEmpty());
}

TEST_F(Graphs, ADeepChainFailsFromEndToEnd) {
  submit("0");
  for (int i = 1; i <= 10'000; ++i) submit(std::to_string(i), "dependsOn: [{jobId: '" + std::to_string(i - 1) + "'}]");
  restart();
  end("0:0", 1);
  EXPECT_EQ(field("10000", "statusReason"), "Dependent Job failed");
}

TEST_F(Graphs, SoDoesADeepCycle) {
  for (int i = 1; i <= 10'000; ++i) submit(std::to_string(i), "dependsOn: [{jobId: '" + std::to_string(i - 1) + "'}]");
  submit("0", "dependsOn: [{jobId: '10000'}]");
  EXPECT_THAT(field("5000", "statusReason"), AllOf(StartsWith("Dependency cycle"), HasSubstr("(9988 more)")));
}

}  // namespace
}  // namespace batchjob::test
