// footfall token: mints a token, with no server.
#include <algorithm>
#include <ctime>
#include <iostream>
#include <memory>

#include "absl/time/time.h"
#include "client/cli/commands/commands.h"
#include "core/field_errors.h"
#include "core/status_macros.h"
#include "proto/wire/call.h"
#include "server/auth/tokens.h"

namespace footfall {
namespace {

struct TokenFlags {
  std::string key_path;
  Grant grant = {.tenant = kDefaultTenant};
  std::string role;
  std::string lifetime = "24h";
};

absl::Status RunToken(const TokenFlags& flags) {
  absl::Duration lifetime;
  if (!absl::ParseDuration(flags.lifetime, &lifetime) || lifetime < absl::Seconds(1) ||
      lifetime > absl::Hours(87'600)) {
    return FieldError("--expires-in", "must be from 1s to 87600h, as in 90s, 15m or 12h");
  }
  Grant grant = flags.grant;
  grant.role = static_cast<Role>(std::ranges::find(kRoleNames, flags.role) - kRoleNames.begin());
  grant.expires_s = std::time(nullptr) + absl::ToInt64Seconds(lifetime);
  FOOTFALL_ASSIGN_OR_RETURN(const TokenKey key, ReadTokenKey(flags.key_path));
  FOOTFALL_ASSIGN_OR_RETURN(const std::string token, MintToken(grant, key));
  std::cout << token << "\n";
  return absl::OkStatus();
}

}  // namespace

Subcommand TokenCommand(CLI::App& app) {
  const auto flags = std::make_shared<TokenFlags>();
  CLI::App* command = app.add_subcommand("token", "Mint a token for a server's callers");
  const std::vector<std::string> roles(kRoleNames.begin(), kRoleNames.end());
  // An unset variable in a script must not widen a token to every world.
  const CLI::Validator named(
      [](const std::string& name) { return name.empty() ? "needs a name" : ""; }, "");
  command->option_defaults()->always_capture_default();
  command->add_option("--key", flags->key_path, "The server's --token-key")
      ->required()
      ->type_name("FILE");
  command->add_option("--role", flags->role, "What its bearer may do")
      ->required()
      ->transform(CLI::IsMember(roles, CLI::ignore_case))
      ->type_name("ROLE");
  command->add_option("--tenant", flags->grant.tenant, "Whose rigs and worlds it opens")
      ->type_name("NAME");
  command->add_option("--world", flags->grant.world, "Only this world, in place of all")
      ->check(named)
      ->type_name("NAME");
  command->add_option("--expires-in", flags->lifetime, "As in 90s, 15m or 12h")->type_name("TIME");
  return {command, [flags] { return RunToken(*flags); }};
}

}  // namespace footfall
