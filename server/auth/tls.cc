#include "server/auth/tls.h"

#include <openssl/ssl.h>

#include "core/field_errors.h"
#include "core/status_macros.h"
#include "server/auth/secrets.h"

namespace footfall {
namespace {

absl::Status CheckAuthorities(const std::string& path) {
  const std::unique_ptr<X509_STORE, decltype(&X509_STORE_free)> store(X509_STORE_new(),
                                                                      X509_STORE_free);
  if (path.empty() || X509_STORE_load_file(store.get(), path.c_str()) == 1) return absl::OkStatus();
  return FieldError(path, "holds no certificate in PEM");
}

// gRPC would report any of these only as a port that it cannot listen on.
absl::Status CheckPemFiles(const AccessOptions& access) {
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> tls(SSL_CTX_new(TLS_server_method()),
                                                              SSL_CTX_free);
  SSL_CTX_set_default_passwd_cb(tls.get(), [](char*, int, int, void*) { return 0; });
  if (SSL_CTX_use_certificate_chain_file(tls.get(), access.certificate.c_str()) != 1) {
    return FieldError(access.certificate, "holds no certificate in PEM");
  }
  if (SSL_CTX_use_PrivateKey_file(tls.get(), access.key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(tls.get()) != 1) {
    return FieldError(access.key, "is not the key of ", access.certificate,
                      ", in PEM and without a password");
  }
  return CheckAuthorities(access.client_ca);
}

}  // namespace

absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> CredentialsFor(
    const AccessOptions& access) {
  if (access.certificate.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions tls;
  auto& pair = tls.pem_key_cert_pairs.emplace_back();
  FOOTFALL_ASSIGN_OR_RETURN(pair.cert_chain, ReadSecret(access.certificate));
  FOOTFALL_ASSIGN_OR_RETURN(pair.private_key, ReadSecret(access.key));
  if (!access.client_ca.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(tls.pem_root_certs, ReadSecret(access.client_ca));
    tls.client_certificate_request = GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY;
  }
  FOOTFALL_RETURN_IF_ERROR(CheckPemFiles(access));
  return grpc::SslServerCredentials(tls);
}

absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> PeerCredentialsFor(
    const ServerOptions& options) {
  const AccessOptions& access = options.access;
  if (access.certificate.empty()) return grpc::InsecureChannelCredentials();
  grpc::SslCredentialsOptions tls;
  const std::string& authorities =
      options.fleet.peer_ca.empty() ? access.client_ca : options.fleet.peer_ca;
  if (!authorities.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(tls.pem_root_certs, ReadSecret(authorities));
    FOOTFALL_RETURN_IF_ERROR(CheckAuthorities(authorities));
  }
  if (!access.client_ca.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(tls.pem_cert_chain, ReadSecret(access.certificate));
    FOOTFALL_ASSIGN_OR_RETURN(tls.pem_private_key, ReadSecret(access.key));
  }
  return grpc::SslCredentials(tls);
}

}  // namespace footfall
