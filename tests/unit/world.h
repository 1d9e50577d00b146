#pragma once

#include "plan/planner.h"
#include "support/files.h"

namespace batchjob::test {

/// Drives the planner on virtual time. Specs are the inside of a YAML flow map; a child is "job:index".
/// After each call the world runs until nothing more happens.
class World : public ::testing::Test {
 protected:
  void submit(const std::string& name, const std::string& spec = "", Millicpus each = 1000);
  void edit(const std::string& name, const std::string& change);
  void remove(const std::string& name);
  void queue(const std::string& name, const std::string& spec);
  void environment(const std::string& name, const std::string& spec);

  /// Changes a child's live pod, as its kubelet would.
  void report(const std::string& child, const std::function<void(PodState&)>& change);
  void start(const std::string& child);
  void end(const std::string& child, int exit_code = 0, const std::string& reason = "");
  /// An event about the first pod of a job.
  void tell(const std::string& name, PodEvent event);
  void pass(Duration time);
  /// A new planner, which knows only what was stored. `meanwhile` runs while there is none.
  void restart(const std::function<void()>& meanwhile = [] {});
  void run();

  /// Children with a live pod.
  [[nodiscard]] std::vector<std::string> live() const;
  /// As stored.
  [[nodiscard]] const Json& status(const std::string& name) const { return jobs_.at(name).status; }
  [[nodiscard]] std::string field(const std::string& name, const char* key) const { return text(status(name), key); }
  [[nodiscard]] bool announced(const std::string& name) const;
  plan::Job& job(const std::string& name) { return *jobs_.at(name).job; }

  Time now = Time(500'000h);
  plan::Limits limits;
  std::unique_ptr<plan::Planner> planner = std::make_unique<plan::Planner>(limits);
  std::set<std::string> unwritable;  ///< Jobs whose status writes do not land.
  std::optional<plan::Created> create_result;
  std::optional<PodState> holder_of_name;  ///< A pod of ours that the next create meets.
  std::optional<Millicpus> admitted;       ///< What admission makes of each pod's request.
  bool notes_stick = true;                 ///< Whether a pod keeps the note of why it was stopped.
  std::vector<Launch> launches;
  std::vector<plan::StopPod> stops;
  std::vector<plan::ReleasePod> releases;

 private:
  struct Stored {
    JobId id;
    Time created;
    Json spec;
    Json status;
    Millicpus each = 0;
    plan::Job* job = nullptr;
  };
  struct Pod {
    Launch launch;
    PodState state;
  };

  void load(Stored& stored);
  void step();
  bool launch();

  std::map<std::string, Stored> jobs_;
  std::map<std::string, Pod> pods_;  // by UID, until released
  std::vector<std::function<void()>> configuration_;
  int uids_ = 0;
};

}  // namespace batchjob::test
