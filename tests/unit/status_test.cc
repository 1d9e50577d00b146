#include "model/status.h"
#include <random>
#include "base/text.h"
#include "model/checkpoint_codec.h"
#include "model/packed_children.h"
#include "support/worst_status.h"
#include "unit/world.h"

namespace batchjob::test {
namespace {

using Status = World;

TEST_F(Status, GroupsFailuresByCauseAcrossARestart) {
  submit("a", "arrayProperties: {size: 4}");
  end("a:0", 137, Cause{Cause::Kind::OutOfMemory});
  end("a:1", 2);
  restart();
  end("a:3", 137, Cause{Cause::Kind::OutOfMemory});
  const Json& groups = at(status("a"), "failures");
  ASSERT_EQ(groups.size(), 2);
  EXPECT_EQ(at(groups[0], "indexes"), "0,3");
  EXPECT_EQ(at(groups[0], "count"), 2);
  EXPECT_EQ(at(groups[1], "sample", "log"), "last words");
}

TEST_F(Status, NamesEveryChildOfAGroupOnceItsGapsHaveFilled) {
  submit("a", "arrayProperties: {size: 400}");
  for (const int first : {0, 1}) {
    for (int index = first; index < 400; index += 2) end("a:" + std::to_string(index), 1);
  }
  EXPECT_EQ(at(at(status("a"), "failures").at(0), "indexes"), "0-399");
}

TEST_F(Status, ExpiresOnlyAfterTheEndAndIsDeletedOnlyWhenNotNeeded) {
  submit("a", "ttlSecondsAfterFinished: 60, deleteAfterTTL: true");
  submit("b", "dependsOn: [{jobId: a}]");
  pass(1h);
  end("a:0");
  pass(59s);
  EXPECT_EQ(jobs_of("a").size(), 1);
  pass(1s);
  EXPECT_THAT(jobs_of("a"), IsEmpty());
  end("b:0");
  EXPECT_FALSE(exists("a"));
}

TEST(StoredStatus, StaysWithinItsLimitsAtItsWorstAndReadsBack) {
  const auto [spec, progress] = WorstCase();
  const Json status = write_status(spec, progress, {});
  EXPECT_LT(status.dump().size(), 1 << 20);
  const std::string failures = at(status, "failures").dump();
  EXPECT_LE(failures.size() + (5 * std::ranges::count(failures, '<')), 32 << 10);
  const Checkpoint read = read_checkpoint(spec, status).value();
  EXPECT_EQ(read.children, progress.children);
  EXPECT_EQ(read.bindings, progress.bindings);
}

Checkpoint random_checkpoint(std::mt19937& random, JobSpec& spec) {
  const auto below = [&](unsigned limit) { return random() % limit; };
  const auto some_time = [&] { return Time(1s * below(2'000'000'000)); };
  spec = {.size = static_cast<Index>(1 + below(200)), .dependencies = std::vector<Dependency>(below(4))};
  Checkpoint progress{.children = std::vector<ChildRecord>(spec.size),
                      .cause = Cause{Cause::Kind::Cycle, std::to_string(below(9))},
                      .run = static_cast<int64_t>(below(9)),
                      .rerun = static_cast<int64_t>(below(9)),
                      .admitted = below(2) == 0,
                      .opened = some_time()};
  const size_t ordinals = below(2) == 0 ? 512 : size_t{1} << 25U;
  for (Index index = 0; ChildRecord & child : progress.children) {
    child.outcome = static_cast<Outcome>(below(6));
    child.attempts = below(16);
    child.ordinal = below(ordinals);
    if (child.outcome == Outcome::Failed) {
      add_failure(progress.failures, index,
                  {.cause = {Cause::Kind::Disruption, "why"},
                   .exit_code = below(20),
                   .sample = {{"p", "n", some_time(), "é\n"}}});
    }
    ++index;
  }
  for (size_t entry = 0; entry < spec.dependencies.size(); ++entry) {
    Binding& binding = progress.bindings.emplace_back();
    if (below(3) > 0) {
      binding = {"uid", {{static_cast<Binding::End::Kind>(below(3)), static_cast<int64_t>(below(5)), below(2) == 0}}};
    }
  }
  if (below(2) == 0) progress.started = some_time();
  if (below(2) == 0) progress.end = {some_time(), below(2) == 0};
  if (below(2) == 0) progress.definition = {"d", "d:1", R"({"x":1})", progress.rerun};
  return progress;
}

TEST(StoredStatus, AnyCheckpointReadsBackAsItWasWritten) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    std::mt19937 random(seed);
    JobSpec spec;
    const Checkpoint progress = random_checkpoint(random, spec);
    const Json status = write_status(spec, progress, {.phase = Phase::Failed});
    // Nothing resumes from the visible status.
    const Json checkpoint_alone = parse_json(serialize(pick(status, {"checkpoint"})));
    ASSERT_TRUE(read_checkpoint(spec, checkpoint_alone) == progress) << "seed " << seed;
  }
}

TEST(StoredStatus, KeepsItsFormat) {
  const auto children = unpack_children("eAHrZOgEQgAGcgGc", 3).value();
  EXPECT_EQ(children[2].outcome, Outcome::Succeeded);
  EXPECT_EQ(unsigned{children[2].attempts}, 1);
  EXPECT_EQ(unsigned{children[2].ordinal}, 1);
}

TEST(StoredStatus, DamageIsNeverTakenForAFreshStart) {
  EXPECT_EQ(read_checkpoint({}, yaml("{observedGeneration: -1}")), std::nullopt);
  for (const char* status :
       {"{phase: RUNNING}", "{checkpoint: {children: eAHrZOgEQgAGcgGc}}", "{checkpoint: {format: 99}}"}) {
    EXPECT_THROW(read_checkpoint({}, yaml(status)), InputError) << status;
  }
  const JobSpec spec{.dependencies = {{.job = "a"}}};
  Json status =
      write_status(spec, {.children = std::vector<ChildRecord>(1), .bindings = {{"uid", Binding::End{}}}}, {});
  EXPECT_TRUE(read_checkpoint(spec, status).value().bindings.at(0).end);
  status["checkpoint"]["dependencies"][0]["phase"] = "DONE";
  EXPECT_THROW(read_checkpoint(spec, status), InputError);
}

}  // namespace
}  // namespace batchjob::test
