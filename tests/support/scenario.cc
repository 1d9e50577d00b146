#include "support/scenario.h"

#include <csignal>

#include "support/pod_facts.h"

namespace batchjob::test {
namespace {

bool has_fields(const Json& object, const Json& fields) {
  if (!fields.is_object()) return object == fields;
  for (const auto& [key, value] : fields.items()) {
    if (!has_fields(at(object, key), value)) return false;
  }
  return true;
}

std::string path_of(const std::string& ns, const std::string& plural, const std::string& name) {
  std::string version = plural.starts_with("batch") ? "batchjob.dev/v1alpha1" : "v1";
  if (plural == "jobs") version = "batch/v1";
  return Resource{version, "", plural}.path(ns, name);
}

}  // namespace

struct Scenario::Watch {
  Watch(kube::Client& client, const std::string& ns, bool stand_in)
      : nodes(client, ns),
        watcher(client, kube::kPods, ns, {.labels = "!foreign"},
                {.changed =
                     [this, stand_in](const Json& pod) {
                       if (watcher.synced()) version = kube::version_of(pod);
                       const Json& labels = at(pod, "metadata", "labels");
                       const bool is_ours =
                           labels.contains("batchjob.dev/attempt") || labels.contains("batchjob.dev/pack");
                       if (!is_ours || !active) return;
                       history.record(pod, version);
                       if (stand_in) nodes.observe(pod);
                     },
                 .gone = [](const kube::ObjectRef&) {},
                 .synced = [this] { ++lists; }}) {}

  PodHistory history;
  StandInNodes nodes;
  kube::Watcher watcher;
  std::atomic<kube::ResourceVersion> version = 0;
  std::atomic<int> lists = 0;
  std::atomic<bool> active = true;
};

Cluster& Scenario::cluster() {
  static std::unique_ptr<Cluster> shared;
  if (!shared) {
    shared = std::make_unique<Cluster>(nodes_);
    shared->install_chart();
    std::ignore = std::atexit([] { shared.reset(); });  // before the HTTP library's threads go
  }
  return *shared;
}

void Scenario::SetUp() {
  static int made = 0;
  ns = fmt::format("test-{}", ++made);
  ASSERT_TRUE(cluster().send(kube::post("/api/v1/namespaces", {{"metadata", {{"name", ns}}}})).ok());
  cluster().on_loop(
      [&](kube::Client& client) { watch_ = std::make_shared<Watch>(client, ns, nodes_ == Cluster::Nodes::StandIn); });
  ASSERT_TRUE(eventually([&] { return watch_->lists > 0 && is_set(get("serviceaccounts", "default")); }));
  start_operator();
}

void Scenario::TearDown() {
  if (!watch_) return;
  EXPECT_THAT(history().violations(get("batchjobs")), IsEmpty());
  EXPECT_TRUE(watch_->lists == 1 || watch_may_break) << "the checker missed part of the pod watch";
  if (running_operator) {
    EXPECT_THAT(running_operator->log(), Not(HasSubstr("forbidden: User"))) << "the chart lacks a right";
    EXPECT_THAT(running_operator->log(), Not(HasSubstr("is invalid: status"))) << "a status broke the server's rules";
    EXPECT_EQ(running_operator->end(SIGTERM), 0);
    if (HasFailure()) std::cerr << running_operator->log();
  }
  watch_->active = false;
  // Replies may still come for it, so it is never freed.
  static auto& retired = *new std::vector<std::shared_ptr<Watch>>();
  retired.push_back(watch_);
}

void Scenario::start_operator(std::vector<std::string> flags) {
  running_operator.reset();
  flags.insert(flags.end(), {"--namespace=" + ns, "--leader-elect=false"});
  running_operator = std::make_unique<Operator>(cluster(), std::move(flags));
}

void Scenario::script(const Script& script) {
  cluster().on_loop([&](kube::Client&) { watch_->nodes.follow(script); });
}

CommandResult Scenario::try_kubectl(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"kubectl", "--namespace", ns});
  return run_command(cluster().command(std::move(arguments)));
}

std::string Scenario::kubectl(std::vector<std::string> arguments) {
  const CommandResult result = try_kubectl(std::move(arguments));
  if (result.exit_code != 0) throw std::runtime_error("kubectl failed: " + result.errors);
  return result.output;
}

CommandResult Scenario::try_plugin(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"kubectl", "batchjob", "-n", ns});
  return run_command(cluster().command(std::move(arguments)));
}

std::string Scenario::plugin(std::vector<std::string> arguments) {
  const CommandResult result = try_plugin(std::move(arguments));
  if (result.exit_code != 0) throw std::runtime_error("kubectl batchjob failed: " + result.errors);
  return result.output;
}

CommandResult Scenario::try_apply(const std::string& kind, const std::string& name, const Json& spec) {
  const Json object = {{"apiVersion", kind.starts_with("Batch") ? "batchjob.dev/v1alpha1" : "v1"},
                       {"kind", kind},
                       {"metadata", {{"name", name}}},
                       {"spec", spec}};
  return try_kubectl({"apply", "-f", cluster().files.write("manifest.json", object.dump())});
}

