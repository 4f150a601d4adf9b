// footfall replay: plays a recording, checks its hashes, and can show it.
#include <iostream>
#include <memory>

#include "absl/strings/str_format.h"
#include "client/cli/commands/commands.h"
#include "client/cli/replay/check.h"
#include "client/cli/replay/show.h"
#include "client/cli/terminal.h"
#include "client/sdk/internal/archive_file.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

struct ReplayFlags {
  std::string file;
  bool view = false;
  ServingFlags serving;
};

void PrintReplay(const CheckedReplay& replay) {
  std::cout << absl::StrFormat("Played %s (%.2f s) after tick %d, with at most %s and %s.\n",
                               Counted(replay.ticks, "tick"), replay.duration_s, replay.start_tick,
                               Counted(replay.most_creatures, "creature"),
                               Counted(replay.rigs.size(), "rig"));
  if (replay.simulation_version != kSimulationVersion) {
    std::cout << "It was recorded by version " << replay.simulation_version
              << " of the simulation, and this is " << kSimulationVersion
              << ", so hashes are not compared.\n";
  } else if (!replay.mismatch) {
    std::cout << "Every hash matches.\n";
  }
}

absl::Status VerdictOn(const CheckedReplay& replay) {
  if (!replay.mismatch) return absl::OkStatus();
  const auto [tick, creature] = *replay.mismatch;
  return absl::DataLossError(absl::StrCat("the first mismatch is at tick ", tick, ", in ",
                                          creature == 0 ? "the clock, the platforms or the stimuli"
                                                        : absl::StrCat("creature ", creature)));
}

absl::Status RunReplay(const ReplayFlags& flags, bool view) {
  FOOTFALL_ASSIGN_OR_RETURN(std::ifstream file, OpenArchiveFile(flags.file));
  const absl::StatusOr<CheckedReplay> replay = CheckReplay(file);
  if (!replay.ok()) return WithPrefix(flags.file + ": ", replay.status());
  PrintReplay(*replay);
  absl::Status verdict = VerdictOn(*replay);
  if (!view) return verdict;
  if (!verdict.ok()) std::cerr << "warning: " << verdict.message() << "\n";
  FOOTFALL_RETURN_IF_ERROR(ShowReplay(file, replay->rigs, flags.serving));
  return verdict;
}

}  // namespace

Subcommand ReplayCommand(CLI::App& app) {
  const auto flags = std::make_shared<ReplayFlags>();
  CLI::App* command = app.add_subcommand("replay", "Play a recording, and check its hashes");
  command->add_option("FILE", flags->file, "As `record` wrote it")->required()->type_name("");
  command->add_flag("--view", flags->view, "Then serve the viewer, and play it there in a loop");
  AddServingFlags(*command, flags->serving);
  return {command, [flags, command] {
            return RunReplay(*flags, flags->view || command->count("--port") > 0 ||
                                         !flags->serving.models.empty());
          }};
}

}  // namespace footfall
