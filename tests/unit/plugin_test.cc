// The parts of kubectl batchjob that need no cluster.
#include "cli/awaited_job.h"
#include "cli/command_line.h"
#include "cli/graph_drawing.h"
#include "cli/invocation.h"
#include "cli/terminal.h"
#include "unit/job_objects.h"

namespace batchjob::test {
namespace {

using State = cli::AwaitedJob::State;

CommandResult plugin(std::vector<std::string> words) {
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();
  const int exit_code = cli::run_command_line(std::move(words));
  return {exit_code, ::testing::internal::GetCapturedStdout(), ::testing::internal::GetCapturedStderr()};
}

TEST(CommandLine, TurnsFlagsIntoASpec) {
  const CommandResult result = plugin({"submit", "b", "--image=x", "--depends-on=a:3:failed,SEQUENTIAL",
                                       "--array-size=2", "--timeout=2m", "--dry-run", "-o", "yaml"});
  EXPECT_EQ(at(yaml(result.output), "spec"), yaml(R"({containerProperties: {image: x}, arrayProperties: {size: 2},
      dependsOn: [{jobId: 'a:3', condition: FAILED}, {type: SEQUENTIAL}], timeout: {attemptDurationSeconds: 120}})"));
}

TEST(CommandLine, NamesAMistakeAndExitsWith1) {
  const CommandResult result = plugin({"submit", "b", "--image=x", "--depends-on=a:NTON", "--dry-run"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.errors, StartsWith("error: --depends-on a:NTON: write JOB, JOB:N_TO_N"));
  EXPECT_THAT(plugin({"submit", "b", "--image=x", "--array-size=100001"}).errors, HasSubstr("100000"));
}

TEST(CommandLine, AnEmptyValueNeitherWidensACommandNorTakesTheNextWord) {
  EXPECT_THAT(plugin({"delete", "--run-id", "r", "-l", " ", "--kubeconfig=/absent"}).errors,
              HasSubstr("its value is empty"));
  const CommandResult result = plugin({"submit", "b", "--image=x", "--kubeconfig=/absent", "--queue=", "--dry-run"});
  EXPECT_EQ(result.output, "batchjob.batchjob.dev/b created (dry run)\n");
}

TEST(JobReference, TakesKubectlsNamesAndRangesOfChildren) {
  const cli::JobReference reference("batchjob.batchjob.dev/a:7-9,3");
  EXPECT_EQ(reference.name, "a");
  EXPECT_EQ(reference.children, "7-9,3");
  EXPECT_THAT(error_of([] { cli::JobReference("a:"); }), HasSubstr("after the colon come indexes"));
}

TEST(Table, AlignsByCharactersAndShowsNoControlCodes) {
  EXPECT_EQ(cli::tabulate({{"é", "1"}, {"a\x1B[m", "2"}}), "é     1\na [m  2\n");
}

class Graph : public ::testing::Test {
 protected:
  Graph() {
    jobs.put(batch_job("a"));
    jobs.put(batch_job("b", "arrayProperties: {size: 1}, dependsOn: [{jobId: a, type: N_TO_N}, {jobId: gone}]"));
    jobs.put(batch_job("apart"));
  }

  client::Jobs jobs;
};

TEST_F(Graph, ShowsOnlyWhatTheNamedJobsAreJoinedTo) {
  EXPECT_THAT(cli::draw_graph(jobs, {}), HasSubstr("apart"));
  EXPECT_THAT(cli::draw_graph(jobs, {.names = {"a"}}), AllOf(HasSubstr("└─ b"), Not(HasSubstr("apart"))));
  EXPECT_THAT(cli::draw_graph(jobs, {.names = {"b"}}), ::testing::ContainsRegex("gone +absent"));
}

TEST_F(Graph, DrawsEachJobOfACycleOnce) {
  jobs.put(batch_job("a", "dependsOn: [{jobId: b}]"));
  EXPECT_EQ(std::ranges::count(cli::draw_graph(jobs, {}), '\n'), 4);
  EXPECT_THAT(cli::draw_graph(jobs, {.format = cli::GraphOptions::Format::Dot}),
              AllOf(HasSubstr("n3 -> n1"), HasSubstr("n1 -> n3 [label=\"N_TO_N\"]")));
}

class Waiting : public ::testing::Test {
 protected:
  cli::AwaitedJob await(const Json& object) {
    jobs.keep_last_of(text(object, "metadata", "uid"));
    jobs.put(object);
    return {client::JobSummary(object), start};
  }
  State state_of(cli::AwaitedJob& job) const {
    job.update(jobs, start);
    return job.state();
  }

  client::Jobs jobs;
  cli::AwaitedJob::Clock::time_point start;
};

TEST_F(Waiting, AFailureIsNoEndWhileARerunFarUpstreamIsOnItsWay) {
  const auto failed_by = [](const std::string& name, const std::string& prerequisite) {
    return batch_job(name, "dependsOn: [{jobId: " + prerequisite + "}]",
                     kFailed + ", dependencies: [{phase: FAILED, run: 0, uid: " + prerequisite + "}]");
  };
  jobs.put(batch_job("a", "", kFailed));
  jobs.put(failed_by("b", "a"));
  cli::AwaitedJob last = await(failed_by("c", "b"));
  EXPECT_EQ(state_of(last), State::Ended);
  jobs.put(batch_job("a", "", "run: 1"));
  EXPECT_EQ(state_of(last), State::MayRevive);
}

TEST_F(Waiting, AJobsLastStatusCountsThoughItWasDeletedStraightAfter) {
  cli::AwaitedJob ended = await(batch_job("ended"));
  cli::AwaitedJob unfinished = await(batch_job("unfinished"));
  jobs.put(batch_job("ended", "", kComplete));
  jobs.erase({"ns", "ended", "ended"});
  jobs.erase({"ns", "unfinished", "unfinished"});
  EXPECT_EQ(state_of(ended), State::Ended);
  EXPECT_TRUE(ended.succeeded());
  EXPECT_EQ(state_of(unfinished), State::Deleted);
}

TEST_F(Waiting, TheTimeLeftFollowsFromThePaceSoFar) {
  cli::AwaitedJob job = await(batch_job("a", "arrayProperties: {size: 4}"));
  jobs.put(batch_job("a", "arrayProperties: {size: 4}", "statusSummary: {SUCCEEDED: 1, RUNNING: 3}"));
  job.update(jobs, start + 10s);
  EXPECT_EQ(job.time_left(start + 10s), 31s);
}

}  // namespace
}  // namespace batchjob::test
