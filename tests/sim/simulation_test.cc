// The real control loop and planner against a simulated cluster, on virtual time. One seed decides everything.
#include <gtest/gtest.h>
#include <spdlog/spdlog.h>

#include "base/system.h"
#include "base/text.h"
#include "sim/crashing_operator.h"
#include "sim/seeds.h"
#include "simulator/admission.h"
#include "simulator/backup.h"
#include "simulator/history_referee.h"
#include "simulator/pipeline_referee.h"
#include "simulator/referee.h"

namespace batchjob::sim {
namespace {

/// What a user does to a job in mid-run.
enum class Edit : uint8_t {
  Rerun,
  RerunIndexes,
  ChangePacking,
  Cancel,
  Terminate,
  Suspend,
  ChangeParallelism,
  DeleteItsJobs,
  Expire,
  Delete
};

/// Each is picked as often as it stands here.
constexpr std::array kEdits = {
    Edit::Rerun,         Edit::Rerun,       Edit::Rerun,   Edit::Rerun,         Edit::Cancel,
    Edit::Terminate,     Edit::Terminate,   Edit::Suspend, Edit::Suspend,       Edit::ChangeParallelism,
    Edit::DeleteItsJobs, Edit::Expire,      Edit::Delete,  Edit::ChangePacking, Edit::RerunIndexes,
    Edit::RerunIndexes,  Edit::RerunIndexes};

class Simulation {
 public:
  explicit Simulation(uint64_t seed) : universe_(seed) {
    kubelets_.on_child_in_pack = [this](const Json& pod, const std::vector<ChildRun>& runs) {
      referee_.check_child_in_pack(pod, runs);
      history_referee_.note_runs(pod, runs);
      pipeline_referee_.note_runs(runs);
    };
    operator_.before_restart = [this] {
      if (std::exchange(restore_is_due_, false) && each_job_has_a_status()) restore();
    };
  }

  /// Throws if a guarantee is broken.
  void run() {
    const bool meddle = universe_.chance(50);
    referee_.results_may_be_withdrawn = meddle;
    faults_.choose(universe_, meddle);
    if (universe_.chance(30)) faults_.default_request = 2;
    apply_manifests(meddle);
    operator_.start();
    for (int edits = meddle ? 1 + universe_.below(6) : 0; edits > 0; --edits) {
      universe_.after(2s + universe_.up_to(20s), [this] { interfere(); });
    }
    if (!meddle && universe_.chance(25)) {
      universe_.after(3s + universe_.up_to(10s), [this] {
        restore_is_due_ = true;
        operator_.crash();
      });
    } else if (!meddle && universe_.chance(60)) {
      faults_.late_pack = 1 + universe_.below(40);
    }
    universe_.run_for(30s);
    calm_down();
    if (!meddle) {
      compare_with_model();
      referee_.results_may_be_withdrawn = true;
    }
    if (!deleted_any_) mend_and_rerun();
  }

  [[nodiscard]] bool had_packs() const { return kubelets_.have_run_packs(); }
  [[nodiscard]] size_t faults() const { return faults_.struck; }

  [[nodiscard]] const ApiServer& server() const { return server_; }

 private:
  void apply_manifests(bool meddle) {
    const auto apply = [this](const char* plural, const std::string& name, const Json& spec) {
      universe_.after(universe_.up_to(2s),
                      [=, this] { server_.create(plural, {{"metadata", {{"name", name}}}, {"spec", spec}}); });
    };
    const Json order = Json::array({{{"computeEnvironment", "env"}}});
    Json environment = {{"computeResources", {{"maxvCpus", workload_.max_vcpus}}}};
    if (universe_.chance(20)) {
      environment["nodeSelector"]["a typo"] = "x";
      universe_.after(3s + universe_.up_to(10s), [this] {
        server_.patch("batchcomputeenvironments", "env", {{"spec", {{"nodeSelector", nullptr}}}});
      });
    }
    apply("batchcomputeenvironments", "env", environment);
    apply("batchjobqueues", "fifo", {{"computeEnvironmentOrder", order}});
    apply("batchjobqueues", "fair",
          {{"computeEnvironmentOrder", order}, {"fairsharePolicy", {{"computeReservation", 20}}}});
    apply("batchjobdefinitions", "d", {{"containerProperties", {{"image", "x"}}}});
    // Among many, a definition is looked up by its name.
    for (int others = universe_.chance(10) ? 12 : 0; others > 0; --others) {
      apply("batchjobdefinitions", "other-" + std::to_string(others), {{"containerProperties", {{"image", "y"}}}});
    }
    for (const Workload::Job& job : workload_.jobs) {
      if (job.kind == Workload::Kind::Sheet) apply_sheet(job);
      apply("batchjobs", job.name, meddle ? with_surprises(job) : job.spec);
    }
  }

