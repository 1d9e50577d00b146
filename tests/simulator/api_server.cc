#include "simulator/api_server.h"

#include <fmt/format.h>

#include <sstream>

#include "base/text.h"

namespace batchjob::sim {
namespace {

/// The plural and the name, which may be empty.
std::pair<std::string, std::string> locate(const std::string& target) {
  constexpr std::string_view kNamespace = "/namespaces/ns/";
  const std::string whole = target.substr(0, target.find('?'));
  const size_t namespaced = whole.find(kNamespace);
  std::istringstream path(
      whole.substr(namespaced == std::string::npos ? whole.rfind('/') + 1 : namespaced + kNamespace.size()));
  std::pair<std::string, std::string> place;
  std::getline(path, place.first, '/');
  std::getline(path, place.second, '/');
  return place;
}

/// A term is `a.b=c` or `a.b!=c`.
bool has_field(const Json& object, const std::string& term) {
  const size_t equals = term.find('=');
  const bool negated = term[equals - 1] == '!';
  const Json* value = &object;
  std::istringstream path(term.substr(0, negated ? equals - 1 : equals));
  for (std::string key; std::getline(path, key, '.');) value = &at(*value, key);
  return (as_text(*value) == term.substr(equals + 1)) != negated;
}

/// Of labels, the operator selects only on the presence or absence of one.
bool selected(const Json& object, const std::string& target) {
  const bool elsewhere =
      target.find("/namespaces/") != std::string::npos && text(object, "metadata", "namespace") != "ns";
  if (object.is_null() || elsewhere) return false;
  std::istringstream terms(unescape(parameter_of(target, "fieldSelector")));
  for (std::string term; std::getline(terms, term, ',');) {
    if (!has_field(object, term)) return false;
  }
  const std::string label = unescape(parameter_of(target, "labelSelector"));
  const Json& labels = at(object, "metadata", "labels");
  return label.empty() || (label.starts_with('!') ? !labels.contains(label.substr(1)) : labels.contains(label));
}

kube::Response refuse(int status, const char* message) { return {status, Json{{"message", message}}.dump()}; }

const kube::Response kAlreadyExists{409, R"({"message": "already exists", "reason": "AlreadyExists"})"};

std::string event(const char* type, const Json& object) {
  return fmt::format(R"({{"type": "{}", "object": {}}})", type, object.dump());
}

void check_job_status(const Json& before, const Json& after) {
  const bool goes_back = integer(after, "failed") < integer(before, "failed") ||
                         integer(after, "succeeded") < integer(before, "succeeded");
  const bool reopened = std::ranges::any_of(std::array{"Complete", "Failed"}, [&](const char* type) {
    return is_set(element_with(at(before, "conditions"), "type", type)) &&
           !is_set(element_with(at(after, "conditions"), "type", type));
  });
  if (goes_back || reopened) {
    throw std::runtime_error("a Job's status went from " + before.dump() + " to " + after.dump());
  }
}

}  // namespace

std::string parameter_of(const std::string& target, const std::string& name) {
  const size_t found = target.find(name + '=');
  if (found == std::string::npos) return "";
  const std::string rest = target.substr(found + name.size() + 1);
  return rest.substr(0, rest.find('&'));
}

const Json& ApiServer::find(const std::string& plural, const std::string& name) const {
  static const Json kNone;
  const auto kind = objects_.find(plural);
  return kind != objects_.end() && kind->second.contains(name) ? kind->second.at(name) : kNone;
}

void ApiServer::store(const std::string& plural, const std::string& name, Json after) {
  Change change{plural, find(plural, name), std::move(after)};
  if (change.after == change.before) return;
  Json& metadata = change.after["metadata"];
  metadata["resourceVersion"] = std::to_string(history_.size() + 1);
  metadata.emplace("generation", 1);
  if (!change.before.is_null() && at(change.after, "spec") != at(change.before, "spec")) {
    metadata["generation"] = integer(metadata, "generation").value() + 1;
  }
  if (at(metadata, "deletionGracePeriodSeconds") == 0 && at(metadata, "finalizers").empty()) {
    objects_[plural].erase(name);
    change.after = nullptr;
  } else {
    objects_[plural][name] = change.after;
  }
  history_.push_back(change);
  for (const auto& observer : observers) observer(change);
}

void ApiServer::create(const std::string& plural, Json object) {
  if (plural != "events" || !object["metadata"].contains("namespace")) object["metadata"]["namespace"] = "ns";
  object["metadata"].emplace("uid", "uid-" + std::to_string(history_.size()));
  object["metadata"].emplace("creationTimestamp", format_time(universe_.now()));
  const std::string name = text(object, "metadata", "name");
  store(plural, name, std::move(object));
}

void ApiServer::patch(const std::string& plural, const std::string& name, const Json& patch) {
  Json object = find(plural, name);
  if (object.is_null()) return;
  object.merge_patch(patch);
  if (object["metadata"].erase("$deleteFromPrimitiveList/finalizers") > 0) object["metadata"].erase("finalizers");
  if (plural == "jobs") check_job_status(at(find(plural, name), "status"), at(object, "status"));
  store(plural, name, std::move(object));
}

void ApiServer::put_status(const std::string& plural, const std::string& name, const Json& status) {
  Json object = find(plural, name);
  object["status"] = status;
  store(plural, name, std::move(object));
}

void ApiServer::remove(const std::string& plural, const std::string& name, bool gracefully) {
  const Json& object = find(plural, name);
  const std::string& phase = text(object, "status", "phase");
  const bool runs = at(object, "spec").contains("nodeName") && phase != "Succeeded" && phase != "Failed";
  const int grace = gracefully && runs ? 30 : 0;
  const auto earlier_grace = integer(object, "metadata", "deletionGracePeriodSeconds");
  if (earlier_grace && *earlier_grace <= grace) return;
  const Time asked = earlier_grace ? timestamp(object, "metadata", "deletionTimestamp").value() - (*earlier_grace * 1s)
                                   : universe_.now();
  patch(plural, name,
        {{"metadata",
          {{"deletionTimestamp", format_time(asked + (grace * 1s))}, {"deletionGracePeriodSeconds", grace}}}});
}

kube::Response ApiServer::list(const std::string& plural, const std::string& target) {
  Json items = Json::array();
  for (const auto& [name, object] : objects_[plural]) {
    if (selected(object, target)) items.push_back(object);
  }
  return {200, Json{{"metadata", {{"resourceVersion", std::to_string(history_.size())}}}, {"items", items}}.dump()};
}

kube::Response ApiServer::replay(const std::string& target) const {
  std::string lines;
  for (size_t next = std::stoull(parameter_of(target, "resourceVersion")); next < history_.size(); ++next) {
    if (const std::string line = event_for(target, next); !line.empty()) lines += line + '\n';
  }
  return {200, lines};
}

kube::Response ApiServer::update(const kube::Request& request, const std::string& plural, const std::string& name,
                                 const Json& body) {
  const Json& conditions = at(body, request.method == "DELETE" ? "preconditions" : "metadata");
  const Json& object = find(plural, name);
  for (const char* key : {"uid", "resourceVersion"}) {
    if (conditions.contains(key) && at(conditions, key) != at(object, "metadata", key)) {
      if (key != std::string("uid")) return refuse(409, "the object has been modified");
      return request.method == "PATCH" ? refuse(422, "metadata.uid: field is immutable")
                                       : refuse(409, "UID in precondition");
    }
  }
  const bool moves_start = plural == "jobs" && at(body, "status").contains("startTime") &&
                           at(object, "status").contains("startTime") &&
                           at(body, "status", "startTime") != at(object, "status", "startTime");
  if (moves_start && !flag(object, "spec", "suspend")) {
    return refuse(422, "startTime cannot be removed for unsuspended job");
  }
  if (request.method == "DELETE") {
    remove(plural, name);
  } else if (body.is_array()) {
    store(plural, name, object.patch(body));
  } else if (request.method == "PATCH") {
    patch(plural, name, body);
  } else {
    put_status(plural, name, at(body, "status"));
  }
  const Json& stored = find(plural, name);
  const bool wants_all = request.accept == kube::Request().accept;
  return {200, wants_all ? stored.dump() : Json{{"metadata", at(stored, "metadata")}}.dump()};
}

kube::Response ApiServer::post(const kube::Request& request, const std::string& plural, Json object) {
  if (plural == "events") return {201};
  const std::string name = text(object, "metadata", "name");
  if (!find(plural, name).is_null()) return kAlreadyExists;
  if (!parameter_of(request.target, "dryRun").empty()) return {201, object.dump()};
  create(plural, std::move(object));
  return {201, find(plural, name).dump()};
}

kube::Response ApiServer::handle(const kube::Request& request) {
  const auto [plural, name] = locate(request.target);
  Json body = parse_json(request.body);
  if (request.method != "GET" && admit) {
    if (auto refusal = admit(request.method, plural, body)) return *refusal;
  }
  if (request.method == "POST") return post(request, plural, std::move(body));
  if (!parameter_of(request.target, "watch").empty()) return replay(request.target);
  if (name.empty()) return list(plural, request.target);
  if (find(plural, name).is_null()) return refuse(404, "not found");
  return request.method == "GET" ? kube::Response{200, find(plural, name).dump()} : update(request, plural, name, body);
}

std::string ApiServer::event_for(const std::string& target, size_t position) const {
  const Change& change = history_.at(position);
  if (change.plural.empty() || target.find('/' + change.plural + '?') == std::string::npos) return "";
  const bool was_selected = selected(change.before, target);
  if (selected(change.after, target)) return event(was_selected ? "MODIFIED" : "ADDED", change.after);
  if (!was_selected) return "";
  Json last = change.before;
  last["metadata"]["resourceVersion"] = std::to_string(position + 1);
  return event("DELETED", last);
}

}  // namespace batchjob::sim
