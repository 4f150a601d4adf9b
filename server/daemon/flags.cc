#include "server/daemon/flags.h"

#include <algorithm>
#include <map>
#include <string>

#include "server/flag_checks.h"
#include "server/thread_pool.h"

namespace footfall {
namespace {

void AddAccessFlags(CLI::App& app, AccessOptions& access) {
  app.option_defaults()->group("Access");
  const auto add_file = [&](const char* flag, auto& path, const char* help) {
    return app.add_option(flag, path, help)->type_name("FILE")->default_str("");
  };
  CLI::Option* certificate =
      add_file("--tls-cert", access.certificate, "Serve TLS with this chain, in PEM");
  certificate->needs(add_file("--tls-key", access.key, "Its private key")->needs(certificate));
  add_file("--tls-client-ca", access.client_ca, "Callers need a certificate that this has signed")
      ->needs(certificate);
  add_file("--token-key", access.token_keys,
           "Callers need a token signed with this key; give it twice to rotate")
      ->allow_extra_args(false);
  add_file("--token-public-key", access.token_public_keys,
           "The same for an RS256 or ES256 public key, in PEM")
      ->allow_extra_args(false);
  app.add_flag("--allow-open", access.allow_open,
               "Listen beyond loopback without TLS and authentication");
  app.add_flag("--allow-open-metrics", access.allow_open_metrics,
               "Serve the metrics beyond loopback");
}

void AddFleetFlags(CLI::App& app, FleetOptions& fleet) {
  app.option_defaults()->group("Fleet");
  CLI::Option* store =
      app.add_option("--store", fleet.store, "Be a node of the fleet that shares this store")
          ->type_name("redis://HOST:PORT")
          ->excludes("--data");
  const auto add = [&](const char* flag, auto& value, const char* type, const char* help) {
    return app.add_option(flag, value, help)->type_name(type)->needs(store);
  };
  add("--store-password-file", fleet.store_password, "FILE", "Holds the store's password");
  app.add_flag("--allow-open-store", fleet.allow_open_store,
               "Reach the store beyond loopback, without TLS")
      ->needs(store);
  app.add_flag("--allow-lossy-store", fleet.allow_lossy_store,
               "Use a store that can lose writes which it has acknowledged")
      ->needs(store);
  add("--advertise", fleet.advertise, "HOST:PORT",
      "Where other nodes reach this one, if not at --listen");
  add("--lease-s", fleet.lease_s, "FLOAT", "Seconds of silence after which a node loses its worlds")
      ->check(Within(1, 60));
  add("--peer-ca", fleet.peer_ca, "FILE", "Has signed the certificates of other nodes")
      ->needs("--tls-cert");
  add("--peer-name", fleet.peer_name, "NAME", "The name in those, if not each node's host")
      ->needs("--tls-cert");
}

void AddLimitFlags(CLI::App& app, Limits& limits) {
  app.option_defaults()->group("Limits");
  for (const LimitRow& row : LimitTable()) {
    app.add_option(row.flag, limits.*row.limit, std::string("The most ") + row.what)
        ->check(Within(std::min(limits.*row.limit, 1), row.highest));
  }
}

}  // namespace

void AddDaemonFlags(CLI::App& app, ServerOptions& options, LogLevel& log_level) {
  const std::map<std::string, LogLevel> levels = {{"debug", LogLevel::kDebug},
                                                  {"info", LogLevel::kInfo},
                                                  {"warning", LogLevel::kWarning},
                                                  {"error", LogLevel::kError}};
  app.set_version_flag("--version", FOOTFALL_VERSION);
  app.option_defaults()->always_capture_default();
  app.add_option("--listen", options.listen, "Where to serve gRPC; port 0 picks a free one")
      ->type_name("HOST:PORT");
  app.add_option("--metrics", options.metrics,
                 "Where to serve /metrics, /healthz and /readyz; \"\" for nowhere")
      ->type_name("HOST:PORT");
  app.add_option("--data", options.data, "Keep rigs, clips and worlds here")->type_name("DIR");
  app.add_option("--checkpoint-s", options.checkpoint_s, "Seconds between checkpoints")
      ->check(Within(0.05, 3600));
  app.add_option("--unload-idle-s", options.unload_idle_s,
                 "Seconds after which an unused world, rig or clip is left to the store")
      ->check(Within(1, 1e9));
  app.add_option("--unready-s", options.unready_s,
                 "Seconds to go on serving after SIGTERM, while not ready")
      ->check(Within(0, 3600));
  app.add_option("--threads", options.threads, "Threads that share ticks; 0 for one a core")
      ->check(Within(0, kMaxThreads));
  app.add_option("--kept-events", options.kept_events, "Events that a world keeps for watchers")
      ->check(Within(1, 1'000'000));
  app.add_option("--log-level", log_level, "debug, info, warning or error")
      ->transform(CLI::CheckedTransformer(levels, CLI::ignore_case).description(""))
      ->type_name("LEVEL")
      ->default_str("info");
  AddAccessFlags(app, options.access);
  AddFleetFlags(app, options.fleet);
  AddLimitFlags(app, options.limits);
}

}  // namespace footfall
