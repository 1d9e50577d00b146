// AWS's containerProperties and containerOverrides, as a container.
#include <fmt/format.h>

#include "base/text.h"
#include "model/amounts.h"
#include "model/names.h"
#include "model/overrides.h"
#include "model/pod_draft.h"

namespace batchjob {
namespace {

void mount(Json& container, const std::string& volume, const std::string& path, Json options = Json::object()) {
  options["name"] = volume;
  options["mountPath"] = path;
  put_by("mountPath", container["volumeMounts"], std::move(options));
}

void mount_memory(PodDraft& pod, Json& container, const std::string& path, int64_t mebibytes) {
  // The containers of a task do not share such a folder.
  const std::string& owner = text(container, "name");
  const std::string name = legal_name((owner == kMainContainer ? "memory" : "memory of " + owner) + path);
  put_by("name", pod.spec()["volumes"],
         {{"name", name}, {"emptyDir", {{"medium", "Memory"}, {"sizeLimit", fmt::format("{}Mi", mebibytes)}}}});
  mount(container, name, path);
}

const Json& file_system_of(const Json& volume) {
  return at(volume,
            volume.contains("efsVolumeConfiguration") ? "efsVolumeConfiguration" : "s3filesVolumeConfiguration");
}

/// An access point has a root and a user of its own, so its file system's claim will not do for it.
std::string file_system_id(const Json& file_system) {
  for (const std::string& id : {text(file_system, "authorizationConfig", "accessPointId"),
                                text(file_system, "accessPointArn"), text(file_system, "fileSystemId")}) {
    if (!id.empty()) return id;
  }
  return text(file_system, "fileSystemArn");
}

void apply_volumes(PodDraft& pod, Json& container, const Json& properties) {
  for (const Json& volume : at(properties, "volumes")) {
    Json result = {{"name", legal_name(text(volume, "name"))}};
    if (const std::string id = file_system_id(file_system_of(volume)); !id.empty()) {
      result["persistentVolumeClaim"]["claimName"] = pod.mapped(id, "persistentVolumeClaim", "NAME");
    } else if (const std::string& path = text(volume, "host", "sourcePath"); !path.empty()) {
      result["hostPath"]["path"] = path;  // with no type: a file or a socket will do, and a folder is made if absent
    } else {
      result["emptyDir"] = Json::object();
    }
    put_by("name", pod.spec()["volumes"], std::move(result));
  }
  for (const Json& point : at(properties, "mountPoints")) {
    const std::string& source = text(point, "sourceVolume");
    const std::string& root =
        text(file_system_of(element_with(at(properties, "volumes"), "name", source)), "rootDirectory");
    if (element_with(at(pod.spec(), "volumes"), "name", legal_name(source)).is_null()) {
      throw InputError(fmt::format("mountPoints: no volume is named \"{}\"", source));
    }
    Json options = {{"readOnly", flag(point, "readOnly")}};
    if (const size_t start = root.find_first_not_of('/'); start != std::string::npos) {
      options["subPath"] = root.substr(start);
    }
    mount(container, legal_name(source), text(point, "containerPath"), std::move(options));
  }
}

void apply_linux_parameters(PodDraft& pod, Json& container, const Json& parameters) {
  if (const auto size = integer(parameters, "sharedMemorySize"); size > 0) {
    mount_memory(pod, container, "/dev/shm", *size);
  }
  for (const Json& tmpfs : at(parameters, "tmpfs")) {
    mount_memory(pod, container, text(tmpfs, "containerPath"), integer(tmpfs, "size").value_or(0));
  }
  if (flag(parameters, "initProcessEnabled")) pod.spec()["shareProcessNamespace"] = true;
}

void apply_user(PodDraft& pod, Json& container, const std::string& user) {
  if (user.empty()) return;
  const auto number = [](const std::string& name) { return name == "root" ? 0 : parse_number<int64_t>(name); };
  const size_t colon = user.find(':');
  const auto id_of = [&](const std::string& name) {
    return number(name) ? *number(name) : as_integer(pod.mapped(name, "runAsUser", "NUMBER")).value_or(-1);
  };
  container["securityContext"]["runAsUser"] = id_of(user.substr(0, colon));
  if (colon != std::string::npos) container["securityContext"]["runAsGroup"] = id_of(user.substr(colon + 1));
}

void apply_identity(PodDraft& pod, Json& container, const Json& properties) {
  apply_user(pod, container, spelled(at(properties, "user")));
  if (flag(properties, "privileged")) container["securityContext"]["privileged"] = true;
  if (flag(properties, "readonlyRootFilesystem")) {
    container["securityContext"]["readOnlyRootFilesystem"] = true;
  }
  if (const std::string& role = text(properties, "jobRoleArn"); !role.empty()) {
    pod.spec()["serviceAccountName"] = pod.mapped(role, "serviceAccountName", "NAME");
  }
  if (const std::string& login = text(properties, "repositoryCredentials", "credentialsParameter"); !login.empty()) {
    put_by("name", pod.spec()["imagePullSecrets"], {{"name", at(pod.mapped(login, "secret", "{name: NAME}"), "name")}});
  }
  for (const Json& secret : at(properties, "secrets")) {
    const std::string& id = text(secret, "valueFrom");
    const Json& source = pod.mapped(id, "secret", "{name: NAME, key: KEY}");
    if (is_set(source) && text(source, "key").empty()) {
      pod.note_unmapped(fmt::format("{{id: {}, secret: {{name: {}, key: KEY}}}}", serialize(id), text(source, "name")));
    }
    put_by("name", container["env"], {{"name", at(secret, "name")}, {"valueFrom", {{"secretKeyRef", source}}}});
  }
}

void apply_platform(PodDraft& pod, const Json& platform) {
  if (const std::string& cpu = text(platform, "cpuArchitecture"); !cpu.empty()) {
    pod.spec()["nodeSelector"]["kubernetes.io/arch"] = cpu == "ARM64" ? "arm64" : "amd64";
  }
  if (const std::string& system = text(platform, "operatingSystemFamily"); !system.empty()) {
    pod.spec()["nodeSelector"]["kubernetes.io/os"] = system == "LINUX" ? "linux" : "windows";
  }
}

/// The amount of one type, or "". As on AWS, resourceRequirements outranks the older field wherever each stands.
std::string amount(const Json& properties, const char* type, const char* older_field) {
  const Json& value = at(element_with(at(properties, "resourceRequirements"), "type", type), "value");
  if (value.is_null()) return older_amount(properties, type, older_field);
  const auto plain = plain_amount(type, value);
  if (!plain) {
    throw InputError(
        fmt::format("resourceRequirements: {} must be {}, not {}", type, amount_form(type), serialize(value)));
  }
  return *plain;
}

void apply_resources(Json& container, const Json& properties) {
  const auto ask = [&](const char* resource, const std::string& quantity, bool limited) {
    container["resources"]["requests"][resource] = quantity;
    if (limited) container["resources"]["limits"][resource] = quantity;
  };
  if (const std::string vcpus = amount(properties, "VCPU", "vcpus"); !vcpus.empty()) {
    ask("cpu", vcpus, at(container, "resources", "limits").contains("cpu"));
  }
  if (const std::string memory = amount(properties, "MEMORY", "memory"); !memory.empty()) {
    if (parse_number<double>(memory) < 4) throw InputError("MEMORY is in MiB and must be at least 4, not " + memory);
    ask("memory", memory + "Mi", true);
  }
  if (const std::string gpus = amount(properties, "GPU", ""); !gpus.empty()) ask("nvidia.com/gpu", gpus, true);
}

}  // namespace

void apply_container_properties(PodDraft& pod, Json& container, const Json& properties) {
  if (is_set(at(properties, "image"))) container["image"] = at(properties, "image");
  if (const auto size = integer(properties, "ephemeralStorage", "sizeInGiB")) {
    container["resources"]["requests"]["ephemeral-storage"] = fmt::format("{}Gi", *size);
  }
  apply_volumes(pod, container, properties);
  apply_linux_parameters(pod, container, at(properties, "linuxParameters"));
  apply_identity(pod, container, properties);
  apply_platform(pod, at(properties, "runtimePlatform"));
}

void apply_overridable_fields(Json& container, const Json& overridden) {
  if (is_set(at(overridden, "command"))) container["args"] = Json::array();
  for (const Json& word : at(overridden, "command")) container["args"].push_back(literal(as_text(word)));
  for (const Json& variable : at(overridden, "environment")) {
    put_by("name", container["env"], {{"name", at(variable, "name")}, {"value", literal(text(variable, "value"))}});
  }
  apply_resources(container, overridden);
}

}  // namespace batchjob
