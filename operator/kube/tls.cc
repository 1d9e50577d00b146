#include "kube/tls.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <memory>
#include <vector>

#include "base/text.h"

namespace batchjob::kube {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

Owned<BIO> pem_reader(const std::string& pem) {
  return {BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_vfree};
}

std::vector<Owned<X509>> read_certificates(const std::string& pem, const std::string& what) {
  const auto reader = pem_reader(pem);
  std::vector<Owned<X509>> certificates;
  while (X509* next = PEM_read_bio_X509(reader.get(), nullptr, nullptr, nullptr)) {
    certificates.emplace_back(next, X509_free);
  }
  ERR_clear_error();  // the end of the text counts as one
  if (certificates.empty()) throw InputError(what + " holds no PEM certificate");
  return certificates;
}

void present_certificate(SSL_CTX* context, const TlsIdentity& identity) {
  const auto chain = read_certificates(identity.certificate, "the client certificate");
  SSL_CTX_use_certificate(context, chain.front().get());
  for (size_t i = 1; i < chain.size(); ++i) SSL_CTX_add1_chain_cert(context, chain[i].get());
  const auto no_password = [](char*, int, int, void*) { return 0; };
  const Owned<EVP_PKEY> key(PEM_read_bio_PrivateKey(pem_reader(identity.key).get(), nullptr, no_password, nullptr),
                            EVP_PKEY_free);
  if (!key || SSL_CTX_use_PrivateKey(context, key.get()) != 1 || SSL_CTX_check_private_key(context) != 1) {
    ERR_clear_error();
    throw InputError("the client key is missing, encrypted, or not the client certificate's");
  }
}

}  // namespace

void configure_tls(SSL_CTX* context, const TlsIdentity& identity) {
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  X509_VERIFY_PARAM* checks = SSL_CTX_get0_param(context);
  X509_VERIFY_PARAM_set_hostflags(checks, X509_CHECK_FLAG_NEVER_CHECK_SUBJECT);
  if (X509_VERIFY_PARAM_set1_ip_asc(checks, identity.server_name.c_str()) != 1) {
    X509_VERIFY_PARAM_set1_host(checks, identity.server_name.data(), identity.server_name.size());
  }
  if (!identity.authority.empty()) {
    SSL_CTX_set_cert_store(context, X509_STORE_new());
    X509_VERIFY_PARAM_set_flags(checks, X509_V_FLAG_PARTIAL_CHAIN);  // a cluster's authority may be an intermediate
    for (const auto& certificate : read_certificates(identity.authority, "the certificate authority")) {
      X509_STORE_add_cert(SSL_CTX_get_cert_store(context), certificate.get());
    }
  }
  if (!identity.certificate.empty()) present_certificate(context, identity);
}

void check_tls(const TlsIdentity& identity) {
  configure_tls(Owned<SSL_CTX>(SSL_CTX_new(TLS_client_method()), SSL_CTX_free).get(), identity);
}

}  // namespace batchjob::kube
