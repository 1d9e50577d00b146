// Multi-node jobs and consumable resources, on a cluster that is too small for all of them at once.
#include "client/children.h"
#include "sim/crashing_operator.h"
#include "sim/seeds.h"
#include "simulator/admission.h"
#include "simulator/claims_referee.h"
#include "support/pod_facts.h"

namespace batchjob::sim {
namespace {

class ClaimsSimulation {
 public:
  explicit ClaimsSimulation(uint64_t seed) : universe_(seed) {}

  /// Throws if a rule is broken.
  void run() {
    const bool meddle = universe_.chance(50);
    faults_.choose(universe_, meddle);
    loses_labels_ = faults_.erased_labels > 0 || faults_.edited_metadata > 0;
    faults_.pod_quota = universe_.chance(20) ? kMostNodes + universe_.below(3) : 0;
    if (universe_.chance(30)) faults_.default_request = 2;
    if (universe_.chance(60)) kubelets_.slots = kMostNodes + universe_.below(2);
    apply_capacity();
    workload_.jobs.clear();
    for (int left = 2 + universe_.below(3); left > 0; --left) add_job(meddle);
    operator_.start();
    for (int edits = meddle ? universe_.below(5) : 0; edits > 0; --edits) {
      universe_.after(2s + universe_.up_to(25s), [this] { interfere(); });
    }
    calm_down();
    check_ledger(!meddle && !had_crashes_);
    for (int job = 0; !meddle && std::cmp_less(job, workload_.jobs.size()); ++job) check_end(job);
  }

  [[nodiscard]] const ApiServer& server() const { return server_; }

  [[nodiscard]] bool has_given_up() const {
    return std::ranges::any_of(server_.history(), [](const ApiServer::Change& change) {
      return text(change.after, "status", "statusReason").find("could not all be placed") != std::string::npos;
    });
  }

 private:
  static constexpr int kMostNodes = 4;
  static constexpr int kSeats = 6;

  void apply(const char* plural, const std::string& name, const Json& spec) {
    universe_.after(universe_.up_to(2s),
                    [=, this] { server_.create(plural, {{"metadata", {{"name", name}}}, {"spec", spec}}); });
  }

  void apply_capacity() {
    const Json order = Json::array({{{"computeEnvironment", "env"}}});
    apply("batchcomputeenvironments", "env", {{"computeResources", {{"maxvCpus", max_vcpus_}}}});
    apply("batchjobqueues", "fifo", {{"computeEnvironmentOrder", order}});
    apply("batchjobqueues", "fair", {{"computeEnvironmentOrder", order}, {"schedulingPolicyArn", "policy"}});
    apply("batchschedulingpolicies", "policy", Json::object());
    apply("batchconsumableresources", "seats", {{"totalQuantity", kSeats}});
    apply("batchconsumableresources", "credits", {{"totalQuantity", credits_}, {"resourceType", "NON_REPLENISHABLE"}});
  }

  Json any_requirements(int most) {
    Json list = Json::array();
    for (const char* name : {"seats", "credits"}) {
      if (universe_.chance(50)) list.push_back({{"consumableResource", name}, {"quantity", 1 + universe_.below(most)}});
    }
    return {{"consumableResourceList", list}};
  }

  Json any_container() {
    if (universe_.chance(30)) return {{"image", "x"}};
    return {{"image", "x"}, {"vcpus", 1 + universe_.below(2)}};
  }

  Json any_nodes() {
    const int count = 1 + universe_.below(kMostNodes);
    Json ranges = Json::array({{{"targetNodes", ":"},
                                {"container", any_container()},
                                {"consumableResourceProperties", any_requirements(1)}}});
    if (universe_.chance(50)) {
      ranges.push_back({{"targetNodes", universe_.below(count)}, {"container", any_container()}});
    }
    return {{"numNodes", count}, {"mainNode", universe_.below(count)}, {"nodeRangeProperties", ranges}};
  }

  void add_job(bool meddle) {
    Workload::Job job{.name = "j" + std::to_string(workload_.jobs.size()), .attempts = 1 + universe_.below(3)};
    job.spec = {{"retryStrategy", {{"attempts", job.attempts}}},
                {"rerun", 0},
                {"consumableResourceProperties", any_requirements(2)},
                {"shareIdentifier", std::to_string(universe_.below(2))}};
    if (universe_.chance(65)) {
      job.spec["nodeProperties"] = any_nodes();
    } else {
      job.size = 1 + universe_.below(5);
      job.spec.update({{"containerProperties", any_container()}, {"arrayProperties", {{"size", job.size}}}});
    }
    if (universe_.chance(70)) job.spec["jobQueue"] = universe_.chance(50) ? "fifo" : "fair";
    // A main node would wait for ever for one that cannot start.
    if (meddle) job.spec["timeout"]["attemptDurationSeconds"] = 60;
    job.children.resize(job.size);
    for (Workload::Child& child : job.children) {
      child = {universe_.chance(30) ? 1 + universe_.below(2) : 0, Workload::Flaw::Fails};
    }
    apply("batchjobs", job.name, job.spec);
    workload_.jobs.push_back(std::move(job));
  }

