// footfall: the command line.
#include <cstdlib>
#include <iostream>

#include "client/cli/commands/commands.h"
#include "client/cli/terminal.h"
#include "proto/wire/call.h"
#include "server/flag_checks.h"

namespace footfall {
namespace {

int RunCommandLine(int argc, char** argv) {
  SkipDeadlockChecks();
  CLI::App app("Procedural animation for legged skeletons.", "footfall");
  app.set_version_flag("--version", FOOTFALL_VERSION);
  app.require_subcommand(0, 1);
  const Subcommand commands[] = {
      DemoCommand(app),   GatewayCommand(app), RigCommand(app),     PackCommand(app),
      BakeCommand(app),   BenchCommand(app),   LoadCommand(app),    RecordCommand(app),
      ReplayCommand(app), SaveCommand(app),    RestoreCommand(app), StatusCommand(app),
      WorldsCommand(app), TokenCommand(app),
  };
  if (const std::optional<int> exit_code = ParseFlags(app, argc, argv)) return *exit_code;

  for (const Subcommand& command : commands) {
    if (!command.flags->parsed()) continue;
    absl::Status status = command.run();
    if (!std::cout.flush()) status.Update(absl::DataLossError("cannot write to standard output"));
    if (status.ok()) return EXIT_SUCCESS;
    std::cerr << "footfall " << command.flags->get_name() << ": "
              << Printable(std::string(status.message()))
              << (absl::IsUnauthenticated(status) ? "; --token-file gives the command one\n"
                                                  : "\n");
    return EXIT_FAILURE;
  }
  std::cerr << app.help();
  return kExitBadUsage;
}

}  // namespace
}  // namespace footfall

int main(int argc, char** argv) { return footfall::RunCommandLine(argc, argv); }
