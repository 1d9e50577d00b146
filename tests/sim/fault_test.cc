#include "sim/undisturbed_operator.h"
#include "support/files.h"
#include "support/pod_facts.h"

namespace batchjob::sim {
namespace {

using namespace test;

// No real API server is known to return a Job that we cannot make a pod of. The simulated one returns anything.
TEST(AnException, StopsOnlyTheJobThatItIsAboutUntilThatIsEdited) {
  Universe universe(0);
  ApiServer server(universe);
  server.admit = [](const std::string& method, const std::string& plural, Json& body) {
    const bool first_of_bad =
        text(body, "metadata", "name").starts_with("bad-") && text(body, "metadata", "name").size() == 12;
    if (method == "POST" && plural == "jobs" && first_of_bad) body["spec"]["template"]["metadata"]["labels"] = 7;
    return std::optional<kube::Response>();
  };
  for (const char* name : {"bad", "good"}) {
    server.create("batchjobs", {{"metadata", {{"name", name}}}, {"spec", yaml("{containerProperties: {image: x}}")}});
  }
  const UndisturbedOperator running(universe, server);
  universe.run_for(10s);
  ASSERT_EQ(server.all("pods").size(), 1);
  EXPECT_THAT(server.all("pods").begin()->first, StartsWith("good-"));
  EXPECT_THAT(text(server.find("batchjobs", "bad"), "status", "statusReason"), HasSubstr("a fault in the operator"));

  const size_t changes = server.history().size();
  universe.run_for(1min);
  EXPECT_EQ(server.history().size(), changes);
  server.patch("batchjobs", "bad", {{"spec", {{"rerun", 1}}}});
  universe.run_for(10s);
  EXPECT_EQ(server.all("pods").size(), 2);
}

// Kueue refuses it for a Job that it has admitted.
TEST(ARefusedChangeOfParallelism, IsNotTriedAgainWhileNothingHappens) {
  Universe universe(0);
  ApiServer server(universe);
  int tries = 0;
  server.admit = [&](const std::string& method, const std::string& plural, Json& body) {
    if (method != "PATCH" || plural != "jobs" || !body.contains("spec")) return std::optional<kube::Response>();
    ++tries;
    return std::optional(kube::Response{403, R"({"message": "admission webhook denied the request"})"});
  };
  server.create("batchjobs", {{"metadata", {{"name", "a"}}},
                              {"spec", yaml("{containerProperties: {image: x}, arrayProperties: {size: 4}}")}});
  const UndisturbedOperator running(universe, server);
  universe.run_for(10s);
  server.patch("batchjobs", "a", {{"spec", {{"arrayProperties", {{"parallelism", 2}}}}}});
  universe.run_for(1min);
  const int tries_at_first = tries;
  EXPECT_GT(tries_at_first, 0);
  universe.run_for(5min);
  EXPECT_EQ(tries, tries_at_first);
}

/// A queue named q, with room for one pod.
void create_small_queue(ApiServer& server) {
  server.create("batchcomputeenvironments", yaml("{metadata: {name: env}, spec: {computeResources: {maxvCpus: 1}}}"));
  server.create("batchjobqueues",
                yaml("{metadata: {name: q}, spec: {computeEnvironmentOrder: [{computeEnvironment: env}]}}"));
}

void create_queued_job(ApiServer& server, const char* name) {
  server.create("batchjobs", {{"metadata", {{"name", name}}},
                              {"spec", yaml("{containerProperties: {image: x, vcpus: 1}, jobQueue: q}")}});
}

TEST(AJobThatIsSuspendedDuringADryRun, GetsNoPodFromItsSuspendedTemplate) {
  int overtaken = 0;
  for (int seed = 0; seed < 30; ++seed) {  // which decides whether the watch or the answer is first
    Universe universe(seed);
    ApiServer server(universe);
    server.admit = [&](const std::string& method, const std::string& plural, Json& /*body*/) {
      if (method == "POST" && plural == "pods") {
        server.patch("jobs", server.all("jobs").begin()->first,
                     yaml("{spec: {suspend: true, template: {spec: {nodeSelector: {admitted: never}}}}}"));
      }
      return std::optional<kube::Response>();
    };
    create_small_queue(server);
    create_queued_job(server, "a");
    const UndisturbedOperator running(universe, server);
    universe.run_for(10s);
    for (const auto& [name, pod] : server.all("pods")) EXPECT_FALSE(at(pod, "spec").contains("nodeSelector")) << seed;
    if (server.all("pods").empty()) ++overtaken;
  }
  EXPECT_GT(overtaken, 0);
}

TEST(APodWithNoAnnotations, HoldsItsVcpusAfterItsJobIsDeletedAndTheOperatorRestarts) {
  Universe universe(0);
  ApiServer server(universe);
  server.admit = [](const std::string& method, const std::string& plural, Json& body) {
    if (method == "POST" && plural == "pods") body["metadata"].erase("annotations");
    return std::optional<kube::Response>();
  };
  create_small_queue(server);
  create_queued_job(server, "a");
  UndisturbedOperator running(universe, server);
  universe.run_for(10s);
  running.stop();
  server.remove("batchjobs", "a");
  server.remove("jobs", std::string(server.all("jobs").begin()->first));
  create_queued_job(server, "b");
  running.start();
  universe.run_for(10s);
  ASSERT_EQ(server.all("pods").size(), 1);

  server.patch("pods", server.all("pods").begin()->first, {{"status", {{"phase", "Failed"}}}});
  universe.run_for(10s);
  EXPECT_EQ(server.all("pods").size(), 2);
}

TEST(ACreateThatIsDeliveredTwice, KeepsItsVcpusThoughAQuotaRefusesTheSecond) {
  for (int seed = 0; seed < 30; ++seed) {  // which decides whether the watch or the answer is first
    Universe universe(seed);
    ApiServer server(universe);
    int creates_of_a = 0;
    server.admit = [&](const std::string& method, const std::string& plural, Json& body) {
      const bool is_of_a = method == "POST" && plural == "pods" && text(body, "metadata", "name").starts_with("a-");
      if (!is_of_a || ++creates_of_a != 2) return std::optional<kube::Response>();  // the first is its dry run
      universe.after(0s, [&server, body] { server.create("pods", body); });
      return std::optional(kube::Response{403, R"({"message": "exceeded quota: pods"})"});
    };
    create_small_queue(server);
    create_queued_job(server, "a");
    create_queued_job(server, "b");
    const UndisturbedOperator running(universe, server);
    universe.run_for(10s);
    EXPECT_EQ(server.all("pods").size(), 1) << seed;
  }
}

TEST(APodThatEndedLongAgo, IsReleasedAtOnceThoughTheOperatorIsBusy) {
  Universe universe(0);
  ApiServer server(universe);
  server.create("batchjobs", yaml("{metadata: {name: early}, spec: {containerProperties: {image: x}}}"));
  UndisturbedOperator running(universe, server);
  universe.run_for(5s);
  running.stop();
  const std::string pod = server.all("pods").begin()->first;
  const Json exit = {{"exitCode", 0}, {"finishedAt", format_time(universe.now())}};
  server.patch("pods", pod, {{"status", main_container("Succeeded", "terminated", exit)}});
  universe.run_for(1min);

  server.create("batchjobs", yaml(R"({metadata: {name: wide}, spec: {arrayProperties: {size: 5000},
      podTemplate: {spec: {nodeName: node, containers: [{name: main, image: x}]}}}})"));
  // A slow status lets the wide array keep the client busy first.
  server.admit = [&, until = universe.uptime() + 1s](const std::string& method, const std::string&, Json& body) {
    const bool is_held = method == "PUT" && text(body, "metadata", "name") == "early" && universe.uptime() < until;
    return is_held ? std::optional(kube::Response{503}) : std::nullopt;
  };
  running.start();
  universe.run_for(4s);
  EXPECT_LT(server.all("pods").size(), 5001);
  EXPECT_THAT(at(server.find("pods", pod), "metadata", "finalizers"), IsEmpty());
}

/// Ends one kind's watch with a 410, and then never answers its list.
class StuckRelist final : public kube::Transport {
 public:
  StuckRelist(Universe& universe, Network& network, std::string plural)
      : universe_(universe), network_(network), plural_(std::move(plural)) {}

