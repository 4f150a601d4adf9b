#include "server/auth/tokens.h"

#include <cjose/jws.h>
#include <jansson.h>
#include <openssl/err.h>

#include <algorithm>
#include <ctime>
#include <memory>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "core/status_macros.h"
#include "proto/wire/call.h"

namespace footfall {
namespace {

constexpr char kAudience[] = "footfall";

using Claims = nlohmann::json;
using Jws = std::unique_ptr<cjose_jws_t, decltype(&cjose_jws_release)>;

// Null unless this key has signed it.
Jws DecodeSigned(const std::string& token, const TokenKey& key) {
  Jws jws(cjose_jws_import(token.data(), token.size(), nullptr), cjose_jws_release);
  if (!jws) return jws;
  const char* algorithm = cjose_header_get(cjose_jws_get_protected(jws.get()), "alg", nullptr);
  if (key.algorithm != algorithm || !cjose_jws_verify(jws.get(), key.jwk.get(), nullptr)) {
    ERR_clear_error();  // Or TLS on this thread would take the error for its own.
    jws.reset();
  }
  return jws;
}

absl::Status BadClaim(const char* claim, const char* need) {
  return absl::UnauthenticatedError(absl::StrCat("the token's \"", claim, "\" must be ", need));
}

// Gives the end of the time in which the token holds, rounded down.
absl::StatusOr<int64_t> ReadLifetime(const Claims& claims) {
  const Claims start_s = claims.value("nbf", Claims(0));
  const Claims end_s = claims.value("exp", Claims());
  if (!end_s.is_number()) return BadClaim("exp", "a number of seconds since 1970");
  const auto time_of = [](double s) { return absl::UnixEpoch() + absl::Seconds(s); };
  if (!start_s.is_number() || time_of(start_s) > absl::Now()) return BadClaim("nbf", "in the past");
  return absl::ToUnixSeconds(time_of(end_s));
}

absl::StatusOr<Grant> ReadClaims(const Claims& claims) {
  if (!claims.is_object()) return absl::UnauthenticatedError("the token holds no JSON object");
  const auto text = [&](const char* claim) -> std::string {
    const Claims value = claims.value(claim, Claims());
    return value.is_string() ? value.get<std::string>() : "";
  };
  const Claims audiences = claims.value("aud", Claims());  // One alone iterates as a list does.
  if (audiences.is_object() || std::count(audiences.begin(), audiences.end(), kAudience) == 0)
    return BadClaim("aud", "\"footfall\", or a list with that");
  const auto* role = std::ranges::find(kRoleNames, text("role"));
  Grant grant = {text("tenant"), text("world"), static_cast<Role>(role - kRoleNames.begin())};
  if (!CheckName("", grant.tenant).ok()) return BadClaim("tenant", "a name");
  if (grant.world != "*" && !CheckName("", grant.world).ok())
    return BadClaim("world", "a name, or \"*\"");
  if (role == kRoleNames.end()) return BadClaim("role", "watcher, player, writer or operator");
  if (grant.world == "*") grant.world.clear();
  FOOTFALL_ASSIGN_OR_RETURN(grant.expires_s, ReadLifetime(claims));
  FOOTFALL_RETURN_IF_ERROR(CheckInDate(grant));
  return grant;
}

absl::StatusOr<Grant> ReadGrant(cjose_jws_t& jws) {
  // RFC 7515, section 4.1.11: it lists extensions that must be understood, and none is.
  if (json_object_get(cjose_jws_get_protected(&jws), "crit") != nullptr)
    return absl::UnauthenticatedError("the token's \"crit\" asks for an unknown extension");
  uint8_t* payload = nullptr;
  size_t size = 0;
  cjose_jws_get_plaintext(&jws, &payload, &size, nullptr);
  return ReadClaims(Claims::parse(payload, payload + size, nullptr, /*allow_exceptions=*/false));
}

}  // namespace

absl::StatusOr<std::string> MintToken(const Grant& grant, const TokenKey& key) {
  FOOTFALL_RETURN_IF_ERROR(CheckName("tenant", grant.tenant));
  if (!grant.world.empty()) FOOTFALL_RETURN_IF_ERROR(CheckName("world", grant.world));
  const Claims claims = {{"aud", kAudience},
                         {"tenant", grant.tenant},
                         {"world", grant.world.empty() ? "*" : grant.world},
                         {"role", NameOf(grant.role)},
                         {"exp", grant.expires_s}};
  const std::string payload = claims.dump();
  const std::unique_ptr<cjose_header_t, decltype(&cjose_header_release)> header(
      json_pack("{ssss}", "alg", key.algorithm.c_str(), "typ", "JWT"), cjose_header_release);
  const Jws jws(
      cjose_jws_sign(key.jwk.get(), header.get(), reinterpret_cast<const uint8_t*>(payload.data()),
                     payload.size(), nullptr),
      cjose_jws_release);
  const char* token = nullptr;
  if (!jws || !cjose_jws_export(jws.get(), &token, nullptr))
    return absl::InternalError("cannot sign a token");
  return token;
}

absl::StatusOr<Grant> VerifyToken(const std::string& token, std::span<const TokenKey> keys) {
  for (const TokenKey& key : keys) {
    if (const Jws jws = DecodeSigned(token, key)) return ReadGrant(*jws);
  }
  return absl::UnauthenticatedError(
      "the token is not signed with one of this server's keys, by that key's algorithm");
}

absl::Status CheckInDate(const Grant& grant) {
  return std::time(nullptr) < grant.expires_s ? absl::OkStatus()
                                              : absl::UnauthenticatedError("the token has expired");
}

}  // namespace footfall
