#include "server/access/tokens.h"

#include <jwt.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <memory>
#include <string_view>

#include "core/field_errors.h"
#include "core/status_macros.h"
#include "proto/wire/call.h"
#include "server/access/secrets.h"

namespace footfall {
namespace {

constexpr size_t kLeastKeyBytes = 32;  // RFC 7518 asks for as many as the hash has.
constexpr char kAudience[] = "footfall";

using Jwt = std::unique_ptr<jwt_t, decltype(&jwt_free)>;
using CText = std::unique_ptr<char, decltype(&std::free)>;

const unsigned char* BytesOfKey(const std::string& key) {
  return reinterpret_cast<const unsigned char*>(key.data());
}

// The library verifies by whichever algorithm the token names, and "none" is one.
Jwt DecodeSigned(const std::string& token, const std::string& key) {
  jwt_t* decoded = nullptr;
  jwt_decode(&decoded, token.c_str(), BytesOfKey(key), static_cast<int>(key.size()));
  Jwt jwt(decoded, jwt_free);
  if (jwt && jwt_get_alg(jwt.get()) != JWT_ALG_HS256) jwt.reset();
  return jwt;
}

absl::Status BadClaim(const char* claim, const char* need) {
  return absl::UnauthenticatedError(absl::StrCat("the token's \"", claim, "\" must be ", need));
}

absl::StatusOr<Grant> ReadClaims(jwt_t* jwt) {
  const auto text = [&](const char* claim) -> std::string {
    const char* value = jwt_get_grant(jwt, claim);
    return value == nullptr ? "" : value;
  };
  const auto* role = std::ranges::find(kRoleNames, text("role"));
  Grant grant = {text("tenant"), text("world"), static_cast<Role>(role - kRoleNames.begin()),
                 jwt_get_grant_int(jwt, "exp")};
  if (text("aud") != kAudience) return BadClaim("aud", "\"footfall\"");
  if (!CheckName("", grant.tenant).ok()) return BadClaim("tenant", "a name");
  if (grant.world != "*" && !CheckName("", grant.world).ok())
    return BadClaim("world", "a name, or \"*\"");
  if (role == kRoleNames.end()) return BadClaim("role", "watcher, player, writer or operator");
  if (grant.expires_s <= 0) return BadClaim("exp", "a whole number of seconds since 1970");
  if (jwt_get_grant_int(jwt, "nbf") > std::time(nullptr)) return BadClaim("nbf", "in the past");
  if (grant.world == "*") grant.world.clear();
  FOOTFALL_RETURN_IF_ERROR(CheckInDate(grant));
  return grant;
}

}  // namespace

absl::StatusOr<std::string> ReadTokenKey(const std::string& path) {
  FOOTFALL_ASSIGN_OR_RETURN(std::string key, ReadSecret(path));
  if (key.size() >= kLeastKeyBytes) return key;
  return FieldError(path, "a key needs at least ", kLeastKeyBytes,
                    " characters; `openssl rand -hex 32` makes one");
}

absl::StatusOr<std::string> MintToken(const Grant& grant, const std::string& key) {
  FOOTFALL_RETURN_IF_ERROR(CheckName("tenant", grant.tenant));
  if (!grant.world.empty()) FOOTFALL_RETURN_IF_ERROR(CheckName("world", grant.world));
  jwt_t* made = nullptr;
  if (jwt_new(&made) != 0) return absl::InternalError("cannot make a token");
  const Jwt jwt(made, jwt_free);
  const int faults =
      jwt_add_grant(made, "aud", kAudience) | jwt_add_grant(made, "tenant", grant.tenant.c_str()) |
      jwt_add_grant(made, "world", grant.world.empty() ? "*" : grant.world.c_str()) |
      jwt_add_grant(made, "role", NameOf(grant.role)) |
      jwt_add_grant_int(made, "exp", grant.expires_s) |
      jwt_set_alg(made, JWT_ALG_HS256, BytesOfKey(key), static_cast<int>(key.size()));
  const CText token(faults == 0 ? jwt_encode_str(made) : nullptr, std::free);
  if (!token) return absl::InternalError("cannot sign a token");
  return token.get();
}

absl::StatusOr<Grant> VerifyToken(const std::string& token, std::span<const std::string> keys) {
  for (const std::string& key : keys) {
    if (const Jwt jwt = DecodeSigned(token, key)) return ReadClaims(jwt.get());
  }
  return absl::UnauthenticatedError("the token is not signed with this server's key, by HS256");
}

absl::Status CheckInDate(const Grant& grant) {
  return std::time(nullptr) < grant.expires_s ? absl::OkStatus()
                                              : absl::UnauthenticatedError("the token has expired");
}

}  // namespace footfall
