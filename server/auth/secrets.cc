#include "server/auth/secrets.h"

#include "absl/strings/ascii.h"
#include "core/field_errors.h"
#include "core/status_macros.h"
#include "server/text_file.h"

namespace footfall {

absl::StatusOr<std::string> ReadSecret(const std::string& path) {
  constexpr size_t kMaxSecretBytes = 1 << 20;
  FOOTFALL_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path, kMaxSecretBytes));
  std::string secret(absl::StripAsciiWhitespace(text));
  if (secret.empty()) return FieldError(path, "is empty");
  return secret;
}

}  // namespace footfall