  /// It may come late, and it is edited as soon as the job has its copy.
  void apply_sheet(const Workload::Job& job) {
    std::string sheet = "name\n";
    for (int index = 0; index < job.size; ++index) sheet += fmt::format("{}{}\n", job.item_prefix, index);
    universe_.after(universe_.up_to(universe_.chance(30) ? 8s : 2s), [this, &job, sheet] {
      server_.create("configmaps", {{"metadata", {{"name", job.name}}}, {"data", {{"sheet.csv", sheet}}}});
    });
    const auto spoil = [this, &job] {
      server_.patch("configmaps", job.name, {{"data", {{"sheet.csv", "name\nother\n"}}}});
    };
    server_.observers.emplace_back([this, &job, spoil](const ApiServer::Change& change) {
      const bool has_copy =
          at(change.after, "metadata", "name") == job.name && at(change.after, "status").contains("size");
      if (has_copy && !at(change.before, "status").contains("size")) universe_.after(0s, spoil);
    });
  }

  /// With what the model cannot foretell: an early stop, or a mistyped prerequisite that is mended later.
  Json with_surprises(const Workload::Job& job) {
    Json spec = job.spec;
    if (job.kind != Workload::Kind::Plain && universe_.chance(15)) {
      spec["arrayProperties"]["stopAfterFailures"] = 1 + universe_.below(2);
      referee_.got_an_order.insert(number_of(job));
    }
    if (!universe_.chance(10)) return spec;
    const bool replaces_one = spec.contains("dependsOn") && !job.impossible && job.entries.size() > 1;
    if (replaces_one) spec["dependsOn"].erase(job.entries.size() - 1);
    spec["dependsOn"].push_back({{"jobId", "typo"}});
    universe_.after(2s + universe_.up_to(10s), [this, &job] {
      referee_.was_mended.insert(number_of(job));
      edit(job, {{"rerun", ++reruns_}, {"rerunIndexes", nullptr}, {"dependsOn", at(job.spec, "dependsOn")}});
    });
    return spec;
  }

  [[nodiscard]] int number_of(const Workload::Job& job) const { return static_cast<int>(&job - workload_.jobs.data()); }

  /// One that is restored with none is a new job, which its dependents rightly do not take for their prerequisite.
  bool each_job_has_a_status() {
    return std::ranges::all_of(server_.all("batchjobs"), [](const auto& job) { return job.second.contains("status"); });
  }

  void restore() {
    constexpr Duration kTakes = 6s;
    history_referee_.restore_is_under_way = true;
    referee_.forget_unstored_attempts();
    lose_and_restore(universe_, server_, kTakes);
    universe_.after(kTakes, [this] { history_referee_.restore_is_under_way = false; });
  }

  void edit(const Workload::Job& job, const Json& change) { server_.patch("batchjobs", job.name, {{"spec", change}}); }
  void rerun(const Workload::Job& job) {
    edit(job, {{"rerun", ++reruns_}, {"rerunIndexes", nullptr}, {"cancel", nullptr}, {"terminate", nullptr}});
  }

  void rerun_indexes(const Workload::Job& job) {
    IndexSet children;
    children.insert(universe_.below(job.size), job.size - 1);
    referee_.got_rerun_indexes.insert(number_of(job));
    pipeline_referee_.note_rerun_indexes(number_of(job), ++reruns_, children);
    edit(job, {{"rerun", reruns_}, {"rerunIndexes", children.front() == 0 ? "all" : children.to_string()}});
  }

  void interfere() {
    const int number = universe_.below(workload_.jobs.size());
    const Workload::Job& job = workload_.jobs[number];
    Json order = {{"reason", "told to"}};
    if (universe_.chance(50)) order["indexes"] = universe_.below(job.size);
    switch (kEdits.at(universe_.below(kEdits.size()))) {
      case Edit::Rerun:
        rerun(job);
        break;
      case Edit::RerunIndexes:
        rerun_indexes(job);
        break;
      case Edit::ChangePacking:
        if (job.spec.contains("podTemplate")) break;  // its container restarts
        if (job.kind == Workload::Kind::Plain) break;
        if (faults_.erased_labels > 0 && faults_.crash_at_write > 0) break;  // which is beyond the guarantees
        edit(job, {{"rerun", ++reruns_},
                   {"rerunIndexes", nullptr},
                   {"arrayProperties", {{"packing", universe_.chance(50) ? any_packing(universe_) : Json()}}}});
        break;
      case Edit::Cancel:
        referee_.got_an_order.insert(number);
        edit(job, {{"cancel", order}});
        break;
      case Edit::Terminate:
        referee_.got_an_order.insert(number);
        edit(job, {{"terminate", order}});
        break;
      case Edit::Suspend:
        edit(job, {{"suspend", true}});
        universe_.after(universe_.up_to(5s), [this, &job] { edit(job, {{"suspend", false}}); });
        break;
      case Edit::ChangeParallelism:
        if (job.kind == Workload::Kind::Plain) break;
        edit(job, {{"arrayProperties", {{"parallelism", 1 + universe_.below(3)}}}});
        break;
      case Edit::DeleteItsJobs:
        delete_jobs_of(number);
        break;
      case Edit::Expire:
        edit(job, {{"ttlSecondsAfterFinished", 0}, {"deleteAfterTTL", true}});
        deleted_any_ = true;
        break;
      case Edit::Delete:
        referee_.lost_a_job.insert(number);  // its Jobs go with it
        server_.remove("batchjobs", job.name);
        deleted_any_ = true;
        break;
    }
  }

