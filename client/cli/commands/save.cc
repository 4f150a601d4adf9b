// footfall save: a snapshot of a server's world, into a file.
#include <memory>

#include "client/cli/commands/commands.h"
#include "client/sdk/archive.h"
#include "client/sdk/internal/output_file.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

struct SaveFlags {
  WorldFlags target;
  std::string out;
};

absl::Status RunSave(const SaveFlags& flags) {
  FOOTFALL_RETURN_IF_ERROR(CheckWritable(flags.out));
  FOOTFALL_ASSIGN_OR_RETURN(const Client client, ClientFor(flags.target.server));
  return SaveWorld(client, flags.target.world, flags.out);
}

}  // namespace

Subcommand SaveCommand(CLI::App& app) {
  const auto flags = std::make_shared<SaveFlags>();
  CLI::App* command = app.add_subcommand("save", "Save a snapshot of a server's world");
  AddWorldFlags(*command, flags->target);
  command->add_option("--out", flags->out, "The snapshot")->required()->type_name("FILE");
  return {command, [flags] { return RunSave(*flags); }};
}

}  // namespace footfall
