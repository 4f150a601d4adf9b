#include "proto/wire/call.h"

#include <arpa/inet.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "core/math/convention.h"

namespace footfall {

namespace {

constexpr char kFinalMark[] = "; no retry can succeed";

bool IsWord(absl::string_view text, size_t most_bytes) {
  const auto allowed = [](char c) {
    return absl::ascii_isalnum(c) || c == '.' || c == '-' || c == '_';
  };
  return !text.empty() && text.size() <= most_bytes && std::ranges::all_of(text, allowed);
}

}  // namespace

absl::Status CheckName(absl::string_view field, absl::string_view name) {
  if (IsWord(name, kMaxNameBytes)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(field, ": needs a name of 1 to ", kMaxNameBytes,
                                                 " letters, digits, dots, dashes and underscores"));
}

absl::Status CheckNameInHeader(absl::string_view header, absl::string_view name) {
  return CheckName(absl::StrCat("header ", header), name);
}

const char* NameOf(Convention convention) {
  if (convention == Convention::kUnreal) return "unreal";
  return convention == Convention::kUnity ? "unity" : "gltf";
}

absl::StatusOr<Convention> ConventionNamed(absl::string_view name) {
  for (const Convention convention : {Convention::kGltf, Convention::kUnreal, Convention::kUnity}) {
    if (name == NameOf(convention)) return convention;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("header ", kConventionHeader, ": must be gltf, unreal or unity"));
}

absl::Status CheckTokenForm(absl::string_view token) {
  if (IsWord(token, kMaxTokenBytes)) return absl::OkStatus();
  return absl::UnauthenticatedError(
      absl::StrCat("the token is not a JSON Web Token of up to ", kMaxTokenBytes, " bytes"));
}

bool IsLoopback(const std::string& host) {
  in_addr address = {};
  if (inet_pton(AF_INET, host.c_str(), &address) == 1)
    return ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET;
  return host == "localhost" || host == "::1" || host == "[::1]";
}

void SkipDeadlockChecks() { absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore); }

absl::Status MarkFinal(const absl::Status& refusal) {
  return {refusal.code(), absl::StrCat(refusal.message(), kFinalMark)};
}

bool IsMarkedFinal(const absl::Status& refusal) {
  return absl::EndsWith(refusal.message(), kFinalMark);
}

grpc::Status ToGrpc(const absl::Status& status) {
  constexpr size_t kMaxMessageBytes = 2000;  // Percent-encoding may triple it.
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message().substr(0, kMaxMessageBytes))};
}

absl::Status FromGrpc(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}

}  // namespace footfall
