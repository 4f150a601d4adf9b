// The keys that sign and verify tokens.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/options.h"

struct _cjose_jwk_int;

namespace footfall {

// Each serves one algorithm, so a token cannot choose how it is verified. Safe on any thread.
struct TokenKey {
  std::string algorithm;  // HS256, RS256 or ES256.
  std::shared_ptr<_cjose_jwk_int> jwk;
};

// A shared secret, for HS256.
absl::StatusOr<TokenKey> ReadTokenKey(const std::string& path);

// Those secrets, and the public keys.
absl::StatusOr<std::vector<TokenKey>> ReadTokenKeys(const AccessOptions& access);

}  // namespace footfall
