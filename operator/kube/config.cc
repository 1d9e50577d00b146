#include "kube/config.h"

#include <fmt/format.h>
#include <unistd.h>

#include <set>
#include <sstream>

#include "base/json.h"
#include "base/text.h"
#include "kube/yaml.h"

namespace batchjob::kube {
namespace {

namespace fs = std::filesystem;

/// A cluster, user or context, with the file that defines it.
struct Entry {
  YAML::Node fields;
  fs::path file;

  [[nodiscard]] bool has(const char* key) const { return fields[key] && !fields[key].IsNull(); }
  [[nodiscard]] std::string text(const char* key) const { return has(key) ? fields[key].as<std::string>() : ""; }
  [[nodiscard]] bool flag(const char* key) const { return has(key) && fields[key].as<bool>(); }
  [[nodiscard]] fs::path path(const char* key) const { return text(key).empty() ? "" : file.parent_path() / text(key); }

  [[noreturn]] void refuse(std::string_view why) const { throw InputError(fmt::format("{}: {}", file.string(), why)); }

  /// The field `key`-data, else the file that `key` names.
  [[nodiscard]] Secret pem(const std::string& key) const {
    const std::string encoded = text((key + "-data").c_str());
    if (encoded.empty()) return {.file = path(key.c_str())};
    const auto decoded = from_base64(encoded);
    if (!decoded) refuse(key + "-data is not base64");
    return {.value = *decoded};
  }

  /// Passing over one of these would reach the server as somebody else.
  void refuse_any_of(std::initializer_list<const char*> keys) const {
    for (const char* key : keys) {
      if (has(key) && (fields[key].size() > 0 || !fields[key].Scalar().empty())) {
        refuse(fmt::format("{} is not supported", key));
      }
    }
  }
};

/// Several files merged as kubectl does: the first to define a name supplies that whole entry.
class Kubeconfig {
 public:
  void add(const fs::path& file) {
    files_.push_back(file.string());
    try {
      auto documents = load_yaml(read_file(file));
      std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
      if (documents.empty()) return;
      const Entry root{.fields = documents.front(), .file = fs::absolute(file)};
      if (documents.size() > 1) root.refuse("holds several YAML documents, and a kubeconfig is one");
      if (!root.fields.IsMap()) root.refuse("is not a kubeconfig");
      if (current_context_.empty()) current_context_ = root.text("current-context");
      for (const char* kind : {"cluster", "user", "context"}) add_entries(root, kind);
    } catch (const YAML::Exception& error) {
      throw InputError(fmt::format("{}: {}", file.string(), error.what()));
    }
  }

  [[nodiscard]] const Entry& find(const std::string& kind, const std::string& name) const {
    const auto found = entries_.find({kind, name});
    if (found == entries_.end()) throw InputError(fmt::format("{}: no {} is named \"{}\"", files(), kind, name));
    return found->second;
  }

  [[nodiscard]] const Entry& context(const std::string& name) const {
    if (name.empty() && current_context_.empty()) {
      throw InputError(fmt::format("{}: current-context is not set; pass --context", files()));
    }
    return find("context", name.empty() ? current_context_ : name);
  }

  [[nodiscard]] bool has_current_context() const { return !current_context_.empty(); }
  [[nodiscard]] std::string files() const { return fmt::to_string(fmt::join(files_, ", ")); }

 private:
  void add_entries(const Entry& root, const std::string& kind) {
    std::set<std::string> names;
    for (const auto& item : root.fields[kind + "s"]) {
      const auto name = item["name"].as<std::string>("");
      if (!names.insert(name).second) root.refuse(fmt::format("two {}s are named \"{}\"", kind, name));
      const YAML::Node fields = item[kind] ? item[kind] : YAML::Node(YAML::NodeType::Map);
      entries_.try_emplace({kind, name}, Entry{.fields = fields, .file = root.file});
    }
  }

