// footfall record: a server's world, tick by tick, into a file.
#include <chrono>
#include <iostream>
#include <memory>
#include <thread>

#include "absl/strings/str_format.h"
#include "client/cli/commands/commands.h"
#include "client/cli/stop_signal.h"
#include "client/cli/terminal.h"
#include "client/sdk/archive.h"
#include "client/sdk/internal/output_file.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

struct RecordFlags {
  WorldFlags target;
  std::string out;
  RecordLimits limits;
};

absl::StatusOr<Recorded> RecordUntilStopped(Recorder& recorder, const std::string& path) {
  const StopSignal stop;
  const std::jthread interrupter = stop.OnStop([&] { recorder.Stop(); });
  std::cerr << "Recording. Ctrl-C finishes the file.\n";
  return recorder.WriteTo(path);
}

absl::Status RunRecord(const RecordFlags& flags) {
  FOOTFALL_RETURN_IF_ERROR(CheckWritable(flags.out));
  FOOTFALL_ASSIGN_OR_RETURN(const Client client, ClientFor(flags.target.server));
  FOOTFALL_ASSIGN_OR_RETURN(Recorder recorder,
                            Recorder::Start(client, flags.target.world, flags.limits));
  FOOTFALL_ASSIGN_OR_RETURN(const Recorded recorded, RecordUntilStopped(recorder, flags.out));
  const std::string holds = absl::StrFormat("%s holds %s (%.2f s)", flags.out,
                                            Counted(recorded.ticks, "tick"), recorded.duration_s);
  if (!recorded.cut.ok()) return WithPrefix(holds + ", and was then cut off: ", recorded.cut);
  std::cout << Printable(holds) << ".\n";
  return absl::OkStatus();
}

}  // namespace

Subcommand RecordCommand(CLI::App& app) {
  const auto flags = std::make_shared<RecordFlags>();
  CLI::App* command = app.add_subcommand("record", "Record a server's world, from now on");
  AddWorldFlags(*command, flags->target);
  command->add_option("--out", flags->out, "The recording")->required()->type_name("FILE");
  CLI::Option* seconds =
      command->add_option("--seconds", flags->limits.duration_s, "Of the world's time to record")
          ->check(Within(kMinTickS, 1e9));
  command->add_option("--ticks", flags->limits.ticks, "How many to record")
      ->check(Within(1, 1e12))
      ->excludes(seconds);
  return {command, [flags] { return RunRecord(*flags); }};
}

}  // namespace footfall
