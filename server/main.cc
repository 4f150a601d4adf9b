// footfalld: serves footfall.v1 until it is told to stop.
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "core/world/instruction_set.h"
#include "proto/wire/call.h"
#include "server/server.h"
#include "server/thread_pool.h"

namespace footfall {
namespace {

constexpr char kDefaultMetricsAddress[] = "127.0.0.1:9464";

void AddFlags(CLI::App& app, ServerOptions& options) {
  const CLI::Range count(1, 1'000'000);
  app.set_version_flag("--version", FOOTFALL_VERSION);
  app.option_defaults()->always_capture_default();
  app.add_option("--listen", options.listen, "Where to serve gRPC; port 0 picks a free one")
      ->type_name("HOST:PORT");
  app.add_option("--metrics", options.metrics, "Where to serve /metrics; \"\" for nowhere")
      ->type_name("HOST:PORT");
  app.add_option("--threads", options.threads, "Threads that share ticks; 0 for one a core")
      ->check(CLI::Range(0, kMaxThreads));
  app.add_option("--max-worlds", options.max_worlds, "The most worlds to hold")->check(count);
  app.add_option("--max-rigs", options.max_rigs, "The most rigs to hold")->check(count);
  app.add_option("--max-clips", options.max_clips, "The most clips to hold")->check(count);
  app.add_option("--max-clip-mib", options.max_clip_mib, "The most memory for clips")->check(count);
  app.add_option("--kept-events", options.kept_events, "Events that a world keeps for watchers")
      ->check(count);
}

// Threads inherit the mask, so this comes before any is started.
sigset_t BlockStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

int Serve(const ServerOptions& options) {
  const sigset_t stop_signals = BlockStopSignals();
  const auto log = spdlog::stderr_color_mt("footfalld");
  const absl::StatusOr<std::unique_ptr<Server>> server = Server::Start(options);
  if (!server.ok()) {
    log->error("{}", std::string(server.status().message()));
    return EXIT_FAILURE;
  }
  log->info("posing with {}", SupportedInstructionSets().front().name);
  if (!options.metrics.empty()) {
    log->info("metrics at http://{}/metrics", (*server)->metrics_address());
  }
  log->info("listening on {}", (*server)->address());

  int signal = 0;
  sigwait(&stop_signals, &signal);
  log->info("stopping");
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace footfall

int main(int argc, char** argv) {
  footfall::SkipDeadlockChecks();
  footfall::ServerOptions options{.listen = footfall::kDefaultAddress,
                                  .metrics = footfall::kDefaultMetricsAddress};
  CLI::App app("Serves procedural animation over gRPC.", "footfalld");
  footfall::AddFlags(app, options);
  CLI11_PARSE(app, argc, argv);
  return footfall::Serve(options);
}
