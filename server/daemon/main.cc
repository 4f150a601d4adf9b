// footfalld: serves footfall.v1 until it is told to stop.
#include <csignal>

#include "core/world/instruction_set.h"
#include "proto/wire/call.h"
#include "server/daemon/flags.h"
#include "server/flag_checks.h"
#include "server/server.h"

namespace footfall {
namespace {

constexpr char kDefaultMetricsAddress[] = "127.0.0.1:9464";

// Threads inherit the mask, so this comes before any is started.
sigset_t BlockStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

int ExitAfter(const char* failure, const absl::Status& status) {
  Log(LogLevel::kError, failure, {{"cause", std::string(status.message())}});
  return EXIT_FAILURE;
}

int Serve(const ServerOptions& options) {
  const sigset_t stop_signals = BlockStopSignals();
  std::signal(SIGXFSZ, SIG_IGN);  // A file that cannot grow is an error to log,
  std::signal(SIGPIPE, SIG_IGN);  // and a log without a reader is no reason to die.
  Log(LogLevel::kInfo, "starting",
      {{"version", FOOTFALL_VERSION},
       {"instruction_set", std::string(SupportedInstructionSets().front().name)}});
  const absl::StatusOr<std::unique_ptr<Server>> server = Server::Start(options);
  if (!server.ok()) return ExitAfter("cannot start", server.status());
  Log(LogLevel::kInfo, "listening on " + (*server)->address(), {{"address", (*server)->address()}});

  int signal = 0;
  sigwait(&stop_signals, &signal);
  Log(LogLevel::kInfo, "stopping");
  if (const absl::Status saved = (*server)->Drain(); !saved.ok())
    return ExitAfter("stopped, but could not save the worlds", saved);
  Log(LogLevel::kInfo, "stopped");
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace footfall

int main(int argc, char** argv) {
  footfall::SkipDeadlockChecks();
  footfall::ServerOptions options{.listen = footfall::kDefaultAddress,
                                  .metrics = footfall::kDefaultMetricsAddress};
  footfall::LogLevel log_level = footfall::LogLevel::kInfo;
  CLI::App app("Serves procedural animation over gRPC.", "footfalld");
  footfall::AddDaemonFlags(app, options, log_level);
  if (const std::optional<int> exit_code = footfall::ParseFlags(app, argc, argv)) return *exit_code;
  footfall::StartLog(log_level);
  return footfall::Serve(options);
}
