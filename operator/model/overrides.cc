#include "model/overrides.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/amounts.h"
#include "model/names.h"

namespace batchjob {

void put_by(const char* key, Json& list, Json element) {
  for (Json& present : list) {
    if (at(present, key) == at(element, key)) {
      present = std::move(element);
      return;
    }
  }
  list.push_back(std::move(element));
}

Json overridden_container(const Json& spec) {
  const Json& properties = at(spec, "containerProperties");
  const Json& overrides = at(spec, "containerOverrides");
  Json container = properties.is_null() ? Json::object() : properties;
  if (is_set(at(overrides, "command"))) container["command"] = at(overrides, "command");
  container.erase("environment");
  for (const Json* holder : {&properties, &overrides}) {
    for (const Json& variable : at(*holder, "environment")) put_by("name", container["environment"], variable);
  }
  const Json& amounts = at(overrides, "resourceRequirements");
  for (const Json& amount : amounts) {
    const Json& first_of_its_type = element_with(amounts, "type", text(amount, "type"));
    put_by("type", container["resourceRequirements"], first_of_its_type);
  }
  for (const auto& [type, older_field] : {std::pair("VCPU", "vcpus"), {"MEMORY", "memory"}}) {
    if (!older_amount(overrides, type, older_field).empty()) container[older_field] = at(overrides, older_field);
  }
  return container;
}

void overlay(Json& target, const Json& fields) {
  for (const auto& [key, value] : fields.items()) {
    const bool may_be_empty = key == "emptyDir" || (key == "value" && value.is_string());
    if (!is_set(value) && !may_be_empty) continue;
    if (key == "env" || key == "volumes" || key == "imagePullSecrets" || key == "volumeMounts") {
      for (const Json& element : value) {
        Json cleaned;
        overlay(cleaned, element);
        put_by(key == "volumeMounts" ? "mountPath" : "name", target[key], std::move(cleaned));
      }
    } else if (key == "labels" || key == "annotations") {
      target[key].update(value);  // here "" is a value
    } else if (value.is_object()) {
      if (!target[key].is_object()) target[key] = Json::object();
      overlay(target[key], value);
    } else if (key == "runAsUser" || key == "runAsGroup") {
      target[key] = as_integer(value).value_or(-1);
    } else if (key != "containers" && key != "initContainers") {
      target[key] = value;
    }
  }
}

std::string container_name(const Json& container, std::string_view list, size_t position) {
  if (const std::string& given = text(container, "name"); !given.empty()) return legal_name(given);
  const std::string_view unnamed = list == "containers" ? kMainContainer : "init";
  return position == 0 ? std::string(unnamed) : fmt::format("{}-{}", unnamed, position);
}

std::optional<size_t> overridden_by(const Json& override, size_t position, const Json& containers,
                                    std::string_view list) {
  const std::string& given = text(override, "name");
  if (given.empty()) return position < containers.size() ? std::optional(position) : std::nullopt;
  for (size_t each = 0; each < containers.size(); ++each) {
    if (container_name(containers[each], list, each) == legal_name(given)) return each;
  }
  return std::nullopt;
}

Json overridden_task(const Json& spec) {
  const auto task_in = [&](const char* field) {
    const Json& tasks = at(spec, field, "taskProperties");
    return tasks.empty() ? Json::object() : tasks.front();
  };
  Json task = task_in("ecsProperties");
  const Json overrides = at(task_in("ecsPropertiesOverride"), "containers");
  for (size_t position = 0; position < overrides.size(); ++position) {
    const auto target = overridden_by(overrides[position], position, at(task, "containers"), "containers");
    if (!target) {
      throw InputError(fmt::format("ecsPropertiesOverride: containers[{}] \"{}\" is not in the definition", position,
                                   text(overrides[position], "name")));
    }
    Json& container = task["containers"][*target];
    container = overridden_container({{"containerProperties", container}, {"containerOverrides", overrides[position]}});
  }
  return task;
}

Json overridden_eks_properties(const Json& spec) {
  Json properties = at(spec, "eksProperties");
  if (const Json& metadata = at(spec, "eksPropertiesOverride", "podProperties", "metadata"); is_set(metadata)) {
    overlay(properties["podProperties"]["metadata"], metadata);
  }
  for (const char* list : {"containers", "initContainers"}) {
    const Json& overrides = at(spec, "eksPropertiesOverride", "podProperties", list);
    for (size_t position = 0; position < overrides.size(); ++position) {
      const auto target = overridden_by(overrides[position], position, at(properties, "podProperties", list), list);
      if (target) overlay(properties["podProperties"][list][*target], overrides[position]);
    }
  }
  return properties;
}

}  // namespace batchjob
