// The program batchjob-runner, with real processes and no container.
#include <gmock/gmock.h>

#include <csignal>

#include "base/system.h"
#include "support/files.h"
#include "support/pod_facts.h"

namespace batchjob::test {
namespace {

using End = PackReport::End;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* kProgram = BUILD "/bin/batchjob-runner";

class Runner : public ::testing::Test {
 protected:
  /// The script has its child's index as $i.
  CommandResult run(const std::string& script) {
    return run_words({"/bin/sh", "-c", "i=$JOB_COMPLETION_INDEX; " + script});
  }

  CommandResult run_words(const std::vector<std::string>& words) {
    Command command{{kProgram, "run", files.write("report", ""), files.path("note")}};
    command.arguments.insert(command.arguments.end(), words.begin(), words.end());
    command.environment = {{"BATCHJOB_PACK", to_text(pack)},
                           {"JOB_COMPLETION_INDEX", "<index>"},
                           {"AWS_BATCH_JOB_ATTEMPT", "<attempt>"},
                           {"AWS_BATCH_JOB_ID", "a:<index>"},
                           {"FILES", files.path()}};
    return run_command(command);
  }

  /// For each child that the report tells of: how it ended, its code and its line.
  [[nodiscard]] std::vector<std::tuple<End, int, std::string>> ends() const {
    std::vector<std::tuple<End, int, std::string>> all;
    for (const auto& result : results_in(read_file(files.path("report")))) {
      all.emplace_back(result.end, result.code, result.line);
    }
    return all;
  }
  static std::tuple<End, int, std::string> ended(End end, int code = 0, const std::string& line = "") {
    return {end, code, line};
  }

