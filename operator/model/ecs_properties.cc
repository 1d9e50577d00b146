// The task of AWS's ecsProperties, as a pod. A pod has no dependencies between containers, but it has an order: its
// init containers in turn, and then the others.
#include <fmt/format.h>

#include "base/text.h"
#include "model/names.h"
#include "model/overrides.h"
#include "model/pod_draft.h"

namespace batchjob {
namespace {

/// What a container of the task becomes.
enum class Role : uint8_t {
  Essential,
  Beside,   ///< An ordinary container, whose exit changes nothing.
  Sidecar,  ///< Another waits for its START.
  Init,     ///< Another waits for its SUCCESS.
};

struct TaskContainer {
  const Json* fields = nullptr;
  std::string name;
  Role role = Role::Essential;
  std::vector<size_t> prerequisites{};

  [[nodiscard]] bool is_init_container() const { return role == Role::Sidecar || role == Role::Init; }
};
using TaskContainers = std::vector<TaskContainer>;

[[noreturn]] void refuse_task(const std::string& why) { throw InputError("ecsProperties: " + why); }

void add_dependency(TaskContainers& containers, TaskContainer& dependent, const Json& entry) {
  const std::string& name = text(entry, "containerName");
  const auto found = std::ranges::find(containers, legal_name(name), &TaskContainer::name);
  if (found == containers.end()) {
    refuse_task(fmt::format("{} depends on \"{}\", which is not in the task", dependent.name, name));
  }
  dependent.prerequisites.push_back(found - containers.begin());
  if (text(entry, "condition") == "SUCCESS") {
    if (found->role == Role::Essential) {
      refuse_task(
          fmt::format("{} waits for the SUCCESS of {}, so that one needs essential: false", dependent.name, name));
    }
    found->role = Role::Init;
  } else if (found->role == Role::Beside) {
    found->role = Role::Sidecar;
  }
}

TaskContainers read_task_containers(const Json& task) {
  TaskContainers containers;
  for (const Json& fields : at(task, "containers")) {
    std::string name = container_name(fields, "containers", containers.size());
    if (std::ranges::count(containers, name, &TaskContainer::name) > 0) refuse_task("two containers are named " + name);
    containers.push_back({&fields, std::move(name), at(fields, "essential") == false ? Role::Beside : Role::Essential});
  }
  if (std::ranges::count(containers, Role::Essential, &TaskContainer::role) == 0) {
    refuse_task("one container at least must be essential");
  }
  for (TaskContainer& container : containers) {
    for (const Json& entry : at(*container.fields, "dependsOn")) add_dependency(containers, container, entry);
  }
  return containers;
}

/// Each comes after those that it depends on, and otherwise where the task lists it.
std::vector<size_t> start_order(const TaskContainers& containers) {
  std::vector<size_t> order;
  const auto is_listed = [&](size_t position) { return std::ranges::count(order, position) > 0; };
  while (order.size() < containers.size()) {
    size_t next = 0;
    while (next < containers.size() &&
           (is_listed(next) || !std::ranges::all_of(containers[next].prerequisites, is_listed))) {
      ++next;
    }
    if (next == containers.size()) refuse_task("the containers depend on each other in a cycle");
    order.push_back(next);
  }
  return order;
}

void check_order(const TaskContainers& containers, const TaskContainer& container) {
  for (const size_t position : container.prerequisites) {
    if (!container.is_init_container() || containers[position].is_init_container()) continue;
    refuse_task(
        fmt::format("another container waits for {}, so a pod starts it before the essential {}. It cannot "
                    "depend on that one",
                    container.name, containers[position].name));
  }
}

void add_container(PodDraft& pod, const Json& task, const TaskContainer& source) {
  Json properties = *source.fields;
  properties.update(pick(task, {"volumes", "runtimePlatform"}));
  properties["jobRoleArn"] = at(task, "taskRoleArn");
  Json& container = pod.container(source.name, source.is_init_container() ? "initContainers" : "containers");
  apply_container_properties(pod, container, properties);
  apply_overridable_fields(container, properties);
  if (source.role == Role::Sidecar) container["restartPolicy"] = "Always";
  if (source.role == Role::Essential) {
    put_by("name", container["env"], {{"name", variable::kEssential}, {"value", "true"}});
  }
}

}  // namespace

void apply_task(PodDraft& pod, const Json& task) {
  const TaskContainers containers = read_task_containers(task);
  std::optional<int64_t> longest_stop;
  for (const size_t position : start_order(containers)) {
    check_order(containers, containers[position]);
    add_container(pod, task, containers[position]);
    longest_stop = std::max(longest_stop, integer(*containers[position].fields, "stopTimeout"));
  }
  apply_container_properties(pod, pod.main_container(), pick(task, {"ephemeralStorage"}));
  if (longest_stop) pod.spec()["terminationGracePeriodSeconds"] = *longest_stop;
  if (text(task, "pidMode") == "task") pod.spec()["shareProcessNamespace"] = true;
  if (text(task, "pidMode") == "host") pod.spec()["hostPID"] = true;
  if (text(task, "ipcMode") == "host") pod.spec()["hostIPC"] = true;
}

}  // namespace batchjob
