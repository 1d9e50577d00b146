// Statuses as 0.1.0 wrote them, with causes only in words.
#include "model/format1.h"
#include "model/checkpoint_codec.h"
#include "model/compression.h"
#include "model/make_pod.h"
#include "model/names.h"
#include "model/read_pod.h"
#include "model/read_spec.h"
#include "support/worst_status.h"
#include "unit/job_objects.h"

namespace batchjob::test {
namespace {

Checkpoint read_old(const std::string& fields, const JobSpec& spec = {}) {
  Json status = yaml("{run: 0, " + fields + "}");
  status["checkpoint"].update(
      {{"format", 1}, {"rerun", 0}, {"children", compress_to_text(std::string("\x8A\0", 2), Bytes::Text)}});
  return read_checkpoint(spec, status).value();
}

Cause cause_in_old(const std::string& reason, bool from_a_pod, const JobSpec& spec = {}) {
  const std::string sample = from_a_pod ? ", sample: {time: '2030-01-01T00:00:00Z'}" : "";
  const std::string group = "{count: 1, indexes: '0', reason: " + serialize(reason) + sample + "}";
  return read_old("failures: [" + group + "]", spec).failures.at(0).cause;
}

TEST(Format1, EachSentenceBecomesItsCauseAndIsShownAsItWas) {
  const std::vector<std::tuple<std::string, bool, Cause::Kind>> cases = {
      {"Essential container in task exited", true, Cause::Kind::ContainerExited},
      {"Task failed to start", true, Cause::Kind::FailedToStart},
      {"OutOfMemoryError: Container killed due to memory usage", true, Cause::Kind::OutOfMemory},
      {"CannotPullContainerError: ErrImagePull: no", true, Cause::Kind::CannotPull},
      {"CannotStartContainerError: no", true, Cause::Kind::CannotStart},
      {"Job attempt duration exceeded timeout", true, Cause::Kind::TimedOut},
      {"The pod failed and gave no reason", true, Cause::Kind::Unexplained},
      {"Evicted: disk", true, Cause::Kind::Disruption},
      {"OutOfcpu: Pod was rejected", true, Cause::Kind::Disruption},
      {"wrong input", true, Cause::Kind::Order},
      {"Other causes", true, Cause::Kind::Various},
      {"Dependency cycle: a -> a", false, Cause::Kind::Cycle},
      {"dependsOn names child 2 of a, whose size is 2", false, Cause::Kind::Misfit},
      {"spec.nonsense is invalid", false, Cause::Kind::Invalid}};
  for (const auto& [reason, from_a_pod, kind] : cases) {
    const Cause cause = cause_in_old(reason, from_a_pod);
    EXPECT_EQ(cause.kind, kind) << reason;
    EXPECT_EQ(to_text(cause), reason);
  }
}

TEST(Format1, OnlyItsNoteOnAStoppedPodIsReadByItsWording) {
  const Stop stop{Stop::Kind::CannotStart, {Cause::Kind::CannotPull, "no such image"}, Time(500'000h)};
  Json pod = stop_note_patch("uid", stop);
  Json& notes = pod["metadata"]["annotations"];
  const Json sentence = std::exchange(notes[annotation::kStopReason], "Other words");
  EXPECT_EQ(read_pod(pod, {}).stop.value().cause, stop.cause);

  notes[annotation::kStopReason] = sentence;
  notes.erase(std::string(annotation::kStopReasonKind));
  notes.erase(std::string(annotation::kStopReasonDetail));
  EXPECT_EQ(read_pod(pod, {}).stop.value().cause, stop.cause);
}

TEST(Format1, AUsersReasonStaysTheirsThoughItReadsLikeOneOfOurs) {
  for (const char* reason : {"Evicted: by me", "Dependent Job failed"}) {
    EXPECT_EQ(cause_in_old(reason, false, {.cancel = StopOrder{reason}}), (Cause{Cause::Kind::Order, reason}));
  }
}

TEST(Format1, TheEndAndTheOpeningComeFromTheConditions) {
  const Checkpoint checkpoint =
      read_old(R"(stoppedAt: '2030-01-01T01:00:00Z', checkpoint: {reason: 'Dependency cycle: a -> a'},
      conditions: [{type: Ready, lastTransitionTime: '2030-01-01T00:00:00Z'}, {type: Failed}])");
  EXPECT_EQ(checkpoint.opened, parse_time("2030-01-01T00:00:00Z"));
  EXPECT_EQ(checkpoint.end, (Checkpoint::End{checkpoint.opened + 1h, true}));
  EXPECT_EQ(checkpoint.cause, (Cause{Cause::Kind::Cycle, "a -> a"}));
}

TEST(Format1, ChildrenAreReadFromTwoBytesEach) {
  EXPECT_EQ(format1::read_children("eAHrZOgEQgAGcgGc", 3).value()[2], (ChildRecord{Outcome::Succeeded, 1, 1}));
  EXPECT_EQ(read_old("").children[0], ended_as(Outcome::Failed));
  EXPECT_TRUE(read_old("").history.began_late);
}

TEST(Format1, EveryVisibleFieldOfTheFixturesStatusesIsWrittenAgainAsItWas) {
  const Json stored = yaml(read_file(REPO "/tests/fixtures/mid-run-1.yaml"));
  size_t jobs = 0;
  for (const Json& object : at(stored, "items")) {
    if (text(object, "kind") != "BatchJob") continue;
    ++jobs;
    const JobSpec spec = read_job_spec(at(object, "spec"));
    const Json& old = at(object, "status");
    const Json now = write_status(spec, read_checkpoint(spec, old).value(), {});
    for (const char* field : {"run", "startedAt", "stoppedAt", "dependencies", "failures", "succeededIndexes",
                              "failedIndexes", "skippedIndexes", "jobDefinition"}) {
      EXPECT_EQ(at(now, field), at(old, field)) << field;
    }
    for (const char* field : {"rerun", "definition"}) {
      EXPECT_EQ(at(now, "checkpoint", field), at(old, "checkpoint", field)) << field;
    }
    EXPECT_TRUE(read_checkpoint(spec, now) == read_checkpoint(spec, old));
  }
  EXPECT_EQ(jobs, 5);
}

}  // namespace
}  // namespace batchjob::test
