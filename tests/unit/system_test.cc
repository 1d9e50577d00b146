#include <csignal>

#include "support/files.h"

namespace batchjob::test {
namespace {

TEST(Commands, GetEveryArgumentAndOurEnvironmentWithItsAdditions) {
  const CommandResult result =
      run_command({{"sh", "-c", R"(echo "$#:$1:$A:$HOME"; echo "$PATH" >&2; cat; exit 3)", "sh", ""},
                   {{"A", "a=b"}, {"HOME", "there"}}});
  EXPECT_EQ(result.output, "1::a=b:there\n");
  EXPECT_EQ(result.errors, environment_variable("PATH") + '\n');
  EXPECT_EQ(result.exit_code, 3);
}

TEST(Commands, MayWriteMoreToBothStreamsThanAPipeHolds) {
  const CommandResult result = run_command({{"sh", "-c", "head -c 300000 /dev/zero >&2; head -c 300000 /dev/zero"}});
  EXPECT_EQ(result.output.size(), 300'000);
  EXPECT_EQ(result.errors.size(), 300'000);
}

TEST(Commands, HaveAnExitCodeThoughOurParentIgnoredItsChildren) {
  std::signal(SIGCHLD, SIG_IGN);
  EXPECT_EQ(run_command({{"sh", "-c", "exit 3"}}).exit_code, 3);
}

TEST(Commands, ThatCannotStartOrDoNotEndAreErrors) {
  EXPECT_THAT(error_of([] { run_command({{"no-such-program"}}); }), StartsWith("no-such-program is not on PATH"));
  EXPECT_THAT(error_of([] { run_command({{"/dev/null"}}); }), StartsWith("cannot run /dev/null: "));
  EXPECT_THAT(error_of([] { run_command({{"sh", "-c", "exec sleep 600 >&- 2>&-"}, {}, 50ms}); }),
              HasSubstr("did not end"));
  EXPECT_EQ(run_command({{"sh", "-c", "kill -9 $$"}}).exit_code, 137);
}

}  // namespace
}  // namespace batchjob::test
