#include "unit/world.h"

#include <fmt/format.h>

#include "model/read_spec.h"
#include "model/status.h"

namespace batchjob::test {
namespace {

std::string child_of(const Launch& launch) { return fmt::format("{}:{}", launch.job.name, launch.pod.index); }

}  // namespace

void World::load(Stored& stored) {
  const JobSpec spec = read_job_spec(stored.spec);
  stored.job = &planner->load(stored.id, stored.created, spec, read_progress(spec, stored.status));
}

void World::submit(const std::string& name, const std::string& spec, Millicpus each) {
  now += 1s;
  load(jobs_[name] = {{"ns", name, std::to_string(++uids_)}, now, yaml("{" + spec + "}"), {}, each});
  run();
}

void World::edit(const std::string& name, const std::string& change) {
  jobs_.at(name).spec.merge_patch(yaml("{" + change + "}"));
  if (planner) planner->update(job(name), read_job_spec(jobs_.at(name).spec));
  run();
}

void World::remove(const std::string& name) {
  if (planner) planner->remove(job(name));
  jobs_.erase(name);
  run();
}

void World::queue(const std::string& name, const std::string& spec) {
  configuration_.emplace_back(
      [=, this] { planner->set_queue("ns", name, {read_queue_spec(yaml("{" + spec + "}"))}, now); })();
  run();
}

void World::environment(const std::string& name, const std::string& spec) {
  configuration_.emplace_back(
      [=, this] { planner->set_environment("ns", name, {read_environment_spec(yaml("{" + spec + "}"))}, now); })();
  run();
}

void World::report(const std::string& child, const std::function<void(PodState&)>& change) {
  const auto found = std::ranges::find_if(
      pods_, [&](const auto& pod) { return child_of(pod.second.launch) == child && !pod.second.state.terminal; });
  ASSERT_NE(found, pods_.end()) << child << " has no live pod";
  Pod& pod = found->second;
  change(pod.state);
  if (planner) planner->observe_pod(pod.launch.job, pod.launch.pod, pod.state);
  run();
}

void World::start(const std::string& child) {
  report(child, [&](PodState& pod) {
    pod.node = "node";
    pod.any_started = pod.running = true;
    pod.sandbox = Sandbox::Up;
    pod.obstacle.reset();
    pod.started = now;
  });
}

void World::end(const std::string& child, int exit_code, const std::string& reason) {
  report(child, [&](PodState& pod) {
    pod.node = "node";
    pod.any_started = pod.terminal = pod.containers_done = true;
    pod.sandbox = Sandbox::Unreported;
    pod.exit = Exit{.code = exit_code, .reason = reason, .log = "last words", .at = now};
  });
}

void World::tell(const std::string& name, PodEvent event) {
  if (event.ns.empty()) event.ns = "ns";
  event.uid = std::to_string(++uids_);
  event.pod_uid = job(name).pods.begin()->second.pod.uid;
  planner->observe_event(event);
  run();
}

void World::pass(Duration time) {
  now += time;
  run();
}

void World::restart(const std::function<void()>& meanwhile) {
  planner.reset();
  meanwhile();
  planner = std::make_unique<plan::Planner>(limits);
  for (auto& [name, stored] : jobs_) load(stored);
  for (const auto& [uid, pod] : pods_) planner->observe_pod(pod.launch.job, pod.launch.pod, pod.state);
  for (const auto& configure : configuration_) configure();
  run();
}

void World::step() {
  const plan::Actions actions = planner->step(now);
  for (const plan::StopPod& stop : actions.stops) {
    stops.push_back(stop);
    Pod& pod = pods_.at(stop.pod.uid);
    pod.state.has_our_deadline |= !stop.by_deletion;
    if (stop.by_deletion) pod.state.deleted = now;
    if (notes_stick) pod.state.stop = stop.stop;
    planner->observe_pod(pod.launch.job, pod.launch.pod, pod.state);
  }
  for (const plan::ReleasePod& release : actions.releases) {
    releases.push_back(release);
    if (release.watched) continue;
    pods_.erase(release.pod.uid);
    planner->forget_pod(release.pod.uid);
  }
  for (plan::Job* touched : actions.touched) {
    Stored& stored = jobs_.at(touched->id.name);
    const Report report = planner->begin_write(*touched);
    if (!unwritable.contains(stored.id.name)) {
      stored.status = write_status(touched->spec, touched->progress, report);
      planner->end_write(*touched);
    }
    planner->set_hold(*touched, true, "");
    planner->set_needs(*touched, Needs{.millicpus = stored.each}, now);
  }
}

bool World::launch() {
  const auto next = planner->next_launch(now, [](const std::string&) { return true; });
  if (!next) return false;
  launches.push_back(*next);
  const std::string uid = std::to_string(++uids_);
  Claim claim = next->claim;
  claim.millicpus = admitted.value_or(claim.millicpus);
  if (!create_result && next->needs_dry_run && !planner->covers(*next, claim.millicpus, now)) {
    planner->created(*next, {plan::Created::Kind::Again}, now);
    return true;
  }
  planner->created(*next, create_result.value_or(plan::Created{.detail = uid}), now);
  if (create_result) return true;
  Pod& pod = pods_[uid] = {*next, std::exchange(holder_of_name, {}).value_or(PodState{.run = next->run})};
  pod.state.uid = uid;
  pod.state.claim = claim;
  planner->observe_pod(next->job, next->pod, pod.state);
  return true;
}

void World::run() {
  for (bool busy = planner != nullptr; busy; busy = !planner->settled() || launch() || !planner->settled()) step();
}

std::vector<std::string> World::live() const {
  std::vector<std::string> children;
  for (const auto& [uid, pod] : pods_) {
    if (!pod.state.terminal) children.push_back(child_of(pod.launch));
  }
  std::ranges::sort(children);
  return children;
}

bool World::announced(const std::string& name) const {
  return element_with(at(status(name), "conditions"), "type", "Reconciling").is_null();
}

}  // namespace batchjob::test
