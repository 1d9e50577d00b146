#include "plan/retry.h"
#include "model/read_spec.h"
#include "support/files.h"

namespace batchjob::test {
namespace {

using Kind = AttemptResult::Kind;

bool retried(const std::string& rules, const AttemptResult& result, unsigned used = 1) {
  const JobSpec spec = read_job_spec(yaml("{retryStrategy: {attempts: 3, evaluateOnExit: [" + rules + "]}}"));
  return plan::should_retry(spec.retry, used, result);
}

AttemptResult exited(int code, const std::optional<Cause>& cause = std::nullopt) {
  return {Kind::Failed, {Cause::Kind::ContainerExited}, {.code = code, .cause = cause}};
}

TEST(Retry, GoesOnWithoutARuleUntilTheAttemptsAreUsed) {
  EXPECT_TRUE(retried("{onExitCode: 2, action: EXIT}", exited(1), 2));
  EXPECT_FALSE(retried("{onExitCode: 1, action: RETRY}", exited(1), 3));
  EXPECT_FALSE(retried("{onStatusReason: '*', action: RETRY}", {Kind::Stopped, {Cause::Kind::TimedOut}}));
}

TEST(Retry, TheFirstRuleWhoseConditionsAllMatchDecides) {
  const std::string rules = "{onExitCode: '13*', onReason: 'OutOf*', action: retry}, {onReason: '*', action: Exit}";
  EXPECT_TRUE(retried(rules, exited(137, Cause{Cause::Kind::OutOfMemory})));
  EXPECT_FALSE(retried(rules, exited(137)));
  EXPECT_FALSE(retried(rules, exited(1, Cause{Cause::Kind::OutOfMemory})));
}

TEST(Retry, ADisruptionMatchesHostEc2AndItsRealCause) {
  const AttemptResult evicted{Kind::Disrupted, {Cause::Kind::Disruption, "Evicted: low on memory"}};
  EXPECT_FALSE(retried("{onStatusReason: 'Host EC2*', action: EXIT}", evicted));
  EXPECT_FALSE(retried("{onStatusReason: 'Evicted*', action: EXIT}", evicted));
  EXPECT_TRUE(retried("{onStatusReason: 'Host EC2*', action: EXIT}", exited(1)));
}

}  // namespace
}  // namespace batchjob::test
