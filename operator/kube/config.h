#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/system.h"

namespace batchjob::kube {

/// A program that prints credentials, as EKS, GKE and AKS use.
struct ExecPlugin {
  Command command;
  std::string api_version;
  std::string install_hint;
};

/// A secret that is given in place, or kept in a file that may be rotated.
struct Secret {
  std::string value{};
  std::filesystem::path file{};

  [[nodiscard]] std::string read() const { return file.empty() ? value : read_file(file); }
};

/// Somebody else to act as.
struct Impersonation {
  std::string user{};
  std::string uid{};
  std::vector<std::string> groups{};
  std::map<std::string, std::vector<std::string>> extra{};
};

struct Proxy {
  std::string url{};  ///< Empty if there is none.
  /// Set if it came from the environment: NO_PROXY. Loopback is then reached directly too.
  std::optional<std::string> exceptions{};
};

/// Where an API server is, and who we are to it.
struct Config {
  std::string server;
  std::string certificate_authority;  ///< PEM. If there is none, the system's authorities are trusted.
  std::string tls_server_name;
  std::string default_namespace = "default";
  Secret token;
  Secret client_certificate;
  Secret client_key;
  std::optional<ExecPlugin> exec;
  Impersonation impersonation;
  Proxy proxy;
  std::optional<Duration> request_timeout;  ///< Replaces the deadline of each request that is not a stream.
};

enum class Caller : uint8_t {
  /// The operator or the gateway. A pod's account comes before ~/.kube/config.
  Service,
  /// The plugin, which logs in as kubectl does. A pod's account comes last, a login may prompt, and the proxy
  /// variables count.
  Person,
};

/// From `kubeconfig`, else KUBECONFIG, else ~/.kube/config or the pod's account. Throws InputError.
Config load_config(const std::string& kubeconfig, const std::string& context, Caller caller = Caller::Service);

Config in_cluster_config(const std::string& host, const std::string& port, const std::filesystem::path& account);

}  // namespace batchjob::kube