void Scenario::apply(const std::string& kind, const std::string& name, const std::string& spec) {
  const CommandResult result = try_apply(kind, name, yaml("{" + spec + "}"));
  if (result.exit_code != 0) throw std::runtime_error("kubectl apply failed: " + result.errors);
}

void Scenario::submit(const std::string& name, const std::string& spec) {
  const bool says_what = std::ranges::any_of(std::array{"jobDefinition", "containerProperties", "eksProperties",
                                                        "ecsProperties", "nodeProperties", "podTemplate"},
                                             [&](const char* field) { return spec.find(field) != std::string::npos; });
  apply("BatchJob", name, says_what ? spec : "containerProperties: {image: stand-in}, " + spec);
}

void Scenario::edit(const std::string& name, const std::string& spec, const std::string& kind) {
  kubectl({"patch", kind, name, "--type=merge", "-p", Json{{"spec", yaml("{" + spec + "}")}}.dump()});
}

void Scenario::delete_pods() {
  ASSERT_TRUE(eventually([&] {
    cluster().send({"DELETE", kube::kPods.path(ns)});
    return get("pods").empty();
  }));
}

void Scenario::report(const std::string& pod, const Json& status) {
  const kube::Response response =
      cluster().send(kube::merge_patch(kube::kPods.path(ns, pod) + "/status", {{"status", status}}));
  if (!response.ok()) throw std::runtime_error(kube::message_of(response));
}

Json Scenario::get(const std::string& plural, const std::string& name) {
  const kube::Response response = cluster().send(kube::get(path_of(ns, plural, name)));
  if (response.status == 404) return {};
  if (!response.ok()) throw std::runtime_error(kube::message_of(response));
  Json object = parse_json(response.body);
  return name.empty() ? std::move(object["items"]) : object;
}

Json Scenario::await_that(const std::string& plural, const std::string& name, const std::string& what,
                          const std::function<bool(const Json&)>& holds, Duration limit) {
  Json status;
  const bool held = eventually(
      [&] {
        const Json object = get(plural, name);
        status = at(object, "status");
        return holds(status) &&
               (plural != "batchjobs" || at(status, "observedGeneration") == at(object, "metadata", "generation"));
      },
      limit);
  if (!held) throw std::runtime_error(fmt::format("{} never had {}: {}", name, what, status.dump(2)));
  return status;
}

Json Scenario::await(const std::string& job, const std::string& fields, const std::string& plural) {
  return await_that(plural, job, fields,
                    [wanted = yaml("{" + fields + "}")](const Json& status) { return has_fields(status, wanted); });
}

Json Scenario::await_end(const std::string& job, const std::string& condition, Duration limit) {
  const auto ended = [&](const Json& status) {
    return text(element_with(at(status, "conditions"), "type", condition), "status") == "True";
  };
  return await_that("batchjobs", job, condition, ended, limit);
}

void Scenario::await_reason(const std::string& job, const std::string& part) {
  await_that("batchjobs", job, part,
             [&](const Json& status) { return text(status, "statusReason").find(part) != std::string::npos; });
}

std::string Scenario::await_event(const std::string& name, const std::string& reason) {
  std::string lines;
  EXPECT_TRUE(eventually([&] {
    lines.clear();
    for (const Json& event : get("events")) {
      if (text(event, "involvedObject", "name") != name) continue;
      lines += fmt::format("{} {}: {}\n", text(event, "type"), text(event, "reason"), text(event, "message"));
    }
    return lines.find(' ' + reason + ':') != std::string::npos;
  })) << lines;
  return lines;
}

std::string Scenario::await_pod(const std::string& job, const std::string& phase) {
  await(job, "phase: " + phase);
  return history().of(job).back().name;
}

// It takes in the watch of pods in order, so the end of one more pod marks how far it has come.
void Scenario::await_operator() {
  static int made = 0;
  const std::string name = fmt::format("probe-{}", ++made);
  submit(name);
  ASSERT_TRUE(eventually([&] { return !history().of(name).empty(); }));
  report(history().of(name).back().name, main_container("Succeeded", "terminated", {{"exitCode", 0}}));
  await_end(name, "Complete");
}

PodHistory Scenario::history() {
  // A pod of our own marks how far the watch has come.
  const Json marker = yaml(R"({metadata: {generateName: marker-, labels: {marker: ""}},
      spec: {schedulingGates: [{name: never}], containers: [{name: main, image: none}]}})");
  const Json made = parse_json(cluster().send(kube::post(kube::kPods.path(ns), marker)).body);
  EXPECT_TRUE(eventually([&] { return watch_->version >= kube::version_of(made); }));
  const kube::ObjectRef ref = kube::ref_of(made);
  if (!ref.uid.empty()) cluster().send(kube::remove(kube::kPods.path(ns, ref.name), {{"uid", ref.uid}}));
  PodHistory copy;
  cluster().on_loop([&](kube::Client&) { copy = watch_->history; });
  return copy;
}

}  // namespace batchjob::test
