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
};

/// From `kubeconfig`, else KUBECONFIG, else the pod's service account, else ~/.kube/config. Throws InputError.
Config load_config(const std::string& kubeconfig, const std::string& context);

Config in_cluster_config(const std::string& host, const std::string& port, const std::filesystem::path& account);

}  // namespace batchjob::kube
