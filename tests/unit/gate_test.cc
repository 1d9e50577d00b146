#include "unit/world.h"

namespace batchjob::test {
namespace {

using Gates = World;

TEST_F(Gates, AStandardEntryWaitsForTheWholeJobEvenToFail) {
  submit("a", "arrayProperties: {size: 2}");
  submit("b", "arrayProperties: {size: 3}, dependsOn: [{jobId: a}]");
  end("a:0", 1);
  EXPECT_EQ(field("b", "statusReason"), "Waiting for a");
  end("a:1");
  EXPECT_EQ(field("b", "failedIndexes"), "0-2");
  EXPECT_EQ(launches.size(), 2);
}

TEST_F(Gates, AllEntriesMustHold) {
  submit("a", "arrayProperties: {size: 3}");
  submit("b", "arrayProperties: {size: 3}, dependsOn: [{jobId: a, type: N_TO_N}, {type: SEQUENTIAL}]");
  end("a:1");
  EXPECT_THAT(live(), ElementsAre("a:0", "a:2"));
  end("a:0");
  EXPECT_THAT(live(), ElementsAre("a:2", "b:0"));
  end("b:0");
  end("b:1");
  EXPECT_THAT(live(), ElementsAre("a:2"));
}

TEST_F(Gates, NothingActsOnAResultUntilItIsStored) {
  submit("a", "arrayProperties: {size: 2}, dependsOn: [{type: SEQUENTIAL}]");
  submit("b", "dependsOn: [{jobId: 'a:0'}]");
  unwritable = {"a"};
  end("a:0");
  EXPECT_THAT(live(), IsEmpty());
  EXPECT_THAT(releases, IsEmpty());
  restart([&] { unwritable.clear(); });
  EXPECT_THAT(live(), ElementsAre("a:1", "b:0"));
  EXPECT_EQ(releases.size(), 1);
}

TEST_F(Gates, OneWriteFailsTheRestOfALongSequence) {
  submit("a", "arrayProperties: {size: 100000}, dependsOn: [{type: SEQUENTIAL}]");
  end("a:0", 1);
  EXPECT_EQ(field("a", "failedIndexes"), "0-99999");
}

TEST_F(Gates, ASequenceOnFinishedGoesOnPastAFailure) {
  submit("a", "arrayProperties: {size: 2}, dependsOn: [{type: SEQUENTIAL, condition: FINISHED}]");
  end("a:0", 1);
  EXPECT_THAT(live(), ElementsAre("a:1"));
}

TEST_F(Gates, ASkipPassesDownAndAFailureOutranksIt) {
  submit("a");
  submit("slow");
  submit("handler", "dependsOn: [{jobId: a, condition: FAILED}]");
  submit("after", "dependsOn: [{jobId: handler}]");
  submit("both", "dependsOn: [{jobId: handler}, {jobId: slow}]");
  end("a:0");
  EXPECT_EQ(field("after", "phase"), "SUCCEEDED");
  EXPECT_EQ(field("after", "skippedIndexes"), "0");
  EXPECT_EQ(field("both", "phase"), "PENDING");
  end("slow:0", 1);
  EXPECT_EQ(field("both", "phase"), "FAILED");
}

TEST_F(Gates, ASkipOutlivesItsPrerequisite) {
  submit("a");
  submit("slow");
  submit("handler", "dependsOn: [{jobId: a, condition: FAILED}, {jobId: slow}]");
  end("a:0");
  restart([&] { remove("a"); });
  end("slow:0");
  EXPECT_EQ(field("handler", "skippedIndexes"), "0");
}

TEST_F(Gates, APlainJobIgnoresTheTypeAndAMissingChildIsNamed) {
  submit("a", "arrayProperties: {size: 2}");
  submit("plain", "dependsOn: [{jobId: a, type: N_TO_N}]");
  submit("beyond", "dependsOn: [{jobId: 'a:2'}]");
  end("a:0");
  EXPECT_THAT(live(), ElementsAre("a:1"));
  EXPECT_EQ(field("beyond", "statusReason"), "dependsOn names child 2 of a, whose size is 2");
}

}  // namespace
}  // namespace batchjob::test
