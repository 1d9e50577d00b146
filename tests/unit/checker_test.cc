#include <fmt/format.h>

#include "support/files.h"
#include "support/pod_history.h"

namespace batchjob::test {
namespace {

/// The end-to-end tests rest on the checker, so it has to be able to fail.
class Checker : public ::testing::Test {
 protected:
  void see(const std::string& name, const std::string& job, int index, bool succeeded = false) {
    Json pod =
        yaml(fmt::format(R"({{spec: {{containers: [{{}}]}}, metadata: {{name: {0}, uid: {0}, resourceVersion: '{3}',
        annotations: {{batchjob.dev/job-uid: {1}}}, labels: {{batchjob.dev/job-name: {1}, batchjob.dev/attempt: '1',
        batch.kubernetes.io/job-completion-index: '{2}'}}}}}})",
                         name, job, index, ++version_));
    if (succeeded) {
      pod["status"] = yaml("{phase: Succeeded, containerStatuses: [{name: main, state: {terminated: {exitCode: 0}}}]}");
    }
    history_.record(pod);
  }
  std::vector<std::string> violations(const std::string& entry) {
    return history_.violations(yaml(R"([{metadata: {name: a, uid: a}, spec: {arrayProperties: {size: 2}}},
        {metadata: {name: b, uid: b}, spec: {arrayProperties: {size: 2}, dependsOn: [)" +
                                    entry + "]}}]"));
  }

 private:
  PodHistory history_;
  int version_ = 0;
};

TEST_F(Checker, FindsAPodThatCameEarly) {
  see("a1", "a", 1, true);
  see("b1", "b", 1);
  see("a0", "a", 0, true);
  EXPECT_THAT(violations("{jobId: a, type: N_TO_N}, {jobId: 'a:1'}"), IsEmpty());
  for (const char* entry : {"{jobId: a}", "{jobId: 'a:0'}", "{type: SEQUENTIAL}"}) {
    EXPECT_THAT(violations(entry), ElementsAre(StartsWith("b1 came before")));
  }
}

TEST_F(Checker, FindsAPodThatCameTwice) {
  see("first", "a", 0);
  see("second", "a", 0, true);
  see("third", "a", 0);
  EXPECT_THAT(violations(""), ElementsAre(StartsWith("second came beside"), StartsWith("third came after")));
}

}  // namespace
}  // namespace batchjob::test
