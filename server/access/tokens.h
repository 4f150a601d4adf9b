// Grants as JSON Web Tokens, signed with HS256.
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "server/access/grant.h"

namespace footfall {

absl::StatusOr<std::string> ReadTokenKey(const std::string& path);

absl::StatusOr<std::string> MintToken(const Grant& grant, const std::string& key);

// UNAUTHENTICATED unless one of the keys has signed it, and it is in date. Errors omit the token.
absl::StatusOr<Grant> VerifyToken(const std::string& token, std::span<const std::string> keys);

absl::Status CheckInDate(const Grant& grant);

}  // namespace footfall