  kube::Handle send(kube::Request request, OnResponse on_response, OnLine on_line) override {
    const bool reads_it = request.method == "GET" && request.target.find('/' + plural_ + '?') != std::string::npos;
    if (reads_it && on_line) {
      universe_.after(1s, [on_response] { on_response({410}); });
      return nullptr;
    }
    const bool is_relist = reads_it && universe_.uptime() > 1s;
    return is_relist ? nullptr : network_.send(std::move(request), std::move(on_response), std::move(on_line));
  }

 private:
  Universe& universe_;
  Network& network_;
  std::string plural_;
};

TEST(ARelist, OfAnotherKindHoldsUpNoJob) {
  for (const char* plural : {"events", "jobs", "batchjobdefinitions", "batchjobqueues"}) {
    Universe universe(0);
    ApiServer server(universe);
    Faults none;
    Network network(universe, server, none, [] {});
    StuckRelist transport(universe, network, plural);
    VirtualLoop loop(universe);
    kube::Client client(loop, transport, 16);
    control::WriteBudget budget;
    const control::Controller controller(client, budget, "ns", {});
    universe.run_for(5s);
    server.create("batchjobs", {{"metadata", {{"name", "a"}}}, {"spec", yaml("{containerProperties: {image: x}}")}});
    universe.run_for(1s);
    EXPECT_EQ(server.all("pods").size(), 1) << plural;
  }
}

}  // namespace
}  // namespace batchjob::sim