  void interfere() {
    const Workload::Job& job = workload_.jobs[universe_.below(workload_.jobs.size())];
    const auto edit = [this, &job](const Json& change) { server_.patch("batchjobs", job.name, {{"spec", change}}); };
    const int choice = universe_.below(6);
    if (choice == 0) {
      server_.remove("batchjobs", job.name);
    } else if (choice <= 2) {
      edit({{choice == 1 ? "cancel" : "terminate", {{"reason", "told to"}}}});
    } else if (choice == 3) {
      edit({{"suspend", true}});
      universe_.after(universe_.up_to(15s), [edit] { edit({{"suspend", false}}); });
    } else {
      Json change = {{"rerun", ++reruns_}, {"cancel", nullptr}, {"terminate", nullptr}};
      if (job.spec.contains("nodeProperties")) change["nodeProperties"] = any_nodes();
      edit(change);
    }
  }

  [[nodiscard]] bool all_done() {
    const auto has_ended = [](const auto& job) { return is_set(at(job.second, "status", "stoppedAt")); };
    const auto is_over = [this](const auto& pod) { return !is_live(pod.second, universe_.now()); };
    return std::ranges::all_of(server_.all("batchjobs"), has_ended) &&
           std::ranges::all_of(server_.all("pods"), is_over);
  }

  /// Faults go on for a while and then end, after which every job must. Credits come a few at a time.
  void calm_down() {
    operator_.before_restart = [this] { had_crashes_ = true; };
    for (int round = 0, done = 0; done < 2; ++round) {
      if (round == 8) faults_ = {.default_request = faults_.default_request, .pod_quota = faults_.pod_quota};
      if (round == 200) throw std::runtime_error("the jobs never ended");
      const size_t changes = server_.history().size();
      universe_.run_for(10s);
      done = round >= 8 && all_done() && changes == server_.history().size() ? done + 1 : 0;
      if (all_done()) continue;
      credits_ += 4;
      server_.patch("batchconsumableresources", "credits", {{"spec", {{"totalQuantity", credits_}}}});
    }
  }

  /// A crash may lose the refund for a pod that never started, and a deletion the sight of one.
  void check_ledger(bool is_exact) {
    const Json& credits = server_.find("batchconsumableresources", "credits");
    const int64_t spent = integer(credits, "status", "inUseQuantity").value();
    require(is_exact ? spent == referee_.credits_used() : spent >= referee_.credits_used(), "the ledger is wrong",
            credits);
    const Json& seats = server_.find("batchconsumableresources", "seats");
    require(integer(seats, "status", "inUseQuantity") == 0, "some were never given back", seats);
  }

  /// Only the main node's exits use attempts, and each other node that has run has a record.
  void check_end(int number) {
    const Workload::Job& job = workload_.jobs[number];
    const Json& object = server_.find("batchjobs", job.name);
    const client::Children stored(object, [this](const std::string& stem, int64_t count) {
      client::Pages pages;
      for (int64_t page = 0; page < count; ++page) {
        pages[page] = std::make_shared<HistoryPage>(server_.find("batchjobpages", page_name(stem, page)));
      }
      return pages;
    });
    for (int index = 0; index < job.size; ++index) {
      const int bad_attempts = job.children[index].bad_attempts;
      require(stored.end_of(index) == (bad_attempts < job.attempts ? Phase::Succeeded : Phase::Failed),
              "a child has the wrong end", object);
      require(std::cmp_equal((*stored.records())[index].attempts + 0, std::min(bad_attempts + 1, job.attempts)),
              "a child has used the wrong number of attempts", object);
    }
    require(referee_.successes(number) <= 1, "a main node came after a success", object);
    // A node that loses its label and ends while the operator is down is beyond the guarantees.
    if (had_crashes_ && loses_labels_) return;
    require(stored.records_of_other_nodes().size() == referee_.nodes_started(number), "a node has no record", object);
  }

  Universe universe_;
  Workload workload_{universe_};
  int max_vcpus_ = (2 * kMostNodes) + universe_.below(6);
  int credits_ = universe_.below(12);
  Faults faults_;
  ApiServer server_{universe_};
  ClaimsReferee referee_{universe_, server_, max_vcpus_};
  Admission admission_{universe_, server_, faults_};
  Kubelets kubelets_{universe_, server_, faults_, workload_};
  CrashingOperator operator_{universe_, server_, faults_};
  int reruns_ = 0;
  bool had_crashes_ = false;
  bool loses_labels_ = false;
};

TEST(Simulation, KeepsTheRulesOfNodesAndConsumableResources) {
  size_t given_up = 0;
  const uint64_t seeds = run_seeds<ClaimsSimulation>(500, [&](const ClaimsSimulation& simulation) {
    if (simulation.has_given_up()) ++given_up;
  });
  fmt::print("{} seeds, in {} of which a job gave up placing its nodes\n", seeds, given_up);
}

}  // namespace
}  // namespace batchjob::sim
