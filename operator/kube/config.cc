#include "kube/config.h"

#include <fmt/format.h>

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

  /// Passing over one of these would reach the server by another way, or as somebody else.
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

ExecPlugin exec_plugin(const Entry& exec, const Config& cluster) {
  ExecPlugin plugin{.command = {}, .api_version = exec.text("apiVersion"), .install_hint = exec.text("installHint")};
  if (plugin.api_version != "client.authentication.k8s.io/v1" &&
      plugin.api_version != "client.authentication.k8s.io/v1beta1") {
    exec.refuse("exec.apiVersion must be client.authentication.k8s.io/v1 or v1beta1");
  }
  if (exec.text("interactiveMode") == "Always") exec.refuse("exec.interactiveMode: Always is not supported");
  const std::string program = exec.text("command");
  if (program.empty()) exec.refuse("exec.command is missing");

  auto& [arguments, environment, timeout] = plugin.command;
  arguments.push_back(program.find('/') == std::string::npos ? program : exec.path("command").string());
  for (const auto& argument : exec.fields["args"]) arguments.push_back(argument.as<std::string>());
  for (const auto& variable : exec.fields["env"]) {
    environment[variable["name"].as<std::string>()] = variable["value"].as<std::string>("");
  }
  Json spec = {{"interactive", false}};
  if (exec.flag("provideClusterInfo")) {
    spec["cluster"] = {{"server", cluster.server},
                       {"tls-server-name", cluster.tls_server_name},
                       {"certificate-authority-data", to_base64(cluster.certificate_authority)}};
  }
  environment["KUBERNETES_EXEC_INFO"] =
      serialize({{"apiVersion", plugin.api_version}, {"kind", "ExecCredential"}, {"spec", spec}});
  return plugin;
}

Config from_context(const Kubeconfig& kubeconfig, const Entry& context) {
  Config config;
  if (!context.text("namespace").empty()) config.default_namespace = context.text("namespace");

  const Entry& cluster = kubeconfig.find("cluster", context.text("cluster"));
  cluster.refuse_any_of({"proxy-url"});
  if (cluster.flag("insecure-skip-tls-verify")) {
    cluster.refuse("insecure-skip-tls-verify is not supported; give certificate-authority");
  }
  config.server = trim(cluster.text("server"));
  config.tls_server_name = cluster.text("tls-server-name");
  config.certificate_authority = cluster.pem("certificate-authority").read();

  if (context.text("user").empty()) return config;
  const Entry& user = kubeconfig.find("user", context.text("user"));
  user.refuse_any_of({"as", "as-uid", "as-groups", "as-user-extra", "auth-provider", "username"});
  config.token = {.value = user.text("token"), .file = user.path("tokenFile")};
  config.client_certificate = user.pem("client-certificate");
  config.client_key = user.pem("client-key");
  if (user.has("exec")) config.exec = exec_plugin({.fields = user.fields["exec"], .file = user.file}, config);
  return config;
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

Config load_config(const std::string& kubeconfig, const std::string& context) {
  const std::string listed = environment_variable("KUBECONFIG");
  const std::string host = environment_variable("KUBERNETES_SERVICE_HOST");
  Kubeconfig merged;
  if (!kubeconfig.empty()) {
    merged.add(kubeconfig);
  } else if (!listed.empty()) {
    std::istringstream files(listed);
    for (std::string file; std::getline(files, file, ':');) {
      if (fs::exists(file)) merged.add(file);
    }
    if (merged.files().empty()) throw InputError("no file that KUBECONFIG names exists: " + listed);
  } else if (!host.empty() && context.empty()) {
    return in_cluster_config(host, environment_variable("KUBERNETES_SERVICE_PORT"),
                             "/var/run/secrets/kubernetes.io/serviceaccount");
  } else {
    merged.add(fs::path(environment_variable("HOME")) / ".kube/config");
  }
  try {
    return from_context(merged, merged.context(context));
  } catch (const YAML::Exception& error) {
    throw InputError(fmt::format("{}: {}", merged.files(), error.what()));
  }
}

}  // namespace batchjob::kube
