// footfall worlds: a tenant's worlds on a server.
#include <algorithm>
#include <iostream>
#include <memory>
#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"
#include "client/cli/commands/commands.h"
#include "client/cli/terminal.h"
#include "core/status_macros.h"
#include "proto/wire/call.h"

namespace footfall {
namespace {

struct WorldsFlags {
  ServerFlags server = {.address = kDefaultAddress};
  bool json = false;
};

nlohmann::ordered_json WorldsAsJson(const std::vector<WorldInfo>& worlds) {
  nlohmann::ordered_json list = nlohmann::ordered_json::array();
  for (const WorldInfo& world : worlds) {
    list.push_back({{"name", world.name},
                    {"rate_hz", world.rate_hz},
                    {"creatures", world.creature_count},
                    {"watchers", world.watcher_count},
                    {"tick", world.tick},
                    {"time_s", world.time_s},
                    {"epoch", world.epoch},
                    {"has_ground", world.has_ground}});
    if (world.durable_tick) list.back()["durable_tick"] = *world.durable_tick;
    if (!world.node.empty())
      list.back().update({{"node", world.node}, {"lease_epoch", world.lease_epoch}});
  }
  return list;
}

std::string WorldsAsTable(const std::vector<WorldInfo>& worlds) {
  if (worlds.empty()) return "The tenant has no worlds.\n";
  int width = 4;
  for (const WorldInfo& world : worlds)
    width = std::max(width, static_cast<int>(world.name.size()));
  const auto row = [width](const std::string& name, const std::string& kind,
                           const auto&... numbers) {
    return absl::StrFormat("%-*s  %-14s  %9s  %8s  %10s  %10s", width, Printable(name), kind,
                           absl::StrCat(numbers)...);
  };
  std::string table = row("NAME", "KIND", "CREATURES", "WATCHERS", "TICK", "STORED");
  const bool in_fleet = !worlds[0].node.empty();
  table += in_fleet ? "  NODE\n" : "\n";
  for (const WorldInfo& world : worlds) {
    table += row(world.name,
                 world.rate_hz == 0 ? "driven" : absl::StrCat("hosted, ", world.rate_hz, " Hz"),
                 world.creature_count, world.watcher_count, world.tick,
                 world.durable_tick ? absl::StrCat(*world.durable_tick) : "-");
    table += in_fleet ? "  " + Printable(world.node) + "\n" : "\n";
  }
  return table;
}

absl::Status RunWorlds(const WorldsFlags& flags) {
  FOOTFALL_ASSIGN_OR_RETURN(const Client client, ClientFor(flags.server));
  FOOTFALL_ASSIGN_OR_RETURN(const std::vector<WorldInfo> worlds, client.ListWorlds());
  std::cout << (flags.json ? WorldsAsJson(worlds).dump() + "\n" : WorldsAsTable(worlds));
  return absl::OkStatus();
}

}  // namespace

Subcommand WorldsCommand(CLI::App& app) {
  const auto flags = std::make_shared<WorldsFlags>();
  CLI::App* command = app.add_subcommand("worlds", "List a tenant's worlds on a server");
  AddServerFlags(*command, flags->server, "A footfalld");
  command->add_flag("--json", flags->json, "Print them as JSON");
  return {command, [flags] { return RunWorlds(*flags); }};
}

}  // namespace footfall