  void delete_jobs_of(int number) {
    referee_.lost_a_job.insert(number);
    const std::string prefix = workload_.jobs[number].name + '-';
    const bool orphan = universe_.chance(50);
    for (const auto& [name, pod] : std::map(server_.all("pods"))) {
      if (!orphan || !name.starts_with(prefix)) continue;
      server_.patch("pods", name, {{"metadata", {{"ownerReferences", nullptr}, {"finalizers", nullptr}}}});
    }
    for (const auto& [name, indexed_job] : std::map(server_.all("jobs"))) {
      if (name.starts_with(prefix)) server_.remove("jobs", name);
    }
  }

  /// A job whose prerequisite was deleted before it was bound, or bound again, rightly waits for ever.
  void give_up_on_absent_prerequisites() {
    for (const Workload::Job& job : workload_.jobs) {
      if (text(server_.find("batchjobs", job.name), "status", "statusReason").find("does not exist yet)") !=
          std::string::npos) {
        edit(job, {{"terminate", {{"reason", "given up"}, {"indexes", nullptr}}}});
      }
    }
  }

  /// Faults go on for a while and then end, after which every job must.
  void calm_down() {
    for (int round = 0, done = 0; done < 2; ++round) {
      if (round == 6) faults_ = {.default_request = faults_.default_request, .struck = faults_.struck};
      if (round == 60) throw std::runtime_error("the jobs never ended");
      if (deleted_any_) give_up_on_absent_prerequisites();
      const size_t changes = server_.history().size();
      universe_.run_for(10s);
      done = round >= 6 && referee_.all_done() && changes == server_.history().size() ? done + 1 : 0;
    }
    history_referee_.check_all();
    if (!deleted_any_) pipeline_referee_.check_outdated();
  }

  void compare_with_model() const {
    const auto expected = workload_.undisturbed_ends();
    for (int job = 0; std::cmp_less(job, expected.size()); ++job) {
      for (int index = 0; index < workload_.jobs[job].size; ++index) {
        if (referee_.stored_end(job, index) != expected[job][index]) {
          throw std::runtime_error(fmt::format("j{}:{} did not end as the model says", job, index));
        }
      }
    }
  }

  /// The rerun comes while the pods are still stopping.
  void terminate_and_rerun_later(const Workload::Job& job) {
    referee_.got_an_order.insert(number_of(job));
    universe_.after(universe_.up_to(3s), [this, &job] {
      edit(job, {{"terminate", {{"reason", "wrong input"}}}});
      universe_.after(universe_.up_to(1s), [this, &job] { rerun(job); });
    });
  }

  /// With the cause of every failure gone, one rerun of each job must leave none.
  void mend_and_rerun() {
    kubelets_.mended = true;
    faults_.choose(universe_, false);
    // With no note on a pod, only memory tells our stop from another.
    const bool stops_are_known =
        (faults_.denied_update == 0 && faults_.erased_annotations == 0 && faults_.edited_metadata == 0) ||
        faults_.crash_at_write == 0;
    for (const Workload::Job& job : workload_.jobs) {
      universe_.after(universe_.up_to(5s), [this, &job, stops_are_known] {
        rerun(job);
        if (stops_are_known && universe_.chance(30)) terminate_and_rerun_later(job);
      });
    }
    calm_down();
    referee_.check_ends_agree();
  }

  Universe universe_;
  Workload workload_{universe_};
  Faults faults_;
  ApiServer server_{universe_};
  Referee referee_{universe_, server_, workload_};
  HistoryReferee history_referee_{server_, referee_.lost_a_job};
  PipelineReferee pipeline_referee_{universe_, server_, workload_, referee_};
  Admission admission_{universe_, server_, faults_};
  Kubelets kubelets_{universe_, server_, faults_, workload_};
  CrashingOperator operator_{universe_, server_, faults_};
  bool restore_is_due_ = false;
  int reruns_ = 0;
  bool deleted_any_ = false;
};

TEST(Simulation, KeepsTheGuarantees) {
  size_t faults = 0;
  size_t with_packs = 0;
  const uint64_t seeds = run_seeds<Simulation>(2000, [&](const Simulation& simulation) {
    faults += simulation.faults();
    if (simulation.had_packs()) ++with_packs;
  });
  fmt::print("{} seeds, {} of them with packs, {} faults\n", seeds, with_packs, faults);
}

}  // namespace
}  // namespace batchjob::sim
