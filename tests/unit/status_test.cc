#include "model/status.h"
#include <random>
#include "base/text.h"
#include "model/checkpoint_codec.h"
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
  EXPECT_LT(status.dump().size(), 1.15 * (1 << 20));
  const std::string failures = at(status, "failures").dump();
  EXPECT_LE(failures.size() + (5 * std::ranges::count(failures, '<')), 32 << 10);
  const Checkpoint read = read_checkpoint(spec, status).value();
  EXPECT_TRUE(read.children == progress.children);
  EXPECT_EQ(read.bindings, progress.bindings);
}

AttemptRecord random_attempt(std::mt19937& random) {
  const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
  const auto some_text = [&] { return std::array{"", "0", "é \"<\\"}.at(below(3)); };
  const auto some_cause = [&] { return Cause{static_cast<Cause::Kind>(below(17)), some_text()}; };
  const Time end(1s * below(2'000'000'000));
  AttemptRecord attempt{
      .id = {below(100'000), below(3)},
      .pack = below(2) == 0 ? std::nullopt : std::optional<uint32_t>(below(3)),
      .run = below(3),
      .number = 1 + below(10),
      .restores = below(2),
      .queue = some_text(),
      .node = some_text(),
      .resources = {below(9000), below(9000), below(2)},
      .result = {static_cast<AttemptResult::Kind>(below(5)), some_cause(), {.log = some_text(), .at = end}},
      .ended_child = below(2) == 0};
  if (below(4) > 0) attempt.started = end - (below(3) * 1s);
  if (below(4) > 0) attempt.result.exit.code = static_cast<int>(below(4)) - 1;
  if (below(4) > 0) attempt.result.exit.cause = some_cause();
  return attempt;
}

Checkpoint random_checkpoint(std::mt19937& random, JobSpec& spec) {
  const auto below = [&](unsigned limit) { return random() % limit; };
  const auto some_time = [&] { return Time(1s * below(2'000'000'000)); };
  spec = {.size = static_cast<Index>(1 + below(below(10) == 0 ? 3000 : 200)),
          .dependencies = std::vector<Dependency>(below(4))};
  Checkpoint progress{.children = ChildRecords(spec.size),
                      .cause = Cause{Cause::Kind::Cycle, std::to_string(below(9))},
                      .run = static_cast<int64_t>(below(9)),
                      .rerun = static_cast<int64_t>(below(9)),
                      .admitted = below(2) == 0,
                      .opened = some_time()};
  const size_t ordinals = below(2) == 0 ? 512 : size_t{1} << 25U;
  for (Index index = 0; index < spec.size; ++index) {
    ChildRecord child;
    child.outcome = static_cast<Outcome>(below(6));
    child.attempts = below(16);
    child.ordinal = below(ordinals);
    if (child.outcome == Outcome::Failed && index < 200) {  // a longer list would be cut short
      add_failure(progress.failures, index,
                  {.cause = {Cause::Kind::Disruption, "why"},
                   .exit_code = below(20),
                   .sample = {{"p", "n", some_time(), "é\n"}}});
    }
    progress.children.set(index, child);
    if (below(10) == 0) progress.history.newest.add(random_attempt(random));
  }
  for (size_t entry = 0; entry < spec.dependencies.size(); ++entry) {
    Binding& binding = progress.bindings.emplace_back();
    if (below(3) > 0) {
      binding = {"uid",
                 {{static_cast<Binding::End::Kind>(below(3)), static_cast<int64_t>(below(5)), below(2) == 0}},
                 below(2) == 0};
    }
  }
  progress.uids.resize(below(3), "uid");
  progress.history.pages = below(3);
  if (below(2) == 0) progress.history.unowned_from = below(3);
  progress.history.cost = {static_cast<int64_t>(below(9000)), static_cast<int64_t>(below(3))};
  progress.history.began_late = below(2) == 0;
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

TEST(StoredStatus, OfAnUnfinishedJobHardlyGrowsWithItsWidthAndSaysWhatItLeavesOut) {
  const JobSpec spec{.size = 100'000};
  Checkpoint checkpoint{.children = ChildRecords(spec.size)};
  std::mt19937 random(1);
  IndexSet failed;
  for (Index index = 0; index + 1 < spec.size; ++index) {
    const bool fails = random() % 10 < 3;
    checkpoint.children.set(index, ended_as(fails ? Outcome::Failed : Outcome::Succeeded));
    if (fails) failed.insert(index);
  }
  const Json unfinished = write_status(spec, checkpoint, {});
  EXPECT_LT(unfinished.dump().size(), 48 << 10);
  EXPECT_TRUE(flag(unfinished, "indexesCutShort"));
  EXPECT_THAT(failed.to_string(), StartsWith(text(unfinished, "failedIndexes") + ','));

  checkpoint.end = Checkpoint::End{};
  const Json ended = write_status(spec, checkpoint, {});
  EXPECT_FALSE(ended.contains("indexesCutShort"));
  EXPECT_EQ(text(ended, "failedIndexes"), failed.to_string());
}

TEST(ChildRecords, ListWhatAScanOfEachWouldAcrossBlocks) {
  std::mt19937 random(2);
  ChildRecords children(5000);
  IndexSet expected;
  for (int round = 0; round < 200; ++round) {
    const Index first = random() % 2 == 0 ? random() % 5000 : random() % 5 * 1024;
    const Index end = std::min<Index>(5000, first + (random() % 2 == 0 ? 1024 : random() % 3000));
    const bool fails = random() % 2 == 0;
    for (Index index = first; index < end; ++index) {
      children.set(index, ended_as(fails ? Outcome::Failed : Outcome::Open));
      fails ? expected.insert(index) : expected.erase(index);
    }
    ASSERT_EQ(children.list(is_failure, SIZE_MAX).ranges, expected.to_string());
    ASSERT_TRUE(ChildRecords::from_compressed(children.compressed(), 5000) == children);
  }
}

TEST(StoredStatus, DamageIsNeverTakenForAFreshStart) {
  EXPECT_EQ(read_checkpoint({}, yaml("{observedGeneration: -1}")), std::nullopt);
  for (const char* status :
       {"{phase: RUNNING}", "{checkpoint: {children: eAHrZOgEQgAGcgGc}}", "{checkpoint: {format: 99}}"}) {
    EXPECT_THROW(read_checkpoint({}, yaml(status)), InputError) << status;
  }
  const JobSpec spec{.dependencies = {{.job = "a"}}};
  Json status = write_status(spec, {.children = ChildRecords(1), .bindings = {{"uid", Binding::End{}}}}, {});
  EXPECT_TRUE(read_checkpoint(spec, status).value().bindings.at(0).end);
  for (const char* damage :
       {"{dependencies: [{phase: DONE}]}", "{blocks: []}", "{blocks: [AAAA]}", "{history: {newest: AAAA}}"}) {
    Json state = parse_json(text(status, "checkpoint", "children"));
    state.update(yaml(damage));
    Json damaged = status;
    damaged["checkpoint"]["children"] = state.dump();
    EXPECT_THROW(read_checkpoint(spec, damaged), InputError) << damage;
  }
}

}  // namespace
}  // namespace batchjob::test
