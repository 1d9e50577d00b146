#pragma once

#include "client/children.h"
#include "plan/planner.h"
#include "support/files.h"

namespace batchjob::test {

/// Plays the control loop and a cluster for the planner, on virtual time. Specs are the inside of a YAML flow map; a
/// child is "job:index", a pack "job:0-4", and a node other than the main one "job#1". After each call the world runs
/// until nothing more happens.
class World : public ::testing::Test {
 protected:
  /// What the next creates of pods meet.
  struct Refusal {
    plan::PodNotCreated::Why why;
    std::string message;
  };

  void submit(const std::string& name, const std::string& spec = "", Millicpus each = 1000);
  void edit(const std::string& name, const std::string& change);
  void remove(const std::string& name);
  /// Tells no planner, so call it during a `restart`.
  void erase_status(const std::string& name) { jobs_.at(name).status = nullptr; }
  void queue(const std::string& name, const std::string& spec);
  void environment(const std::string& name, const std::string& spec);
  void consumable(const std::string& name, const std::string& spec);
  /// With no spec, it is deleted.
  void definition(const std::string& name, const std::optional<std::string>& spec);

  /// A ConfigMap with the key sheet.csv.
  void sheet(const std::string& name, const std::string& content);

  /// Changes a child's live pod, as its kubelet would.
  void report(const std::string& child, const std::function<void(ObservedPod&)>& change);
  void start(const std::string& child);
  void end(const std::string& child, int exit_code = 0, const std::optional<Cause>& cause = std::nullopt);
  /// A plain job succeeds.
  void end_with(const std::string& name, const Outputs& outputs);
  /// Changes the Kubernetes Job of a job's latest run.
  void change_job(const std::string& name, const std::function<void(ObservedJob&)>& change);
  /// An event about the first pod of a job.
  void tell(const std::string& name, PodEvent event);
  void observe(plan::Observation observation);
  void pass(Duration time);
  /// A new planner, which knows only what was stored. `meanwhile` runs while there is none.
  void restart(const std::function<void()>& meanwhile = [] {});
  /// Makes the job anew under another UID, with the status that it has. Call it during a `restart`.
  void restore(const std::string& name);
  void run();

  /// Children with a live pod.
  [[nodiscard]] std::vector<std::string> live() const;
  /// As stored.
  [[nodiscard]] const Json& status(const std::string& name) const { return jobs_.at(name).status; }
  [[nodiscard]] Checkpoint checkpoint(const std::string& name) const;
  /// As a client reads it.
  [[nodiscard]] client::Children children(const std::string& name) const;
  [[nodiscard]] std::string field(const std::string& name, const char* key) const { return text(status(name), key); }
  [[nodiscard]] bool announced(const std::string& name) const;
  [[nodiscard]] const JobId& id(const std::string& name) const { return jobs_.at(name).id; }
  [[nodiscard]] bool exists(const std::string& name) const { return jobs_.contains(name); }
  /// Its Kubernetes Jobs, by run.
  [[nodiscard]] const std::map<int64_t, ObservedJob>& jobs_of(const std::string& name) const {
    return jobs_.at(name).runs;
  }
  [[nodiscard]] plan::Clocks clocks() const { return {now, now.time_since_epoch() + skipped_}; }

  Time now = Time(500'000h);
  plan::Limits limits;
  std::unique_ptr<plan::Planner> planner = std::make_unique<plan::Planner>(limits);
  std::set<std::string> unwritable;  ///< Jobs and resources whose status writes get no answer.
  std::optional<Refusal> create_result;
  double most_memory_factor = 1000;           ///< A pod with more is refused.
  std::optional<ObservedPod> holder_of_name;  ///< A pod of ours that the next create meets.
  std::optional<Millicpus> admitted;          ///< What admission makes of each pod's request.
  bool notes_stick = true;                    ///< Whether a pod keeps the note of why it was stopped.
  std::string page_refusal;                   ///< What the creates of pages meet, if anything.
  std::vector<plan::RequestEnded> refused_pages;
  std::map<std::string, Json> pages;                          ///< By name.
  std::map<std::string, std::vector<ShareUse>> shares;        ///< As each queue's status has them.
  std::map<std::string, plan::StoreConsumption> consumption;  ///< As each consumable resource's status has it.
  std::vector<Launch> launches;
  std::vector<plan::StopPod> stops;
  std::vector<std::string> end_notes;
  std::vector<plan::ReleasePod> releases;

 private:
  struct Stored {
    JobId id;
    Time created;
    Json spec;
    Json status;
    Millicpus each = 0;
    std::map<int64_t, ObservedJob> runs{};
  };
  struct Pod {
    Launch launch;
    ObservedPod state;
  };

  static JobRequest request_of(const Stored& stored);
  void load(const Stored& stored);
  void show(const Pod& pod) { observe(plan::PodSeen{pod.launch.job, pod.launch.pod, pod.state}); }
  void carry_out(const plan::ResolveDefinition& action);
  void carry_out(const plan::ReadItems& action);
  void carry_out(const plan::StoreStatus& action);
  void carry_out(const plan::StorePage& action);
  void carry_out(const plan::AdoptPage& action);
  void carry_out(const plan::ShowSetAside& action);
  void carry_out(const plan::CreateJob& action);
  void carry_out(const plan::ChangeJob& action);
  void carry_out(const plan::DeleteBatchJob& action);
  void carry_out(const plan::TryPod& action);
  void carry_out(const plan::CreatePod& action);
  void carry_out(const plan::StopPod& action);
  void carry_out(const plan::EndPack& action);
  void carry_out(const plan::ReleasePod& action);
  void carry_out(const plan::ShowUsage& action);
  void carry_out(const plan::StoreConsumption& action);

  std::map<std::string, Stored> jobs_;
  std::map<std::string, Pod> pods_;  // by UID, until released
  std::vector<plan::Observation> configuration_;
  std::map<std::string, std::string> definitions_;
  std::vector<plan::RequestEnded> lacking_definitions_;
  std::map<std::string, std::string> sheets_;
  std::vector<plan::RequestEnded> lacking_items_;
  Duration skipped_{};  // uptime that was let pass, so that no test waits for a write
  int uids_ = 0;
};

}  // namespace batchjob::test
