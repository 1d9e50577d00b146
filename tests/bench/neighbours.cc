// A short chain, while another namespace or another watch is in trouble.
#include <csignal>
#include <future>

#include "bench/probes.h"
#include "bench/works.h"
#include "model/names.h"
#include "support/webhook.h"

namespace batchjob::bench {
namespace {

/// Seconds from submitting three children in sequence until their job shows Complete; 60 if it has not by then.
double time_chain(Stage& stage) {
  static int made = 0;
  const Array chain{fmt::format("chain-{}", ++made), 3, Array::After::OwnChildBefore};
  stage.submit({chain});
  return stage.await({chain}, 60s) ? stage.last_completion - stage.submitted : 60;
}

/// One chain after another, since a neighbour's trouble takes a while to build up.
double slowest_chain(Stage& stage) {
  double slowest = 0;
  for (const double until = seconds_now() + 15; seconds_now() < until; std::this_thread::sleep_for(200ms)) {
    slowest = std::max(slowest, time_chain(stage));
  }
  return slowest;
}

void kubectl(Stage& stage, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "kubectl");
  test::output_of(stage.cluster.command(std::move(arguments)));
}

void create_namespace(Stage& stage, const std::string& ns) {
  kubectl(stage, {"create", "namespace", ns});
  kubectl(stage, {"wait", "--for=create", "serviceaccount/default", "-n", ns});
}

void create_jobs(Stage& stage, const std::string& ns, int count) {
  stage.create_all(kBatchJobs, ns, count, [](int i) {
    return test::yaml(fmt::format("{{metadata: {{name: j{}}}, spec: {{containerProperties: {{image: x}}}}}}", i));
  });
}

double beside_hanging_webhook(Stage& stage) {
  create_namespace(stage, "hanging");
  std::promise<void> done;
  const test::Webhook hook(stage.cluster, "hanging", "operations: [CREATE], resources: [pods]",
                           [over = done.get_future().share()](const Json&) {
                             over.wait_for(40s);
                             return test::Webhook::deny();
                           });
  create_jobs(stage, "hanging", 60);
  const double seconds = slowest_chain(stage);
  done.set_value();
  kubectl(stage, {"delete", "batchjobs", "--all", "--wait=false", "-n", "hanging"});
  return seconds;
}

double beside_forbidden_namespace(Stage& stage) {
  kubectl(stage, {"create", "serviceaccount", "limited"});
  kubectl(stage,
          {"create", "rolebinding", "limited", "--clusterrole=batchjob-operator", "--serviceaccount=default:limited"});
  stage.running_operator->end(SIGTERM);
  stage.start_operator({"--namespace=default", "--namespace=hanging", "--leader-elect=false",
                        "--kubeconfig=" + stage.cluster.kubeconfig_for("default", "limited")});
  stage.running_operator->await_log("forbidden");
  const double seconds = slowest_chain(stage);
  stage.start_operator();
  stage.running_operator->await_log("Caught up");
  return seconds;
}

/// The watch of events expires, and their list is refused from then on.
double beside_endless_relist(Stage& stage) {
  const std::string role = "/apis/rbac.authorization.k8s.io/v1/clusterroles/batchjob-operator";
  Json rules = at(parse_json(stage.cluster.send(kube::get(role)).body), "rules");
  const Json usual = rules;
  for (Json& rule : rules) {
    if (at(rule, "resources") == Json::array({"events"})) rule["verbs"] = {"create", "watch"};
  }
  stage.cluster.send(kube::merge_patch(role, {{"rules", rules}}));
  stage.cluster.compact_etcd();
  // A watch that is resumed from before the compaction has expired. It is resumed within 90 s.
  const auto relisting = [&] {
    return stage.running_operator->log().find("cannot list resource \"events\"") != std::string::npos;
  };
  if (!test::eventually(relisting, 3min)) throw std::runtime_error("events were never listed again");
  const double seconds = slowest_chain(stage);
  stage.cluster.send(kube::merge_patch(role, {{"rules", usual}}));
  return seconds;
}

Figures beside_full_quota(Stage& stage) {
  create_namespace(stage, "full");
  kubectl(stage, {"create", "quota", "none", "--hard=pods=0", "-n", "full"});
  kubectl(stage, {"wait", "--for=jsonpath={.status.hard.pods}=0", "quota/none", "-n", "full"});
  const auto refused = [&] { return requests_of(*stage.running_operator, R"(code="403".*method="POST")"); };
  auto chains = std::async(std::launch::async, [&] {
    create_jobs(stage, "full", 3000);
    return slowest_chain(stage);
  });
  double most = 0;
  for (int period = 0; period < 18; ++period) {
    const double before = refused();
    const double since = seconds_now();
    std::this_thread::sleep_for(5s);
    most = std::max(most, (refused() - before) / (seconds_now() - since));
  }
  return {{"quota_s", chains.get()}, {"refused_rate", most}};
}

}  // namespace

Figures bad_neighbours(Stage& stage) {
  time_chain(stage);  // the first also opens connections
  Figures figures = {{"alone_s", slowest_chain(stage)}};
  figures["webhook_s"] = beside_hanging_webhook(stage);
  figures["forbidden_s"] = beside_forbidden_namespace(stage);
  figures["relist_s"] = beside_endless_relist(stage);
  figures.merge(beside_full_quota(stage));
  return figures;
}

}  // namespace batchjob::bench
