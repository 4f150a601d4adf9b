// footfalld: serves footfall.v1 until it is told to stop.
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <future>

#include "core/world/instruction_set.h"
#include "proto/wire/call.h"
#include "server/daemon/flags.h"
#include "server/flag_checks.h"
#include "server/server.h"

namespace footfall {
namespace {

constexpr char kDefaultMetricsAddress[] = "127.0.0.1:9464";
constexpr std::chrono::seconds kCallPatience{3};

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
  absl::StatusOr<std::unique_ptr<Server>> server = Server::Start(options);
  if (!server.ok()) return ExitAfter("cannot start", server.status());
  Log(LogLevel::kInfo, "listening on " + (*server)->address(), {{"address", (*server)->address()}});

  int signal = 0;
  sigwait(&stop_signals, &signal);
  Log(LogLevel::kInfo, "stopping");
  const absl::Status saved = (*server)->Drain();
  const int exit_code =
      saved.ok() ? EXIT_SUCCESS : ExitAfter("stopped, but could not save the worlds", saved);

  // A tick or a build cannot be interrupted, and nothing is left that needs its end.
  const std::future<void> calls_ended = std::async(std::launch::async, [&] { server->reset(); });
  const bool in_time = calls_ended.wait_for(kCallPatience) == std::future_status::ready;
  if (saved.ok()) Log(LogLevel::kInfo, "stopped");
  if (!in_time) std::_Exit(exit_code);
  return exit_code;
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
