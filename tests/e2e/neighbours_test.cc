// One namespace's trouble must not hold up another's jobs. `make bench` times the same.
#include <future>

#include "support/scenario.h"
#include "support/webhook.h"

namespace batchjob::test {
namespace {

class Neighbours : public Scenario {
 protected:
  void SetUp() override {
    Scenario::SetUp();
    neighbour = ns + "-neighbour";
    kubectl({"create", "namespace", neighbour});
  }
  void serve_both(const std::string& kubeconfig) {
    running_operator = std::make_unique<Operator>(
        cluster(), std::vector<std::string>{"--namespace=" + neighbour, "--namespace=" + ns, "--leader-elect=false",
                                            "--kubeconfig=" + kubeconfig});
  }
  std::string fetch(const std::string& path) {
    return output_of({{"curl", "-sf", "--noproxy", "*", "http://" + running_operator->address() + path}});
  }

  std::string neighbour;
};

TEST_F(Neighbours, AWebhookThatHangsHoldsUpOnlyItsNamespace) {
  std::promise<void> test_over;
  std::atomic<int> hanging = 0;
  std::atomic<int> answered = 0;
  const Webhook hook(cluster(), neighbour, "operations: [CREATE], resources: [pods]",
                     [&, over = test_over.get_future().share()](const Json&) {
                       ++hanging;
                       over.wait_for(25s);
                       ++answered;
                       return Webhook::deny();
                     });
  serve_both(cluster().operator_kubeconfig);
  const std::string jobs =
      fmt::to_string(fmt::join(std::vector<std::string>(60, "jobName: j\ncontainerProperties: {image: x}\n"), "---\n"));
  output_of(cluster().command(
      {"kubectl", "batchjob", "submit", "-n", neighbour, "-f", cluster().files.write("jobs.yaml", jobs)}));
  ASSERT_TRUE(eventually([&] { return hanging >= 12; }));
  submit("chain", "arrayProperties: {size: 3}, dependsOn: [{type: SEQUENTIAL}]");
  await_end("chain", "Complete");
  EXPECT_EQ(answered, 0) << "the chain had to wait for the webhook";
  test_over.set_value();
  running_operator.reset();
}

TEST_F(Neighbours, OneThatCannotBeWatchedIsNamedAndHoldsUpNoOther) {
  kubectl({"create", "serviceaccount", "limited"});
  kubectl(
      {"create", "rolebinding", "limited", "--clusterrole=batchjob-operator", "--serviceaccount=" + ns + ":limited"});
  serve_both(cluster().kubeconfig_for(ns, "limited"));
  submit("a");
  await_end("a", "Complete", 30s);
  EXPECT_THAT(fetch("/readyz"), AllOf(StartsWith(neighbour + ": "), HasSubstr("forbidden")));
  EXPECT_THAT(fetch("/metrics"), AllOf(HasSubstr("batchjob_watch_failing{namespace=\"" + neighbour + "\"} 1"),
                                       HasSubstr("batchjob_watch_failing{namespace=\"" + ns + "\"} 0")));
  kubectl({"delete", "rolebinding", "limited"});
  running_operator.reset();
}

TEST_F(Neighbours, ABareNameFindsItsNewestRevisionAmongManyOtherDefinitions) {
  std::string definitions;
  for (int i = 0; i < 30; ++i) {
    definitions += fmt::format("---\njobDefinitionName: D{}\ncontainerProperties: {{image: x}}\n", i % 15);
  }
  plugin({"submit", "-f", cluster().files.write("definitions.yaml", definitions)});
  apply("BatchJobDefinition", "plain", "containerProperties: {image: x}");
  submit("a", "jobDefinition: D7");
  submit("b", "jobDefinition: plain");
  EXPECT_EQ(await_end("a", "Complete")["jobDefinition"], "D7:2");
  EXPECT_EQ(await_end("b", "Complete")["jobDefinition"], "plain:1");
}

}  // namespace
}  // namespace batchjob::test
