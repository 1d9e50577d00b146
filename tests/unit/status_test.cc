#include "model/status.h"
#include <random>
#include "base/text.h"
#include "model/packed_children.h"
#include "plan/expiry.h"
#include "plan/failures.h"
#include "unit/world.h"

namespace batchjob::test {
namespace {

using Status = World;

TEST_F(Status, GroupsFailuresByCauseAcrossARestart) {
  submit("a", "arrayProperties: {size: 4}");
  end("a:0", 137, "OutOfMemoryError");
  end("a:1", 2);
  restart();
  end("a:3", 137, "OutOfMemoryError");
  const Json& groups = at(status("a"), "failures");
  ASSERT_EQ(groups.size(), 2);
  EXPECT_EQ(at(groups[0], "indexes"), "0,3");
  EXPECT_EQ(at(groups[0], "count"), 2);
  EXPECT_EQ(at(groups[1], "sample", "log"), "last words");
}

TEST_F(Status, ExpiresOnlyAfterTheEndAndIsDeletedOnlyWhenNotNeeded) {
  submit("a", "ttlSecondsAfterFinished: 60, deleteAfterTTL: true");
  submit("b", "dependsOn: [{jobId: a}]");
  EXPECT_EQ(plan::expiry(job("a")), std::nullopt);
  end("a:0");
  EXPECT_EQ(plan::expiry(job("a")), now + 60s);
  EXPECT_FALSE(plan::may_delete(job("a")));
  end("b:0");
  EXPECT_TRUE(plan::may_delete(job("a")));
}

TEST(StoredStatus, StaysWithinItsLimitsAtItsWorstAndReadsBack) {
  const JobSpec spec{.size = 100'000, .dependencies = std::vector(100, Dependency{.job = std::string(63, 'x')})};
  Progress progress{.children = std::vector<ChildRecord>(spec.size),
                    .bindings = std::vector(100, Binding{std::string(36, 'u'), Binding::End::Failed, 3, true})};
  std::mt19937 random(spec.size);
  for (Index index = 0; index < spec.size; ++index) {
    progress.children[index].outcome = index % 2 == 0 ? Outcome::Succeeded : Outcome::Failed;
    progress.children[index].attempts = random() % 11;
    progress.children[index].ordinal = random() % 512;
    const std::string noise(1024, '<');
    plan::add_failure(progress.failures, index,
                      {.reason = std::to_string(index) + noise, .sample = {{"pod", "node", {}, noise}}});
  }
  const Json status = write_status(spec, progress, {});
  EXPECT_LT(status.dump().size(), 1 << 20);
  const std::string failures = at(status, "failures").dump();
  EXPECT_LE(failures.size() + (5 * std::ranges::count(failures, '<')), 32 << 10);
  const Progress read = read_progress(spec, status).value();
  EXPECT_EQ(read.children, progress.children);
  EXPECT_EQ(read.bindings, progress.bindings);
}

TEST(StoredStatus, KeepsItsFormat) {
  const auto children = unpack_children("eAHrZOgEQgAGcgGc", 3).value();
  EXPECT_EQ(children[2].outcome, Outcome::Succeeded);
  EXPECT_EQ(int{children[2].attempts}, 1);
  EXPECT_EQ(int{children[2].ordinal}, 1);
}

TEST(StoredStatus, DamageIsNeverTakenForAFreshStart) {
  EXPECT_EQ(read_progress({}, yaml("{observedGeneration: -1}")), std::nullopt);
  for (const char* status :
       {"{phase: RUNNING}", "{checkpoint: {children: eAHrZOgEQgAGcgGc}}", "{checkpoint: {format: 99}}"}) {
    EXPECT_THROW(read_progress({}, yaml(status)), InputError) << status;
  }
}

}  // namespace
}  // namespace batchjob::test
