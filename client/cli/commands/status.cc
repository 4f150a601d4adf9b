// footfall status: how a server is.
#include <iostream>
#include <memory>
#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"
#include "absl/time/time.h"
#include "client/cli/commands/commands.h"
#include "client/cli/terminal.h"
#include "core/status_macros.h"
#include "proto/wire/call.h"

namespace footfall {
namespace {

struct StatusFlags {
  ServerFlags server = {.address = kDefaultAddress};
  bool json = false;
};

nlohmann::ordered_json UsageAsJson(const ServerUsage& usage) {
  nlohmann::ordered_json object = {{"version", usage.version},
                                   {"instruction_set", usage.instruction_set},
                                   {"uptime_s", usage.uptime_s},
                                   {"resident_bytes", usage.resident_bytes},
                                   {"cpu_s", usage.cpu_s},
                                   {"worlds", usage.world_count},
                                   {"creatures", usage.creature_count},
                                   {"players", usage.player_count},
                                   {"watchers", usage.watcher_count}};
  if (usage.store_age_s) object["store_age_s"] = *usage.store_age_s;
  return object;
}

std::string UsageInWords(const ServerUsage& usage) {
  const std::string uptime =
      absl::FormatDuration(absl::Trunc(absl::Seconds(usage.uptime_s), absl::Seconds(1)));
  return absl::StrFormat(
      "Server   footfalld %s with %s, up for %s\n"
      "Holds    %s, %s, %s and %s\n"
      "Uses     %.0f MB, and %.1f s of processor time so far\n"
      "Store    %s\n",
      Printable(usage.version), Printable(usage.instruction_set), uptime,
      Counted(usage.world_count, "world"), Counted(usage.creature_count, "creature"),
      Counted(usage.player_count, "player"), Counted(usage.watcher_count, "watcher"),
      static_cast<double>(usage.resident_bytes) / 1e6, usage.cpu_s,
      usage.store_age_s ? absl::StrFormat("up to date as of %.1f s ago", *usage.store_age_s)
                        : "none, so nothing is kept");
}

absl::Status RunStatus(const StatusFlags& flags) {
  FOOTFALL_ASSIGN_OR_RETURN(const Client client, ClientFor(flags.server));
  FOOTFALL_ASSIGN_OR_RETURN(const ServerUsage usage, client.GetUsage());
  std::cout << (flags.json ? UsageAsJson(usage).dump() + "\n" : UsageInWords(usage));
  return absl::OkStatus();
}

}  // namespace

Subcommand StatusCommand(CLI::App& app) {
  const auto flags = std::make_shared<StatusFlags>();
  CLI::App* command = app.add_subcommand("status", "Say how a server is");
  AddServerFlags(*command, flags->server, "A footfalld");
  command->add_flag("--json", flags->json, "Print it as JSON");
  return {command, [flags] { return RunStatus(*flags); }};
}

}  // namespace footfall
