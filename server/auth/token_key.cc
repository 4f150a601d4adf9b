#include "server/auth/token_key.h"

#include <cjose/jwk.h>
#include <openssl/core_names.h>
#include <openssl/pem.h>

#include <algorithm>

#include "absl/strings/match.h"
#include "core/field_errors.h"
#include "core/status_macros.h"
#include "server/auth/secrets.h"

namespace footfall {
namespace {

// RFC 7518, sections 3.2 and 3.3.
constexpr size_t kLeastSecretBytes = 32;
constexpr int kLeastRsaBits = 2048;

absl::StatusOr<TokenKey> KeyFor(const char* algorithm, cjose_jwk_t* jwk, const std::string& path) {
  if (jwk == nullptr) return FieldError(path, "is not a key for ", algorithm);
  return TokenKey{algorithm, {jwk, cjose_jwk_release}};
}

// Big-endian, and padded with zeros to `least_bytes`.
std::vector<uint8_t> NumberInKey(const EVP_PKEY& key, const char* name, int least_bytes = 0) {
  BIGNUM* number = nullptr;
  if (EVP_PKEY_get_bn_param(&key, name, &number) != 1) return {};
  std::vector<uint8_t> bytes(std::max(BN_num_bytes(number), least_bytes));
  BN_bn2binpad(number, bytes.data(), static_cast<int>(bytes.size()));
  BN_free(number);
  return bytes;
}

cjose_jwk_t* RsaJwk(const EVP_PKEY& key) {
  std::vector<uint8_t> e = NumberInKey(key, OSSL_PKEY_PARAM_RSA_E);
  std::vector<uint8_t> n = NumberInKey(key, OSSL_PKEY_PARAM_RSA_N);
  const cjose_jwk_rsa_keyspec spec = {
      .e = e.data(), .elen = e.size(), .n = n.data(), .nlen = n.size()};
  return cjose_jwk_create_RSA_spec(&spec, nullptr);
}

// Null for a point of another curve.
cjose_jwk_t* P256Jwk(const EVP_PKEY& key) {
  constexpr int kCoordinateBytes = 32;
  std::vector<uint8_t> x = NumberInKey(key, OSSL_PKEY_PARAM_EC_PUB_X, kCoordinateBytes);
  std::vector<uint8_t> y = NumberInKey(key, OSSL_PKEY_PARAM_EC_PUB_Y, kCoordinateBytes);
  const cjose_jwk_ec_keyspec spec = {
      .crv = CJOSE_JWK_EC_P_256, .x = x.data(), .xlen = x.size(), .y = y.data(), .ylen = y.size()};
  return cjose_jwk_create_EC_spec(&spec, nullptr);
}

absl::StatusOr<TokenKey> ReadPublicKey(const std::string& path) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string pem, ReadSecret(path));
  const std::unique_ptr<BIO, decltype(&BIO_free)> text(
      BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
  const auto no_password = [](char*, int, int, void*) { return 0; };
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
      PEM_read_bio_PUBKEY(text.get(), nullptr, no_password, nullptr), EVP_PKEY_free);
  if (!key) {
    return FieldError(path,
                      "holds no public key in PEM; `openssl x509 -pubkey -noout` takes one from a "
                      "certificate, and `openssl pkey -pubout` from a private key");
  }
  const int bits = EVP_PKEY_get_bits(key.get());
  if (EVP_PKEY_is_a(key.get(), "RSA") && bits >= kLeastRsaBits)
    return KeyFor("RS256", RsaJwk(*key), path);
  if (EVP_PKEY_is_a(key.get(), "EC") && bits == 256) return KeyFor("ES256", P256Jwk(*key), path);
  return FieldError(path, "needs an RSA key of at least ", kLeastRsaBits, " bits, or a P-256 key");
}

}  // namespace

absl::StatusOr<TokenKey> ReadTokenKey(const std::string& path) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string secret, ReadSecret(path));
  if (secret.size() < kLeastSecretBytes) {
    return FieldError(path, "a key needs at least ", kLeastSecretBytes,
                      " characters; `openssl rand -hex 32` makes one");
  }
  if (absl::StrContains(secret, "PUBLIC KEY-----") || absl::StrContains(secret, "CERTIFICATE-----"))
    return FieldError(path, "is public, so anyone could sign with it; see --token-public-key");
  const auto* bytes = reinterpret_cast<const uint8_t*>(secret.data());
  return KeyFor("HS256", cjose_jwk_create_oct_spec(bytes, secret.size(), nullptr), path);
}

absl::StatusOr<std::vector<TokenKey>> ReadTokenKeys(const AccessOptions& access) {
  std::vector<TokenKey> keys;
  for (const std::string& path : access.token_keys) {
    FOOTFALL_ASSIGN_OR_RETURN(keys.emplace_back(), ReadTokenKey(path));
  }
  for (const std::string& path : access.token_public_keys) {
    FOOTFALL_ASSIGN_OR_RETURN(keys.emplace_back(), ReadPublicKey(path));
  }
  return keys;
}

}  // namespace footfall
