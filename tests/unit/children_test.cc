#include "client/children.h"

#include "support/files.h"
#include "support/worst_status.h"

namespace batchjob::test {
namespace {

/// A job of 3,000 children that 0.1.0 ran, of which child i failed with the exit code that `code` gives, or else
/// succeeded.
client::Children failed_with(const std::function<int(Index)>& code) {
  const JobSpec spec{.size = 3000};
  Checkpoint progress{.children = ChildRecords(spec.size), .history = {.began_late = true}};
  for (Index index = 0; index < spec.size; ++index) {
    progress.children.set(index, ended_as(code(index) == 0 ? Outcome::Succeeded : Outcome::Failed));
    const Cause cause{code(index) == 137 ? Cause::Kind::OutOfMemory : Cause::Kind::ContainerExited};
    if (code(index) != 0) {
      add_failure(progress.failures, index, {.cause = cause, .exit_code = code(index), .sample = Failure::Sample{}});
    }
  }
  return client::Children(
      {{"spec", {{"arrayProperties", {{"size", spec.size}}}}}, {"status", write_status(spec, progress, {})}}, nullptr);
}

AttemptResult result_of(const client::Child& child) { return std::get<AttemptResult>(child.end); }

TEST(ChildrenWithNoRecords, OneWhosePodIsGoneKeepsItsStateAndCause) {
  const client::Children job =
      failed_with([](Index index) { return index == 2998 ? 137 : static_cast<int>(index % 2); });
  EXPECT_EQ(job.at(0, {}, nullptr).phase, Phase::Succeeded);
  EXPECT_EQ(result_of(job.at(2999, {}, nullptr)).exit.code, 1) << "though its group's list of indexes is cut short";
  const client::Child starved = job.at(2998, {}, nullptr);
  EXPECT_EQ(starved.phase, Phase::Failed);
  EXPECT_EQ(result_of(starved).status_reason.kind, Cause::Kind::ContainerExited);
  EXPECT_THAT(client::to_text(starved.end), StartsWith("OutOfMemoryError"));
  EXPECT_EQ(starved.attempts.size(), 1);
}

TEST(ChildrenWithNoRecords, ACauseThatIsNotKnownIsNotGuessed) {
  const client::Children job = failed_with([](Index index) { return static_cast<int>(index % 3); });
  const client::Child vague = job.at(2999, {}, nullptr);
  EXPECT_THAT(client::to_text(vague.end),
              AllOf(StartsWith("One of: "), HasSubstr("exit code 1"), HasSubstr("exit code 2")));
  EXPECT_THAT(to_text(vague.attempts.at(0).result.cause()), StartsWith("One of: "));
  const client::Pods pods = {{PodId({2999, 0}), {.terminal = true, .any_started = true, .exit = Exit{.code = 2}}}};
  EXPECT_EQ(result_of(job.at(2999, pods, nullptr)).exit.code, 2);
}

client::Children job_with(const Checkpoint& checkpoint, const client::FindPages& pages) {
  return {{{"spec", Json::object()}, {"status", write_status({}, checkpoint, {})}}, pages};
}

TEST(ChildrenWithNoRecords, StillCountTheirAttempts) {
  const Checkpoint checkpoint{.children = ChildRecords(std::vector{ended_as(Outcome::Succeeded, 3)}),
                              .history = {.began_late = true}};
  const client::Child child = job_with(checkpoint, nullptr).at(0, {}, nullptr);
  EXPECT_EQ(child.attempts.size() + child.unknown_attempts, 3);
}

TEST(ChildrenWithNoRecords, SayIfTheirPagesMayNotBeRead) {
  const Checkpoint checkpoint{.children = ChildRecords(std::vector{ended_as(Outcome::Succeeded)}),
                              .history = {.pages = 1}};
  const client::Children job = job_with(checkpoint, [](const std::string&, int64_t) -> client::Pages {
    throw client::ApiError({403, R"({"message": "batchjobpages is forbidden"})"});
  });
  EXPECT_EQ(job.at(0, {}, nullptr).phase, Phase::Succeeded);
  EXPECT_THAT(job.gap_in_history(), HasSubstr("batchjobpages is forbidden"));
}

TEST(ChildrenOfALaterFormat, HaveTheEndsThatTheStatusShows) {
  const client::Children job(yaml(R"({spec: {arrayProperties: {size: 3}},
      status: {phase: RUNNING, succeededIndexes: '0', failedIndexes: '1', checkpoint: {format: 3}}})"),
                             nullptr);
  EXPECT_EQ(job.at(0, {}, nullptr).phase, Phase::Succeeded);
  EXPECT_EQ(job.at(1, {}, nullptr).phase, Phase::Failed);
  EXPECT_THAT(client::to_text(job.at(2, {}, nullptr).end), HasSubstr("format 3"));
}

}  // namespace
}  // namespace batchjob::test
