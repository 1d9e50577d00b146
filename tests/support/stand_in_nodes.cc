#include "support/stand_in_nodes.h"

#include "kube/api.h"
#include "support/pod_facts.h"

namespace batchjob::test {

void StandInNodes::follow(Script script) {
  script_ = std::move(script);
  for (auto& [uid, pod] : pods_) advance(pod);
}

void StandInNodes::observe(const Json& pod) {
  const kube::ObjectRef ref = kube::ref_of(pod);
  PodHistory alone;
  alone.record(pod);
  const PodLife facts = alone.of().front();
  if (facts.ended != PodLife::kNever) {
    pods_.erase(ref.uid);
    if (integer(pod, "metadata", "deletionGracePeriodSeconds") > 0) {
      const Json at_once = {{"gracePeriodSeconds", 0}, {"preconditions", {{"uid", ref.uid}}}};
      client_.send(kube::Lane::Prompt, {"DELETE", kube::kPods.path(ns_, ref.name), at_once.dump()}, [](const auto&) {});
    }
    return;
  }
  Pod& known = pods_.try_emplace(ref.uid, Pod{.facts = facts, .uid = ref.uid, .pack = pack_in(pod)}).first->second;
  known.told_to_stop = told_to_stop(pod);
  advance(known);
}

kube::Request StandInNodes::status_patch(const Pod& pod, const Json& status) const {
  return kube::merge_patch(kube::kPods.path(ns_, pod.facts.name) + "/status",
                           {{"metadata", {{"uid", pod.uid}}}, {"status", status}});
}

void StandInNodes::write(Pod& pod, kube::Request request, std::function<void(Pod&)> then) {
  pod.busy = true;
  client_.send(kube::Lane::Prompt, kube::metadata_only(std::move(request)),
               [this, uid = pod.uid, then = std::move(then)](const kube::Response& response) {
                 const auto found = pods_.find(uid);
                 if (found == pods_.end() || response.status == 404) return;
                 found->second.busy = false;
                 response.ok() ? then(found->second) : advance(found->second);
               });
}

void StandInNodes::advance(Pod& pod) {
  if (pod.busy) return;
  const Fate fate = script_(pod.facts);
  const auto then_set = [this](bool Pod::* step) {
    return [this, step](Pod& done) {
      done.*step = true;
      advance(done);
    };
  };
  if (pod.told_to_stop) {
    if (!fate.slow_to_stop) finish(pod, {.exit_code = 143});
  } else if (fate.rejected) {
    const Json rejection = {{"phase", "Failed"}, {"reason", "UnexpectedAdmissionError"}};
    write(pod, status_patch(pod, rejection), [](Pod& done) { done.busy = true; });
  } else if (fate.unschedulable && !pod.bound) {
    const Json refusal = {{"type", "PodScheduled"},
                          {"status", "False"},
                          {"reason", "Unschedulable"},
                          {"message", "0/3 nodes are available: 3 Insufficient memory."}};
    write(pod, status_patch(pod, {{"conditions", Json::array({refusal})}}), [](Pod&) {});
  } else if (!fate.in_one_write && !pod.bound) {
    const Json binding = {{"metadata", {{"name", pod.facts.name}}},
                          {"target", {{"kind", "Node"}, {"name", "stand-in"}}}};
    write(pod, kube::post(kube::kPods.path(ns_, pod.facts.name) + "/binding", binding), then_set(&Pod::bound));
  } else if (!fate.in_one_write && !pod.running) {
    if (fate.stuck_starting) return;
    const Json since = {{"startedAt", format_time(client_.loop().now())}};
    Json status = main_container("Running", "running", since);
    if (fate.has_address) status["podIP"] = "192.0.2.1";
    write(pod, status_patch(pod, status), then_set(&Pod::running));
  } else if (!fate.held && !pod.timer) {
    pod.timer = client_.loop().after(fate.runs_for, [this, &pod, fate] { finish(pod, fate); });
  }
}

std::string StandInNodes::run_pack(const Pod& pod) const {
  const Pack& pack = pod.pack.value();
  PackReport report(std::chrono::floor<std::chrono::seconds>(client_.loop().now()));
  PodLife facts = pod.facts;
  for (const Pack::Child& child : pack.children) {
    facts.index = static_cast<int>(child.index);
    facts.attempt = static_cast<int>(child.attempt);
    const Fate fate = script_(facts);
    report.add({.end = PackReport::End::Exited, .code = fate.exit_code, .line = fate.output}, pack.report_bytes);
    const bool stops = fate.exit_code != 0 && pack.after_failure == Pack::AfterFailure::Stop;
    if (stops || !report.has_room(pack.report_bytes)) break;
  }
  return report.text();
}

void StandInNodes::finish(Pod& pod, const Fate& fate) {
  const Time now = client_.loop().now();
  Json exit = {{"exitCode", fate.exit_code},
               {"startedAt", format_time(now - fate.claims_to_take)},
               {"finishedAt", format_time(now)}};
  if (!fate.output.empty()) exit["message"] = fate.output;
  if (pod.pack && !pod.told_to_stop) exit.update({{"exitCode", 0}, {"message", run_pack(pod)}});
  Json status = main_container(at(exit, "exitCode") == 0 ? "Succeeded" : "Failed", "terminated", exit);
  write(pod, status_patch(pod, status), [](Pod& done) { done.busy = true; });
  pod.timer.reset();
}

}  // namespace batchjob::test
