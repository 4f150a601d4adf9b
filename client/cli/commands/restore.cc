// footfall restore: a new world on a server, from a snapshot.
#include <iostream>
#include <memory>

#include "client/cli/commands/commands.h"
#include "client/cli/terminal.h"
#include "client/sdk/archive.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

struct RestoreFlags {
  WorldFlags target;
  std::string file;
};

absl::Status RunRestore(const RestoreFlags& flags) {
  FOOTFALL_ASSIGN_OR_RETURN(const Client client, ClientFor(flags.target.server));
  FOOTFALL_ASSIGN_OR_RETURN(const LoadedWorld world,
                            LoadWorld(client, flags.target.world, flags.file));
  std::cout << "The world \"" << flags.target.world << "\" goes on from tick " << world.tick
            << ", with " << Counted(world.creature_count, "creature") << ".\n";
  if (!world.same_bits) {
    std::cout << "Another version of the simulation saved it, so hashes are not compared.\n";
  }
  return absl::OkStatus();
}

}  // namespace

Subcommand RestoreCommand(CLI::App& app) {
  const auto flags = std::make_shared<RestoreFlags>();
  CLI::App* command = app.add_subcommand("restore", "Load a snapshot, as a new world on a server");
  command->add_option("FILE", flags->file, "As `save` wrote it")->required()->type_name("");
  AddWorldFlags(*command, flags->target);
  return {command, [flags] { return RunRestore(*flags); }};
}

}  // namespace footfall
