// Grants as JSON Web Tokens (RFC 7519).
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "server/auth/grant.h"
#include "server/auth/token_key.h"

namespace footfall {

// The key is a shared secret.
absl::StatusOr<std::string> MintToken(const Grant& grant, const TokenKey& key);

// UNAUTHENTICATED unless one of the keys has signed it, and it is in date. Errors omit the token.
absl::StatusOr<Grant> VerifyToken(const std::string& token, std::span<const TokenKey> keys);

absl::Status CheckInDate(const Grant& grant);

}  // namespace footfall