  std::vector<std::string> files_;
  std::string current_context_;
  std::map<std::pair<std::string, std::string>, Entry> entries_;
};

Json to_json(const YAML::Node& node, size_t depth = 0) {
  if (depth > kMaxNesting) throw YAML::Exception(node.Mark(), "this is nested too deeply");
  if (node.IsScalar()) {
    Json bare = node.Tag() == "?" ? parse_json(node.Scalar()) : Json();
    return bare.is_null() ? Json(node.Scalar()) : bare;
  }
  if (!node.IsMap() && !node.IsSequence()) return {};
  Json result = node.IsMap() ? Json::object() : Json::array();
  for (const auto& item : node) {
    if (node.IsMap()) {
      result[item.first.Scalar()] = to_json(item.second, depth + 1);
    } else {
      result.push_back(to_json(item, depth + 1));
    }
  }
  return result;
}

/// What a credential plugin is told of the cluster, if it asks.
Json cluster_info(const Entry& cluster, const Config& config) {
  Json info = {{"server", config.server},
               {"tls-server-name", config.tls_server_name},
               {"certificate-authority-data", to_base64(config.certificate_authority)}};
  if (cluster.has("proxy-url")) info["proxy-url"] = cluster.text("proxy-url");
  for (const auto& extension : cluster.fields["extensions"]) {
    if (extension["name"].as<std::string>("") == "client.authentication.k8s.io/exec" && extension["extension"]) {
      info["config"] = to_json(extension["extension"]);
    }
  }
  return info;
}

Shares streams_to_share(const Entry& exec, Caller caller) {
  const std::string mode = exec.text("interactiveMode");
  const bool can_prompt = caller == Caller::Person && isatty(STDIN_FILENO) != 0;
  if (mode == "Always" && !can_prompt) {
    exec.refuse("exec.interactiveMode is Always, and there is no terminal to prompt on");
  }
  if (caller == Caller::Service) return Shares::Nothing;
  return can_prompt && mode != "Never" ? Shares::InputAndErrors : Shares::Errors;
}

ExecPlugin exec_plugin(const Entry& exec, const Entry& cluster, const Config& config, Caller caller) {
  ExecPlugin plugin{.command = {}, .api_version = exec.text("apiVersion"), .install_hint = exec.text("installHint")};
  if (plugin.api_version != "client.authentication.k8s.io/v1" &&
      plugin.api_version != "client.authentication.k8s.io/v1beta1") {
    exec.refuse("exec.apiVersion must be client.authentication.k8s.io/v1 or v1beta1");
  }
  const std::string program = exec.text("command");
  if (program.empty()) exec.refuse("exec.command is missing");

  auto& [arguments, environment, timeout, shares] = plugin.command;
  shares = streams_to_share(exec, caller);
  if (caller == Caller::Person) timeout = 24h;  // logging in takes as long as the person does
  arguments.push_back(program.find('/') == std::string::npos ? program : exec.path("command").string());
  for (const auto& argument : exec.fields["args"]) arguments.push_back(argument.as<std::string>());
  for (const auto& variable : exec.fields["env"]) {
    environment[variable["name"].as<std::string>()] = variable["value"].as<std::string>("");
  }
  Json spec = {{"interactive", shares == Shares::InputAndErrors}};
  if (exec.flag("provideClusterInfo")) spec["cluster"] = cluster_info(cluster, config);
  environment["KUBERNETES_EXEC_INFO"] =
      serialize({{"apiVersion", plugin.api_version}, {"kind", "ExecCredential"}, {"spec", spec}});
  return plugin;
}

Impersonation impersonation_of(const Entry& user) {
  Impersonation as{.user = user.text("as"), .uid = user.text("as-uid")};
  if (user.has("as-groups")) as.groups = user.fields["as-groups"].as<decltype(as.groups)>();
  if (user.has("as-user-extra")) as.extra = user.fields["as-user-extra"].as<decltype(as.extra)>();
  return as;
}

Proxy proxy_from_environment() {
  const auto either = [](const char* upper, const char* lower) {
    const std::string value = environment_variable(upper);
    return value.empty() ? environment_variable(lower) : value;
  };
  return {either("HTTPS_PROXY", "https_proxy"), either("NO_PROXY", "no_proxy")};
}

Config from_context(const Kubeconfig& kubeconfig, const Entry& context, Caller caller) {
  Config config;
  if (!context.text("namespace").empty()) config.default_namespace = context.text("namespace");

  const Entry& cluster = kubeconfig.find("cluster", context.text("cluster"));
  config.proxy.url = trim(cluster.text("proxy-url"));
  if (cluster.flag("insecure-skip-tls-verify")) {
    cluster.refuse("insecure-skip-tls-verify is not supported; give certificate-authority");
  }
  config.server = trim(cluster.text("server"));
  config.tls_server_name = cluster.text("tls-server-name");
  config.certificate_authority = cluster.pem("certificate-authority").read();

  if (context.text("user").empty()) return config;
  const Entry& user = kubeconfig.find("user", context.text("user"));
  user.refuse_any_of({"auth-provider", "username"});
  config.impersonation = impersonation_of(user);
  config.token = {.value = user.text("token"), .file = user.path("tokenFile")};
  config.client_certificate = user.pem("client-certificate");
  config.client_key = user.pem("client-key");
  if (user.has("exec")) {
    config.exec = exec_plugin({.fields = user.fields["exec"], .file = user.file}, cluster, config, caller);
  }
  return config;
}

Config find_config(const std::string& kubeconfig, const std::string& context, Caller caller) {
  const std::string listed = environment_variable("KUBECONFIG");
  const std::string host = environment_variable("KUBERNETES_SERVICE_HOST");
  const fs::path in_home = fs::path(environment_variable("HOME")) / ".kube/config";
  const bool may_use_account =
      !host.empty() && kubeconfig.empty() && context.empty() && (caller == Caller::Person || listed.empty());
  Kubeconfig merged;
  if (!kubeconfig.empty()) {
    merged.add(kubeconfig);
  } else if (!listed.empty()) {
    std::istringstream files(listed);
    for (std::string file; std::getline(files, file, ':');) {
      if (fs::exists(file)) merged.add(file);
    }
    if (merged.files().empty() && !may_use_account) throw InputError("no file that KUBECONFIG names exists: " + listed);
  } else if (!may_use_account || (caller == Caller::Person && fs::exists(in_home))) {
    merged.add(in_home);
  }
  if (may_use_account && !merged.has_current_context()) {
    return in_cluster_config(host, environment_variable("KUBERNETES_SERVICE_PORT"),
                             "/var/run/secrets/kubernetes.io/serviceaccount");
  }
  try {
    return from_context(merged, merged.context(context), caller);
  } catch (const YAML::Exception& error) {
    throw InputError(fmt::format("{}: {}", merged.files(), error.what()));
  }
}

}  // namespace

Config in_cluster_config(const std::string& host, const std::string& port, const fs::path& account) {
  Config config;
  const bool ipv6 = host.find(':') != std::string::npos;  // which cpprestsdk cannot take in a URL
  config.server = ipv6 ? "https://kubernetes.default.svc" : fmt::format("https://{}:{}", host, port);
  config.certificate_authority = read_file(account / "ca.crt");
  config.default_namespace = trim(read_file(account / "namespace"));
  config.token.file = account / "token";
  return config;
}

Config load_config(const std::string& kubeconfig, const std::string& context, Caller caller) {
  Config config = find_config(kubeconfig, context, caller);
  if (caller == Caller::Person && config.proxy.url.empty()) config.proxy = proxy_from_environment();
  return config;
}

}  // namespace batchjob::kube
