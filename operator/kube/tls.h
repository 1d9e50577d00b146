#pragma once

#include <openssl/types.h>

#include <string>

namespace batchjob::kube {

struct TlsIdentity {
  std::string authority;  ///< PEM. If given, no other authority is trusted.
  std::string server_name;
  std::string certificate;
  std::string key;
};

/// Requires TLS 1.2, the authority, and the server's name or address among its certificate's alternative names.
/// Throws InputError.
void configure_tls(SSL_CTX* context, const TlsIdentity& identity);

/// Throws what configure_tls would.
void check_tls(const TlsIdentity& identity);

}  // namespace batchjob::kube