  TempDir files;
  Pack pack{.children = {{3, 0, 1}, {4, 5, 2}, {9, 0, 1}}, .max_seconds = 60s, .grace_period = 60s};
  const std::string start_of_log = std::string(kStartOfLog) + '\n';
};

TEST_F(Runner, GivesEachChildItsOwnVariablesAndMarksItsLines) {
  const CommandResult result = run(
      R"(echo "$AWS_BATCH_JOB_ID $AWS_BATCH_JOB_ATTEMPT <index>$BATCHJOB_PACK"; [ $i = 4 ] || exit 0; printf ' bad\n \n' >&2; printf ' '; exit 7)");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.output, start_of_log + "[3] a:3 1 3\n[4] a:4 2 4\n[4]  bad\n[4]  \n[4]  \n[9] a:9 1 9\n");
  EXPECT_THAT(ends(), ElementsAre(ended(End::Exited), ended(End::Exited, 7, "bad"), ended(End::Exited)));
}

TEST_F(Runner, ReportsOnlyAChildsOwnMessageIfItsOutputIsWithheld) {
  pack.last_line = Pack::LastLine::Withheld;
  run(R"(echo secret; [ $i != 4 ] || echo no input > "$FILES/report"; exit 1)");
  EXPECT_THAT(ends(), ElementsAre(ended(End::Exited, 1), ended(End::Exited, 1, "no input"), ended(End::Exited, 1)));
}

TEST_F(Runner, PassesOnMuchOutputWhole) {
  const std::string output = run("head -c 300000 /dev/zero | tr '\\0' x").output;
  const std::string line = std::string(300'000, 'x') + '\n';
  EXPECT_TRUE(output == start_of_log + "[3] " + line + "[4] " + line + "[9] " + line);
}

TEST_F(Runner, StopsASequenceAtItsFirstFailure) {
  pack.after_failure = Pack::AfterFailure::Stop;
  run("[ $i = 3 ] || kill -9 $$");
  EXPECT_THAT(ends(), ElementsAre(ended(End::Exited), ended(End::Exited, 137)));
}

TEST_F(Runner, StartsNoMoreAfterItsTimeButAlwaysOne) {
  pack.max_seconds = 0s;
  run("true");
  EXPECT_THAT(ends(), ElementsAre(ended(End::Exited)));
}

TEST_F(Runner, StopsBeforeItsReportIsFull) {
  pack.children.clear();
  for (uint32_t index = 0; index < 100; ++index) pack.children.push_back({index});
  pack.report_bytes = 700;
  const std::string output = run("echo something went wrong in $i; exit 1").output;
  EXPECT_LE(read_file(files.path("report")).size(), 700);
  EXPECT_LT(ends().size(), 100);
  EXPECT_EQ(ends().size() + 1, std::ranges::count(output, '\n'));
}

TEST_F(Runner, SaysWhyAProgramCannotBeRun) {
  run_words({"no-such-program"});
  EXPECT_EQ(ends().at(2), ended(End::NotExecuted, 128, "cannot run \"no-such-program\": No such file or directory"));
}

TEST_F(Runner, StopsAChildAtItsTimeoutAndKillsOneThatDoesNotObey) {
  pack.timeout = 1s;
  pack.grace_period = 1s;
  run("case $i in 3) trap 'exit 0' TERM;; 4) trap '' TERM;; 9) exit;; esac; sleep 1000 & wait");
  EXPECT_THAT(ends(), ElementsAre(ended(End::TimedOut), ended(End::TimedOut, 137), ended(End::Exited)));
}

TEST_F(Runner, PassesASignalOnAndDoesNotTakeTheExitForASuccess) {
  run("[ $i = 3 ] && exit; trap 'echo saved; exit 0' TERM; sleep 1000 & kill $PPID; wait");
  EXPECT_THAT(ends(), ElementsAre(ended(End::Exited), ended(End::Interrupted, 0, "saved")));
}

TEST_F(Runner, LeavesASoundReportIfItIsKilled) {
  run("[ $i = 3 ] || kill -9 $PPID");
  EXPECT_THAT(ends(), ElementsAre(ended(End::Exited), ended(End::Running)));
}

TEST_F(Runner, PutsItsReportBackWhileTheChildThatOverwroteItRuns) {
  run("[ $i = 3 ] && exit; echo mine >$FILES/report; until grep -q checksum $FILES/report; do sleep 0.05; done; kill "
      "-9 $PPID");
  EXPECT_THAT(ends(), ElementsAre(ended(End::Exited), ended(End::Running)));
}

TEST_F(Runner, ObeysTheOperatorsNote) {
  run("echo stop: 9 >$FILES/note; sleep 0.3");
  EXPECT_THAT(ends(), ElementsAre(ended(End::Exited)));
  files.write("note", "");
  run("printf 'stop: 3 9' >$FILES/note; exec sleep 1000");
  EXPECT_THAT(ends(), ElementsAre(ended(End::Terminated, 143)));
}

TEST_F(Runner, KillsWhatAChildLeavesBehindBeforeTheNextStarts) {
  const CommandResult result = run(R"(if [ $i != 3 ]; then ! kill -0 $(cat $FILES/pid) 2>/dev/null; exit; fi
      setsid sh -c 'sleep 1000 & echo $! >$FILES/pid; wait' &
      until [ -s $FILES/pid ]; do sleep 0.01; done)");
  EXPECT_THAT(ends(), ElementsAre(ended(End::Exited), ended(End::Exited), ended(End::Exited))) << result.output;
}

TEST_F(Runner, TakesAChildsOwnTerminationMessageAndMendsTheReport) {
  run("echo output; case $i in 3) echo mine >$FILES/report;; 4) seq 2000 >$FILES/report; exit 0;; 9) echo more "
      ">>$FILES/report;; esac; exit 1");
  EXPECT_THAT(ends(), ElementsAre(ended(End::Exited, 1, "mine"), ended(End::Exited), ended(End::Exited, 1, "more")));
}

TEST_F(Runner, RunsNothingIfItsVariableIsDamaged) {
  pack.children.clear();
  const CommandResult result = run("echo ran");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(result.output, "");
  EXPECT_THAT(result.errors, HasSubstr("missing or damaged"));
}

TEST_F(Runner, CopiesItselfEvenOverAnEarlierCopy) {
  for (int time = 0; time < 2; ++time) output_of({{kProgram, "install", files.path("copy")}});
  EXPECT_THAT(output_of({{files.path("copy"), "--help"}}), HasSubstr("usage"));
}

}  // namespace
}  // namespace batchjob::test
